"""What moved territories or players other than by a game: drop-outs and rulings."""

from collections.abc import Mapping
from dataclasses import dataclass

from middleground.engine.model.board import Moment
from middleground.engine.model.events import Ruled
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Intervention, Tournament


@dataclass(frozen=True, slots=True)
class DroppedOut:
    player: PlayerId
    vanished: int  # the territories that left with them at once. During a round it is 0: the ledger has them (R8)


@dataclass(frozen=True, slots=True)
class Adjusted:
    """A ruling gave or took territories, or returned a player."""

    player: PlayerId
    ruling: Ruled


Change = DroppedOut | Adjusted


def changes_at(t: Tournament, moment: Moment, ring: Mapping[PlayerId, int]) -> list[Change]:
    """The changes that took effect during a round, or after its close. `ring` is the territories before them."""
    changes: list[Change] = []
    land = dict(ring)
    ledger_to_come = not moment.closed and not moment.stage
    for intervention in t.interventions:
        event = intervention.event
        if _takes_effect(intervention) != moment or event.player is None or event.player not in t.opening.ring:
            continue
        if isinstance(event, Ruled):
            land[event.player] = land.get(event.player, 0) + event.territories
            changes.append(Adjusted(event.player, event))
        else:
            held = land.pop(event.player, 0)
            changes.append(DroppedOut(event.player, 0 if ledger_to_come else held))
    return changes


def _takes_effect(intervention: Intervention) -> Moment:
    """A player who is returned during a round takes their seat when it has closed."""
    event = intervention.event
    if isinstance(event, Ruled) and event.effect == "returns":
        return intervention.moment._replace(closed=True)
    return intervention.moment
