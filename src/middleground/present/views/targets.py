"""Each holder's bombardment, and whether its target can still change."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from middleground.engine.decisions.bombardment import bombarding_round, bombardment_of
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import middle_winners_to_aim, possible_targets
from middleground.engine.model.tournament import Tournament


class Choice(NamedTuple):
    name: str
    territories: int


@dataclass(frozen=True, slots=True)
class Aim:
    holder: PlayerId
    name: str
    round: int  # of the bombardment
    target: str | None
    choices: Sequence[Choice]  # empty once it can't change
    waived: bool = False
    imposed: bool = False  # drawn or waived for them
    created: bool = False  # its game is ticked as created on the site, so only the organiser can change the target
    early: bool = False  # for the next round, and private until this one closes (R24)


def aims(t: Tournament, ticked: Collection[str] = ()) -> list[Aim]:
    return [_aim(t, holder, ticked) for holder in t.board.holders] if t.board.verdict.outcome == "continue" else []


def early_aims(t: Tournament, given: Mapping[PlayerId, PlayerId]) -> list[Aim]:
    """One for each winner of a middle of the open round. `given` has the targets that they have given."""
    found = []
    for holder in middle_winners_to_aim(t):
        target = t.name_of(given[holder]) if holder in given else None
        found.append(Aim(holder, t.name_of(holder), t.round + 1, target, _choices(t, holder), early=True))
    return found


def _aim(t: Tournament, holder: PlayerId, ticked: Collection[str]) -> Aim:
    named, game = t.board.targets.get(holder), bombardment_of(t, holder)
    return Aim(
        holder,
        t.name_of(holder),
        bombarding_round(t),
        t.name_of(named.player) if named and named.player is not None else None,
        waived=named is not None and named.player is None,
        imposed=named is not None and named.how in ("drawn", "waived"),
        created=game is not None and game.id in ticked,
        choices=[] if game and game.begun else _choices(t, holder),
    )


def _choices(t: Tournament, holder: PlayerId) -> list[Choice]:
    return [Choice(t.name_of(player), t.board.ring[player]) for player in possible_targets(t, holder)]
