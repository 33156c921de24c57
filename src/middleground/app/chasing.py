"""Players whom the round is waiting for: messages to them."""

from collections.abc import Callable

from middleground.app.last_sync import Report, last_report
from middleground.app.prospects import shown
from middleground.app.stored import StoredTournament
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import choosing_holders, needed_games
from middleground.present.forum.messages import target_message, unjoined_message


def target_messages(stored: StoredTournament, link: Callable[[PlayerId], str] = lambda _: "") -> dict[PlayerId, str]:
    prospects = shown(stored).prospects
    return {holder: target_message(stored.t, holder, prospects, link(holder)) for holder in choosing_holders(stored.t)}


def unjoined_messages(
    stored: StoredTournament, player: PlayerId | None = None, report: Report | None = None
) -> dict[PlayerId, str]:
    """From the last sync. With none, a player who is asked for by name is reminded of all their open games."""
    t, report = stored.t, report or last_report(stored)
    games = {each.player: [t.games[wait.game] for wait in each.games] for each in report.waiting.unjoined}
    if player is not None and report.at is None:
        games[player] = [game for game in needed_games(t) if player in game.players]
    return {to: unjoined_message(t, to, own) for to, own in games.items() if own}
