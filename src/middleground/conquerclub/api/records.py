"""Games and players as the site describes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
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
    ended: datetime | None = None  # a finished game can lack it
    round: int = 0  # the game's own, of its round limit; 0 before it begins

    @property
    def names(self) -> list[str]:
        """Each once, in seat order."""
        return list(dict.fromkeys(seat.name for seat in self.seats if seat.name))

    @property
    def armies(self) -> int:
        """How many seats one account has. A polymorphic game has two accounts, and lists each once an army."""
        names = [seat.name for seat in self.seats if seat.name]
        half = len(self.seats) // 2 if self.settings.get("game_type") == "polymorphic" else 0
        return max(1, half, *map(names.count, names))

    @property
    def size(self) -> int:
        """How many accounts it has room for."""
        return max(len(self.names), len(self.seats) // self.armies)

    @property
    def winners(self) -> list[str]:
        """Each once. `Lost` also shows in a running game, so only a finished one has any."""
        won = {seat.name for seat in self.seats if seat.state == "won"}
        return [name for name in self.names if name in won] if self.state == "finished" else []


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
