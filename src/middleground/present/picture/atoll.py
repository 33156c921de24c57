"""The atoll's shape, and each player's stretch of it.

Its *spine* is a circle or, when the seats need more room, two half circles joined by straight sides. A place on the
atoll is a distance `along` the spine, clockwise from the top, and an `offset` from it towards the open sea.
"""

from cmath import phase, rect
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil, pi, sin, sqrt, tau
from random import Random
from typing import NamedTuple

from middleground.present.picture.scene import Scene, Seat

_SLACK = 1.3  # the spine is this much longer than the seats need, which leaves borders room to be pushed
_INLAND = 0.22  # the share of the land that lies on the lagoon's side of the spine
_SINKING = 0.5  # land narrows more slowly than territories go, so that the last few can still be seen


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


FULL = Scale(radius=168, land=96, pitch=49, seat=12, digit=8.5, island=72, name=15, least=12, note=12, step=5)
LONG_NAMES = FULL._replace(radius=138, land=76, island=66, name=14)
CROWDED = LONG_NAMES._replace(land=60, pitch=35, seat=10, digit=7, island=60, step=12)  # over 64 seats
COMPACT = Scale(radius=61, land=32, pitch=44, seat=8.5, digit=6.5, island=37, name=12, least=10.5, note=10, step=4)


class Stretch(NamedTuple):
    """A seat's part of the atoll. Without land it has no breadth, and is a gap in the ring."""

    seat: Seat
    start: float
    end: float
    breadth: float

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


class Shores(NamedTuple):
    """Two offsets from the spine."""

    lagoon: float
    sea: float


class Atoll:
    def __init__(self, scene: Scene, islands: int, scale: Scale, needs: Sequence[float]) -> None:
        """`needs` is the least length of spine for each seat."""
        self.scale = scale
        for_seats = (sum(needs) * _SLACK - tau * scale.radius) / 4
        for_islands = islands * scale.island * 0.92 - scale.radius * 0.8
        self.straight = max(0, for_seats, for_islands)  # half of a straight side
        self.length = tau * scale.radius + 4 * self.straight

        chance = Random(scene.seed)
        self._bays = [(chance.uniform(0.75, 1.3), chance.uniform(0, tau)) for _ in range(4)]
        lengths = [scale.land * 0.75**each for each in range(1, 8)]
        self._ripples = [(rect(tau / each, chance.uniform(0, tau)), chance.uniform(0, tau)) for each in lengths]

        # Before the seats are drawn, everyone has an equal share.
        land = [1 if seat.state == "entered" else seat.territories for seat in scene.seats]
        self.breadth = scale.land * min(1, max(0.08, sum(land) / max(1, scene.first_land))) ** _SINKING
        self.stretches = self._share_out(scene, land, [max(need, self.length / len(needs) / 2) for need in needs])
        self.outlines = [self._outline(index, stretch) for index, stretch in enumerate(self.stretches)]

    def _outline(self, index: int, stretch: Stretch) -> list[complex]:
        if not stretch.breadth:
            return self.band(stretch.start, stretch.end, self.scale.land / 11)
        low, high = complex(stretch.start), complex(stretch.end)
        points = []
        for start, end in pairwise([low, low + 1j, high + 1j, high, low]):
            points += self.land_line(index, start, end)[1:]
        return points

    def _share_out(self, scene: Scene, land: Sequence[int], needs: Sequence[float]) -> list[Stretch]:
        """Give each territory the same area. A seat that needs more length than its share is narrower for it."""
        shares = land if any(land) else [1] * len(land)  # when it has all sunk, the seats are evenly spaced
        spare, sharing = self.length, sum(shares)
        for share, need in sorted(zip(shares, needs, strict=True), key=lambda pair: pair[0] / pair[1]):
            if share * spare < need * sharing:
                spare, sharing = spare - need, sharing - share
        each = spare / max(1, sharing)
        lengths = [max(need, share * each) for share, need in zip(shares, needs, strict=True)]
        starts = list(accumulate(lengths, initial=0.0))[:-1]
        # Turn the whole ring so that the seats are, on average, where they began.
        pulls = (
            rect(1, tau * ((seat.place + 0.5) / scene.places - (start + length / 2) / self.length))
            for seat, start, length in zip(scene.seats, starts, lengths, strict=True)
        )
        turn = phase(sum(pulls)) / tau * self.length
        stretches = []
        for seat, start, length, held in zip(scene.seats, starts, lengths, land, strict=True):
            breadth = max(self.breadth * held * each / length, self.scale.land / 7) if held else 0
            stretches.append(Stretch(seat, start + turn, start + turn + length, breadth))
        return stretches

    def at(self, along: float, offset: float = 0) -> complex:
        """The point of a place. Lines across the land meander, and the spine itself wanders a little."""
        radius, land = self.scale.radius, self.scale.land
        along += offset * 0.16 * self._wave(along + offset * 2.2, land * 2.1, 0)
        offset += radius * 0.025 * (self._wave(along, radius * 2.5, 1) + self._wave(along, radius * 1.3, 3))
        half, along = divmod(along % self.length, self.length / 2)
        down = min(max(along - radius * pi / 2, 0), 2 * self.straight)
        point = (down - self.straight) * 1j + rect(radius + offset, (along - down) / radius - pi / 2)
        return -point if half else point

    def shores(self, along: float, breadth: float) -> Shores:
        """Where land of this breadth meets the water."""
        land = self.scale.land
        bays = 0.11 * self._wave(along, land * 2.1, 2) + 0.07 * self._wave(along, land * 1.1, 1)
        lagoon = -breadth * _INLAND * (1 + 0.4 * self._wave(along, land * 1.4, 2))
        return Shores(lagoon, sea=breadth * (1 - _INLAND) * (1 + bays))

    def breadth_at(self, index: int, along: float) -> float:
        """A stretch's breadth at a place. It eases into its neighbour's, or rounds off into a cape."""
        stretch = self.stretches[index]
        other = self.stretches[(index + (1 if along > stretch.middle else -1)) % len(self.stretches)].breadth
        ease = min(stretch.middle - stretch.start, stretch.breadth * 0.55)
        inside = min(1, max(0, min(along - stretch.start, stretch.end - along)) / ease)
        if not other:
            return stretch.breadth * sqrt(inside * (2 - inside))
        shared = min((stretch.breadth + other) / 2, 1.25 * min(stretch.breadth, other))
        return shared + (stretch.breadth - shared) * inside * inside * (3 - 2 * inside)

    def land_line(self, index: int, start: complex, end: complex) -> list[complex]:
        """A line over a stretch. Each end is a distance along, plus j times a share of the way from lagoon to sea."""
        size = abs(complex((end - start).real * 1.3, (end - start).imag * self.stretches[index].breadth))
        steps = max(2, ceil(size / self.scale.step))
        points = []
        for each in range(steps + 1):
            place = start + (end - start) * each / steps
            inner, outer = self.shores(place.real, self.breadth_at(index, place.real))
            points.append(self.rough(self.at(place.real, inner + (outer - inner) * place.imag)))
        return points

    def band(self, start: float, end: float, breadth: float, fringe: float = 0) -> list[complex]:
        """The outline of water of an even breadth, and `fringe` more on each side."""
        steps = ceil((end - start) / self.scale.step / 2)
        inside, outside = [], []
        for each in range(steps + 1):
            along = start + (end - start) * each / steps
            inner, outer = self.shores(along, breadth)
            inside.append(self.rough(self.at(along, inner - fringe)))
            outside.append(self.rough(self.at(along, outer + fringe)))
        return outside + inside[::-1]

    def rough(self, point: complex) -> complex:
        """Shift a point by a few pixels. Near points shift alike, so lines that met still meet."""
        shift = 0j
        for wave, start in self._ripples:
            shift += sin((point * wave).real + start) / wave
        return point + shift * 0.17j

    def _wave(self, along: float, length: float, which: int) -> float:
        """A wave of about this length that joins up round the ring."""
        stretched, start = self._bays[which]
        return sin(tau * round(self.length / length / stretched) * along / self.length + start)
