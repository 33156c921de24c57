"""How large each part of the ring is drawn."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Scale:
    across: float  # half the ring's width
    down: float  # half its height, at least
    pitch: float  # from seat to seat, at least
    seat: float  # radius, as are the next three
    digit: float  # one side of a set's score
    piece: float  # 0: there is no room for pieces
    plaque: float
    name: float  # sizes of text
    least: float
    note: float
    stroke: float

    @property
    def aside(self) -> float:
        """How far off the ring a seat stands when it fights no border."""
        return self.seat * 1.3


_FEW = 8
_ROOMY = Scale(180, 180, 110, seat=23, digit=12, piece=8, plaque=82, name=19, least=14, note=13, stroke=3.5)
_FULL = Scale(200, 200, 72, seat=16, digit=9, piece=6, plaque=70, name=15, least=12, note=12, stroke=3)
_COMPACT = Scale(69, 110, 54, seat=11.5, digit=6.5, piece=0, plaque=39, name=12.5, least=10.5, note=10, stroke=2)


def scale_for(players: int, compact: bool) -> Scale:
    if compact:
        return _COMPACT
    return _ROOMY if players <= _FEW else _FULL
