"""Players whom the round is waiting for: messages to them, and what follows when they stay silent."""

from collections.abc import Callable

from middleground.app.actions import StoredTournament
from middleground.app.prospects import shown
from middleground.app.site.sync import Report, last_report
from middleground.conquerclub.matching.waiting import Waiting
from middleground.engine.decisions.results import record as record_result
from middleground.engine.decisions.results import remake, void
from middleground.engine.errors import WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.events import Events
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import choosing_holders, needed_games
from middleground.engine.model.tournament import Tournament
from middleground.present.forum.posts import target_message, unjoined_message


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


def forfeit_unjoined(t: Tournament, name: str, waiting: Waiting) -> Events:
    """R14, for each game that the player has left unjoined past the deadline. R7: void, if the opponent has too."""
    player = t.player(name)
    late = {(wait.game, each.player) for each in waiting.unjoined for wait in each.games if wait.overdue}
    decision = Decision(t)
    for game in needed_games(t):
        no_shows = [each for each in game.players if (game.id, each) in late]
        if player.id not in no_shows:
            continue
        if game.match.is_group:
            decision.add(*remake(decision.t, game.id, "not joined in time", t.names(no_shows)))
        elif len(no_shows) == 2:
            decision.add(*void(decision.t, game.id, "neither player joined in time"))
        else:
            decision.add(*record_result(decision.t, game.id, t.name_of(game.match.opponent(player.id)), forfeit=True))
    if not decision.events:
        raise WrongPhase(f"{player.name} has no game that is overdue to be joined.")
    return decision.events
