"""What the map shows, before any of it has a place. The picture depends on nothing else."""

from typing import Literal, NamedTuple

from middleground.engine.model.player import PlayerId
from middleground.present.report.matches import Shot

SeatState = Literal["entered", "alive", "holder", "champion", "out", "dropped"]


class Seat(NamedTuple):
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


class Border(NamedTuple):
    """A set. The second player is the next one clockwise."""

    players: tuple[PlayerId, ...]
    figures: tuple[str, ...]  # for each player: games won in play or, with none played, W for a win by forfeit
    winner: int | None = None  # which of the two, once it is decided
    unplayed: bool = False  # it has a forfeit or a void


class Bombardment(NamedTuple):
    holder: PlayerId
    target: PlayerId
    outcome: Shot


class Island(NamedTuple):
    """A middle, the tie-break or the champion."""

    caption: str
    text: str
    foot: str = ""
    player: PlayerId | None = None  # whose colour it has


class Note(NamedTuple):
    """A line of text under the map."""

    topic: str
    text: str


class Scene(NamedTuple):
    title: str
    seed: str
    places: int  # how many seats were drawn
    first_land: int  # how many territories they began with
    stage: str
    seats: tuple[Seat, ...]
    islands: tuple[Island, ...]
    notes: tuple[Note, ...]
    borders: tuple[Border, ...] = ()
    bombardments: tuple[Bombardment, ...] = ()
