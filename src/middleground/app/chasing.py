"""Players whom the round is waiting for: messages to them."""

from collections.abc import Callable

from middleground.app.last_sync import Report, last_report
from middleground.app.prospects import shown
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
    stored: StoredTournament, player: PlayerId | None = None, report: Report | None = None
) -> dict[PlayerId, Message]:
    """From the last sync. With none, a player who is asked for by name is reminded of all their open games."""
    t, report = stored.t, report or last_report(stored)
    if player is not None and report.at is None:
        games = [game for game in needed_games(t) if player in game.players]
        return {player: unjoined_message(t, t.name_of(player), games)} if games else {}
    return {
        each.player: unjoined_message(t, each.name, [t.games[wait.game] for wait in each.games], each.games[0].deadline)
        for each in report.waiting.unjoined
    }
