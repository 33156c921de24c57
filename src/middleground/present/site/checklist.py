"""The organiser's ticks, which say that a game has been created on the site."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from middleground.engine.history.log import Action, standing
from middleground.engine.model.events import Event, Opened, Recorded, Remade, Replaced, Targeted
from middleground.engine.model.game import Match
from middleground.engine.model.tournament import Tournament


@dataclass(frozen=True, slots=True)
class Tick:
    position: int  # of the log when it was made; 0 if it was taken away
    at: datetime | None = None  # None if it came with an export, and so is older than any sync here


Ticks = Mapping[str, Tick]  # by a game's id, or a whole match's


def standing_ticks(t: Tournament, log: Sequence[Action], ticks: Ticks) -> dict[str, Tick]:
    """The tick of each game that has one, suspended games included. Only a remake takes a tick away."""
    remade: dict[str, int] = {}
    for action in standing(log):
        remade |= {event.game: action.position for event in action.events if isinstance(event, Remade)}
    found = {}
    for game in (*t.games.values(), *t.suspended.games.values()):
        tick = ticks.get(game.id) or ticks.get(game.match.label)
        if tick and tick.position >= remade.get(game.id, 1):
            found[game.id] = tick
    return found


def called_for_since_results_by_hand(log: Sequence[Action]) -> dict[str, int]:
    """The games drawn or remade since a result was last entered by hand, each with the position at which it was.

    An organiser who is entering results has made the games before those, whether or not they ticked them.
    """
    by_hand = (action.position for action in reversed(standing(log)) if _has_result_by_hand(action))
    last_by_hand = next(by_hand, 0)
    return {id: position for id, position in called_for(log).items() if position > last_by_hand}


def _has_result_by_hand(action: Action) -> bool:
    results = [event.result for event in action.events if isinstance(event, Recorded)]
    return any(result.how == "played" and result.source != "site" for result in results)


def called_for(log: Sequence[Action]) -> dict[str, int]:
    """The position at which each game was first drawn, or last remade."""
    called: dict[str, int] = {}
    for action in standing(log):
        for event in action.events:
            if isinstance(event, Remade):
                called[event.game] = action.position
            for match in _matches_drawn(event):
                for id in match.games:
                    called.setdefault(id, action.position)
    return called


def _matches_drawn(event: Event) -> Sequence[Match]:
    if isinstance(event, Opened | Replaced):
        return event.matches
    if isinstance(event, Targeted) and event.match:
        return [event.match]
    return []
