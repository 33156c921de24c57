"""Whether the tournament goes on, and if not, who has won it and why."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from middleground.engine.model.player import PlayerId

Outcome = Literal["continue", "winner", "tiebreak", "abandoned"]
# survival and count: F13. wipeout: F15. tiebreak: F14. dropouts: R9 and R11.
Ground = Literal["survival", "count", "wipeout", "tiebreak", "dropouts"]


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome = "continue"
    leaders: tuple[PlayerId, ...] = ()  # the winner, or those still tied
    ground: Ground | None = None
    counts: tuple[tuple[PlayerId, int], ...] = ()  # the final count, if one was taken
    finalists: tuple[PlayerId, ...] = ()  # everyone who has been in the tie-break
    replays: tuple[tuple[PlayerId, ...], ...] = ()  # R7: tie-break games to be played again

    @property
    def over(self) -> bool:
        return self.outcome in ("winner", "abandoned")


def by_count(counts: Mapping[PlayerId, int], ground: Ground) -> Verdict:
    """F13, F14: the most wins, and those level at the top play a tie-break."""
    if not counts:
        return Verdict("abandoned", (), "dropouts")
    most = max(counts.values())
    leaders = tuple(player for player, count in counts.items() if count == most)
    if len(leaders) == 1:
        return Verdict("winner", leaders, ground, tuple(counts.items()))
    return Verdict("tiebreak", leaders, ground, tuple(counts.items()), finalists=leaders)


def of_survivors(ring: Mapping[PlayerId, int], holders: tuple[PlayerId, ...], final: bool, alone: Ground) -> Verdict:
    """F13, R3: the last survivor wins; after the final round the most territories do, the middle counting as one."""
    if len(ring) == 1:
        return Verdict("winner", tuple(ring), alone)
    if final or not ring:
        return by_count({player: land + (player in holders) for player, land in ring.items()}, "count")
    return Verdict()
