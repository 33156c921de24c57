"""Which games have still to be created on the site."""

from collections.abc import Mapping, Sequence

from middleground.engine.history.log import Action, standing
from middleground.engine.model.events import Opened, Recorded, Remade, Replaced, Targeted
from middleground.engine.model.game import Game
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament

Ticks = Mapping[str, int]  # for each label, the log's position when the organiser ticked it as created


def unticked(t: Tournament, log: Sequence[Action], ticks: Ticks, until: int = 0) -> list[Game]:
    """Needed games with no site number that were called for after their tick, and after the position `until`."""
    games = [game for game in needed_games(t) if game.number is None]
    called = _called_for(log) if games else {}
    return [game for game in games if called[game.id] > max(ticks.get(game.match.label, 0), until)]


def probably_uncreated(t: Tournament, log: Sequence[Action], ticks: Ticks) -> list[Game]:
    """An organiser who is entering results by hand has made the games, whether or not they have numbers here."""
    by_hand = (
        action.position
        for action in reversed(standing(log))
        if any(isinstance(e, Recorded) and (e.result.how, e.result.source) == ("played", "hand") for e in action.events)
    )
    return unticked(t, log, ticks, next(by_hand, 0))


def _called_for(log: Sequence[Action]) -> dict[str, int]:
    """The position at which each game was first drawn, or last remade."""
    called: dict[str, int] = {}
    for action in standing(log):
        for event in action.events:
            if isinstance(event, Remade):
                called[event.game] = action.position
            elif isinstance(event, Opened | Replaced | Targeted):
                for match in filter(None, [event.match]) if isinstance(event, Targeted) else event.matches:
                    called |= {id: action.position for id in match.games if id not in called}
    return called
