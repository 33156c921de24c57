"""Players whom the round is waiting for: messages to them."""

from collections import defaultdict
from collections.abc import Callable

from middleground.app.odds import shown
from middleground.app.site.last_sync import Report, last_report
from middleground.app.stored import StoredTournament, now
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import needed_games
from middleground.present.forum.messages import Message, target_message, unjoined_message
from middleground.present.views.clock import waiting_holders


def target_messages(
    stored: StoredTournament, link: Callable[[PlayerId], str] = lambda _: ""
) -> dict[PlayerId, Message]:
    prospects, holders = shown(stored).prospects, waiting_holders(stored.t, stored.log, now())
    return {each.player: target_message(stored.t, each, prospects, link(each.player)) for each in holders}


def unjoined_messages(
    stored: StoredTournament, name: str | None = None, report: Report | None = None
) -> dict[str, Message]:
    """By account, from the last sync. With no sync, whoever is asked for by name is reminded of all their open games.

    A member's `name` gives their own message if they have one. Otherwise it gives their team's, as the team's does.
    """
    t, report = stored.t, report or last_report(stored)
    team = None if name is None else t.player(name)
    if team and report.at is None:
        open_games = defaultdict(list)
        for game in needed_games(t):
            for member in t.sides(game).get(team.id, ()):
                open_games[member.name].append(game)
        messages = {account: unjoined_message(t, account, games) for account, games in open_games.items()}
    else:
        messages = {
            each.name: unjoined_message(
                t, each.name, [t.games[wait.game] for wait in each.games], each.games[0].deadline
            )
            for each in report.waiting.unjoined
            if not team or each.player == team.id
        }
    named = team.member_called(name) if team and name else None
    return {named.name: messages[named.name]} if named and named.name in messages else messages
