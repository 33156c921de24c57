"""Players whom the round is waiting for: messages to them, and what follows when they stay silent."""

from collections.abc import Callable

from middleground.conquerclub.waiting import Waiting
from middleground.engine.apply import Plan
from middleground.engine.errors import WrongPhase
from middleground.engine.events import Events
from middleground.engine.player import PlayerId
from middleground.engine.progress import choosing_holders, needed_games
from middleground.engine.results import record as record_result
from middleground.engine.results import remake, void
from middleground.engine.tournament import Tournament
from middleground.formats.forum.posts import target_message, unjoined_message
from middleground.services.actions import Record
from middleground.services.prospects import shown
from middleground.services.sync import Report, last_report


def target_messages(record: Record, link: Callable[[PlayerId], str] = lambda _: "") -> dict[PlayerId, str]:
    prospects = shown(record).prospects
    return {holder: target_message(record.t, holder, prospects, link(holder)) for holder in choosing_holders(record.t)}


def unjoined_messages(
    record: Record, player: PlayerId | None = None, report: Report | None = None
) -> dict[PlayerId, str]:
    """From the last sync. With none, a player who is asked for by name is reminded of all their open games."""
    t, report = record.t, report or last_report(record)
    games = {each.player: [t.games[wait.game] for wait in each.games] for each in report.waiting.unjoined}
    if player is not None and report.at is None:
        games[player] = [game for game in needed_games(t) if player in game.players]
    return {to: unjoined_message(t, to, own) for to, own in games.items() if own}


def forfeit_unjoined(t: Tournament, name: str, waiting: Waiting) -> Events:
    """R14, for each game that the player has left unjoined past the deadline. R7: void, if the opponent has too."""
    player = t.player(name)
    late = {(wait.game, each.player) for each in waiting.unjoined for wait in each.games if wait.overdue}
    plan = Plan(t)
    for game in needed_games(t):
        no_shows = [each for each in game.players if (game.id, each) in late]
        if player.id not in no_shows:
            continue
        if game.match.is_group:
            plan.add(*remake(plan.t, game.id, "not joined in time", t.names(no_shows)))
        elif len(no_shows) == 2:
            plan.add(*void(plan.t, game.id, "neither player joined in time"))
        else:
            plan.add(*record_result(plan.t, game.id, t.name_of(game.match.opponent(player.id)), forfeit=True))
    if not plan.events:
        raise WrongPhase(f"{player.name} has no game that is overdue to be joined.")
    return plan.events
