"""The draws that stand, each made again by the engine at the point of the log where it was first made.

The tournament as it is now would not do. Who was in a draw can't be read from it after a replacement, a drop-out or a
correction.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from middleground.engine.decisions import drawing
from middleground.engine.decisions.bombardment import bombarding_round
from middleground.engine.history.apply import apply
from middleground.engine.history.log import Action, standing
from middleground.engine.model import events as e
from middleground.engine.model.draws import Draw
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament


@dataclass(slots=True)
class Grouping:
    """A draw of players into groups: the middle games or the heats. The ring is a group for each seat."""

    draw: Draw[PlayerId]
    groups: Sequence[Sequence[PlayerId]]  # as the log has them
    maps: Sequence[Draw[str]] = ()  # for each middle group
    replacements: list[e.Replaced] = field(default_factory=list)  # since the draw


class Aim(NamedTuple):
    round: int
    holder: PlayerId
    target: PlayerId | None


@dataclass(slots=True)
class DrawnTarget:
    draw: Draw[PlayerId]
    kept: bool = False  # by a correction, after which a fresh draw would have given another player


@dataclass(slots=True)
class MadeDraws:
    """The last draw of each thing. A correction may have set its round aside since, so look up only what stands."""

    ring: Grouping | None = None
    groupings: dict[tuple[int, int], Grouping] = field(default_factory=dict)  # by round and stage
    targets: dict[Aim, DrawnTarget] = field(default_factory=dict)


def made_draws(log: Sequence[Action]) -> MadeDraws:
    made = MadeDraws()
    t = Tournament()
    unapplied: list[e.Event] = []  # applying them one at a time would copy every game for each result
    for action in standing(log):
        for event in action.events:
            if isinstance(event, e.Seated | e.Replaced | e.Opened | e.Targeted):
                t = apply(t, unapplied)
                unapplied = []
                _note(made, t, event)
            unapplied.append(event)
    return made


def _note(made: MadeDraws, t: Tournament, event: e.Event) -> None:
    """Add what an event drew. `t` is the tournament just before it."""
    match event:
        case e.Seated(order="drawn"):
            seats = list(dict(event.ring))
            draw = drawing.ring(event.seed, zip(seats, event.names, strict=True))
            made.ring = Grouping(draw, [[player] for player in seats])
        case e.Replaced():
            for grouping in filter(None, [made.ring, *made.groupings.values()]):
                grouping.replacements.append(event)
        case e.Opened(stage=0):
            groups = [match.players for match in event.matches if match.kind == "middle"]
            maps = [drawing.middle_map(t, event.round, number, len(group)) for number, group in enumerate(groups, 1)]
            made.groupings[event.round, 0] = Grouping(drawing.middle_groups(t, event.round), groups, maps)
        case e.Opened() if drawing.needs_heats(t.rules, t.board.verdict):
            groups = [match.players for match in event.matches]
            made.groupings[event.round, event.stage] = Grouping(drawing.heats(t, event.stage), groups)
        case e.Targeted(how="drawn"):
            aim = Aim(bombarding_round(t), event.holder, event.target)
            draw = drawing.target(t, aim.round, aim.holder)
            if aim in made.targets and draw.order[0] != aim.target:
                made.targets[aim].kept = True
            else:
                made.targets[aim] = DrawnTarget(draw)


def seatings(log: Sequence[Action]) -> list[tuple[Action, e.Seated]]:
    """Every seating of the ring, in order, even one that was undone. The first fixed the seed."""
    found = []
    for action in log:
        found += [(action, event) for event in action.events if isinstance(event, e.Seated)]
    return found
