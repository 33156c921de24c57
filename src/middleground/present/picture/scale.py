"""How large each part of the map is drawn."""

from typing import NamedTuple


class Scale(NamedTuple):
    radius: float  # of the atoll's spine
    land: float  # its breadth before any has sunk
    pitch: float  # from border to border, at least
    seat: float  # radius, as are the next two
    digit: float  # one side of a set's score
    island: float
    name: float  # sizes of text
    least: float
    note: float
    step: float  # from point to point of a coast


FULL = Scale(radius=168, land=96, pitch=49, seat=12, digit=8.5, island=72, name=15, least=12, note=12, step=4)
LONG_NAMES = FULL._replace(radius=138, land=76, island=66, name=14)
COMPACT = Scale(radius=61, land=32, pitch=44, seat=8.5, digit=6.5, island=37, name=12, least=10.5, note=10, step=3)
