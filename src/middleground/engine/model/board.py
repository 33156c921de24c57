"""Who sits where with how much, and the rounds that change it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from middleground.engine.model.game import Match, MatchKind, Result
from middleground.engine.model.player import PlayerId
from middleground.engine.model.settlement import LedgerLine
from middleground.engine.model.verdict import Verdict

Naming = Literal["named", "drawn", "only", "waived"]


class Moment(NamedTuple):
    """A point in the tournament: during a round or tie-break stage, or after its close. Later ones sort higher."""

    round: int
    stage: int
    closed: bool


@dataclass(frozen=True, slots=True)
class Exit:
    round: int
    withdrew: bool = False


@dataclass(frozen=True, slots=True)
class Target:
    player: PlayerId | None  # None: waived
    how: Naming


@dataclass(frozen=True, slots=True)
class Board:
    """Who is in with how many territories, who holds the middle and aims at whom, and who has left."""

    # Territories, in seat order. A drop-out during a round stays here until it closes (R8).
    ring: Mapping[PlayerId, int] = field(default_factory=dict)
    holders: tuple[PlayerId, ...] = ()
    targets: Mapping[PlayerId, Target] = field(default_factory=dict)
    exits: Mapping[PlayerId, Exit] = field(default_factory=dict)
    returning: Mapping[PlayerId, int] = field(default_factory=dict)  # by a ruling, when this round closes
    verdict: Verdict = field(default_factory=Verdict)

    def has_withdrawn(self, player: PlayerId) -> bool:
        return player in self.exits and self.exits[player].withdrew

    def is_in(self, player: PlayerId) -> bool:
        # A leader can be without a seat: the end-of-round loss may put out everyone (F15).
        return (player in self.ring or player in self.verdict.leaders) and not self.has_withdrawn(player)

    def allows(self, target: Target) -> bool:
        """Whether a bombardment can be aimed so: it is waived, or its target is still in."""
        return target.player is None or self.is_in(target.player)

    @property
    def contenders(self) -> list[PlayerId]:
        """Those who can still win, in seat order."""
        return [player for player in self.verdict.leaders or self.ring if not self.has_withdrawn(player)]


@dataclass(frozen=True, slots=True)
class Closing:
    ledger: tuple[LedgerLine, ...]  # empty for a tie-break
    before: Board
    after: Board
    # The results that the round was settled on, by game id: a spare game may be recorded later (R6).
    # Not compared, since a correction settles the same round again with those spare games in.
    results: Mapping[str, Result] = field(compare=False)


@dataclass(frozen=True, slots=True)
class Round:
    """A round, or one stage of the tie-break that follows it."""

    number: int
    stage: int
    final: bool
    opening: Board
    matches: tuple[Match, ...] = ()
    closing: Closing | None = None

    def matches_of(self, kind: MatchKind) -> list[Match]:
        return [match for match in self.matches if match.kind == kind]

    @property
    def title(self) -> str:
        return stage_title(self.number, self.stage)


def stage_title(round: int, stage: int) -> str:
    """`round 3`, `the tie-break`, `stage 2 of the tie-break`."""
    if not stage:
        return f"round {round}"
    return "the tie-break" if stage == 1 else f"stage {stage} of the tie-break"
