"""Players whom the round is waiting for: messages to them."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime

from middleground.app.agenda.targets import early_targets, silent_holders_of
from middleground.app.odds import shown
from middleground.app.site.last_sync import Report, last_report
from middleground.app.stored import StoredTournament, now
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import middle_winners_to_aim, needed_games
from middleground.present.agenda.deadlines import NOTICE
from middleground.present.agenda.waiting import Wait
from middleground.present.forum.messages import Message, target_message, unjoined_message


def target_messages(
    stored: StoredTournament, link: Callable[[PlayerId], str] = lambda _: ""
) -> dict[PlayerId, Message]:
    """To each holder with no target, and to each winner of the open round's middle who hasn't given one (R24)."""
    t, prospects = stored.t, shown(stored).prospects
    given = early_targets(stored)
    deadlines: dict[PlayerId, datetime | None] = {each: None for each in middle_winners_to_aim(t) if each not in given}
    for holder in silent_holders_of(stored):
        deadlines[holder.player] = _still_to_come(holder.deadline)
    return {each: target_message(t, each, deadline, prospects, link(each)) for each, deadline in deadlines.items()}


def _still_to_come(deadline: datetime) -> datetime:
    """A deadline, moved if need be to a day from now, so that no message names a time that has passed."""
    return max(deadline, now() + NOTICE)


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
        messages = {}
        for each in report.waiting.unjoined:
            if not team or each.player == team.id:
                games = [t.games[wait.game] for wait in each.games]
                messages[each.name] = unjoined_message(t, each.name, games, min(map(_join_by, each.games)))
    named = team.member_called(name) if team and name else None
    return {named.name: messages[named.name]} if named and named.name in messages else messages


def _join_by(wait: Wait) -> datetime:
    """The deadline to put in a message. A player who is yet to be invited again gets a day from now (R23)."""
    if wait.invited_again and wait.deadline > now():
        return wait.deadline
    return _still_to_come(wait.deadline)
