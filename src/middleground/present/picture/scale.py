"""How large each part of the ring is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor

from middleground.engine.model.player import AND
from middleground.engine.model.rules import MAX_TEAM
from middleground.present.picture.fitting import LEADING
from middleground.present.picture.font import width
from middleground.present.picture.scene import Seat


@dataclass(frozen=True, slots=True)
class Scale:
    across: float  # half the ring's width, at least
    widest: float  # and at most, when the names are short
    pitch: float  # from seat to seat, at least
    seat: float  # radius, as are the next three
    digit: float  # one side of a set's score
    piece: float  # 0: there is no room for pieces
    hexagon: float
    lane: float  # between one middle and the next, for arrows to pass
    name: float  # sizes of text
    least: float
    note: float
    stroke: float

    @property
    def aside(self) -> float:
        """How far off the ring a seat stands when it fights no border."""
        return self.seat * 1.3


_FEW = 8
_ROOMY = Scale(175, 200, 110, seat=23, digit=12, piece=8, hexagon=78, lane=40, name=19, least=14, note=13, stroke=3.5)
_FULL = Scale(200, 240, 76, seat=16, digit=9, piece=6, hexagon=70, lane=40, name=15, least=12, note=12, stroke=3)
_COMPACT = Scale(
    69, 96, 56, seat=11.5, digit=6.5, piece=0, hexagon=39, lane=56, name=12.5, least=10.5, note=10, stroke=2
)


def scale_for(seats: Sequence[Seat], compact: bool, edge: float) -> Scale:
    """The sizes for these seats. The ring takes the width that labels leave between the centre line and `edge`."""
    scale = _COMPACT if compact else _ROOMY if len(seats) <= _FEW else _FULL
    names = (width(seat.name, scale.name, bold=not compact) for seat in seats)
    pieces = (min(seat.territories, 10) * scale.piece * 2.2 for seat in seats)
    notes = (width(seat.note, scale.note) for seat in seats)
    aside = scale.aside if any(seat.aside for seat in seats) else 0
    spare = edge - max([*names, *pieces, *notes], default=0) - scale.seat * 1.5 - aside
    # Team-mates whose names are too long for one line have a line each, or two on a phone.
    room = edge - scale.across - scale.seat * 1.5
    stacked = [seat.name.count(AND) for seat in seats if width(seat.name, scale.name, bold=not compact) > room]
    taller = min(max(stacked, default=0), MAX_TEAM - 1) * scale.name * LEADING * (2 if compact else 1.25)
    return replace(scale, pitch=scale.pitch + taller, across=min(scale.widest, max(scale.across, floor(spare))))
