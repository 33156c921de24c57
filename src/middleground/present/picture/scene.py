"""What a picture of the ring shows, before any of it has a place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from middleground.engine.model.player import PlayerId

SeatState = Literal["entered", "alive", "holder", "champion", "out", "dropped"]
Outcome = Literal["named", "hit", "miss", "void"]


@dataclass(frozen=True, slots=True)
class Seat:
    player: PlayerId
    name: str
    state: SeatState
    territories: int = 0
    note: str = ""
    was: int | None = None  # territories at the start of a closed round
    aside: bool = False  # R2: fights no border


@dataclass(frozen=True, slots=True)
class Border:
    """A set. The second player is the next one clockwise."""

    players: tuple[PlayerId, ...]
    figures: tuple[str, ...]  # for each player: games won in play or, with none played, W for a win by forfeit
    winner: int | None = None  # which of the two, once it is decided
    unplayed: bool = False  # it has a forfeit or a void


@dataclass(frozen=True, slots=True)
class Bombardment:
    holder: PlayerId
    target: PlayerId
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Hexagon:
    """A hexagon inside the ring: a middle, the tie-break or the champion."""

    caption: str
    text: str
    foot: str = ""
    state: Literal["empty", "held", "champion"] = "empty"


@dataclass(frozen=True, slots=True)
class Scene:
    stage: str
    seats: Sequence[Seat]
    hexagons: Sequence[Hexagon]
    borders: Sequence[Border] = ()
    bombardments: Sequence[Bombardment] = ()
    notes: Sequence[tuple[str, str]] = ()
    joined: bool = True  # whether the ring has borders at all
