"""Games and players as the site describes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

State = Literal["waiting", "active", "finished"]


@dataclass(frozen=True, slots=True)
class Seat:
    name: str  # empty for an open seat
    state: str  # in small letters: won, lost, reserved, open and so on


@dataclass(frozen=True, slots=True)
class SiteGame:
    number: int
    state: State
    tournament: str  # the name, then " - " and the label if there is one
    seats: tuple[Seat, ...]
    map: str | None = None  # None: not stated, or a random one not yet shown
    random_map: bool | None = None
    settings: Mapping[str, str] = field(default_factory=dict)  # only those stated, in the words of `GameSettings`

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats if seat.name]

    @property
    def winner(self) -> str | None:
        """`Lost` also shows in a running game, so only a finished one with exactly one `Won` has a result."""
        won = [seat.name for seat in self.seats if seat.state == "won"]
        return (won[0] or None) if self.state == "finished" and len(won) == 1 else None


@dataclass(frozen=True, slots=True)
class SitePlayer:
    id: int
    name: str
    score: int | None = None
    premium: bool | None = None


@dataclass(frozen=True, slots=True)
class Page:
    """One reply to a request for games."""

    number: int
    of: int
    total: int
    games: tuple[SiteGame, ...]
