"""What a picture of the ring shows, before any of it has a place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import Score

Look = Literal["entered", "alive", "holder", "champion", "out", "dropped"]
Fate = Literal["named", "hit", "miss"]


@dataclass(frozen=True, slots=True)
class Seat:
    player: PlayerId
    name: str
    look: Look
    territories: int = 0
    note: str = ""
    was: int | None = None  # territories at the start of a closed round
    aside: bool = False  # R2: fights no border


@dataclass(frozen=True, slots=True)
class Border:
    """A set. The second player is the next one clockwise."""

    players: tuple[PlayerId, ...]
    score: Score


@dataclass(frozen=True, slots=True)
class Shot:
    holder: PlayerId
    target: PlayerId
    fate: Fate


@dataclass(frozen=True, slots=True)
class Plaque:
    """A hexagon inside the ring: a middle, the tie-break or the champion."""

    caption: str
    text: str
    foot: str = ""
    look: Literal["empty", "held", "champion"] = "empty"


@dataclass(frozen=True, slots=True)
class Scene:
    stage: str
    seats: Sequence[Seat]
    plaques: Sequence[Plaque]
    borders: Sequence[Border] = ()
    shots: Sequence[Shot] = ()
    notes: Sequence[tuple[str, str]] = ()
    joined: bool = True  # whether the ring has borders at all
