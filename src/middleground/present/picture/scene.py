"""What the map shows, before any of it has a place. The picture depends on nothing else."""

from dataclasses import dataclass
from typing import Literal

from middleground.engine.model.player import PlayerId

SeatState = Literal["entered", "alive", "holder", "champion", "out", "dropped"]
Outcome = Literal["named", "hit", "miss", "void"]


@dataclass(frozen=True, slots=True)
class Seat:
    player: PlayerId
    name: str
    place: int  # in the ring as it was first drawn, from 0
    state: SeatState
    territories: int = 0
    note: str = ""
    was: int | None = None  # territories at the start of a closed round
    aside: bool = False  # R2: fights no border

    @property
    def gone(self) -> bool:
        return self.state in ("out", "dropped")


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
class Island:
    """A middle, the tie-break or the champion."""

    caption: str
    text: str
    foot: str = ""
    player: PlayerId | None = None  # whose colour it has


@dataclass(frozen=True, slots=True)
class Scene:
    title: str
    seed: str
    places: int  # how many seats were drawn
    first_land: int  # how many territories they began with
    stage: str
    seats: tuple[Seat, ...]
    islands: tuple[Island, ...]
    notes: tuple[tuple[str, str], ...]
    borders: tuple[Border, ...]
    bombardments: tuple[Bombardment, ...]
