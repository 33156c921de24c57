"""Where everything on the map lies, in points from the middle of the lagoon.

A point is a complex number, x + yj. Each seat has a *stretch* of the `Atoll`, a *badge* on it with its count, and a
*label* off its coast with its name. The middles are *islands* in the lagoon.
"""

from cmath import rect
from collections import defaultdict
from functools import lru_cache
from math import sin, tau
from typing import NamedTuple

from middleground.engine.model.player import AND
from middleground.present.picture import frame
from middleground.present.picture.atoll import COMPACT, CROWDED, FULL, LONG_NAMES, Atoll, Scale, Stretch
from middleground.present.picture.canvas import Canvas
from middleground.present.picture.fitting import TextBlock, fit, fit_name
from middleground.present.picture.font import width
from middleground.present.picture.scene import Border, Scene, Seat

_GAP = 4  # between labels. The coast is also measured in strips of this height


class Box(NamedTuple):
    top_left: complex
    bottom_right: complex


class Label(NamedTuple):
    name: TextBlock
    note: TextBlock
    at: complex = 0j  # the middle of its edge that faces the atoll

    @property
    def height(self) -> float:
        return self.name.height + self.note.height

    @property
    def corners(self) -> Box:
        size = complex(max(self.name.width, self.note.width), self.height)
        corner = self.at - size.imag / 2 * 1j - (0 if self.at.real > 0 else size.real)
        return Box(corner, corner + size)


class Layout:
    """Its lists have an item for each seat, or for each island."""

    def __init__(self, scene: Scene, compact: bool) -> None:
        page = Canvas("light", compact)
        frame.heading(page, scene.title, scene.stage)
        scale = _scale(scene, compact)
        self.scene, self.scale = scene, scale
        room = page.width / 2 - scale.radius * 1.05 - scale.land * 0.94 - scale.digit * 1.3
        labels = [_label(seat, scale, room) for seat in scene.seats]
        land = scene._replace(stage="", islands=(), notes=(), borders=(), bombardments=())
        needs = tuple(max(scale.pitch, each.height) for each in labels)
        self.atoll = atoll = atoll_of(land, len(scene.islands), scale, needs)
        self.index = {seat.player: index for index, seat in enumerate(scene.seats)}
        self.badges = [self._badge(stretch) for stretch in atoll.stretches]
        self.labels = self._place(labels)

        reach = atoll.straight + scale.radius * 0.8
        count = len(scene.islands)
        self.islands = [reach * ((2 * number + 1) / count - 1) * 0.9j for number in range(count)]
        self.island_size = complex(scale.island, min(scale.island * (1 if compact else 0.88), reach / count * 0.8))
        coast = atoll.straight + scale.radius + scale.land + scale.name
        above = max([coast, *(each.height / 2 - each.at.imag for each in self.labels)])
        below = max([coast, *(each.height / 2 + each.at.imag for each in self.labels)])
        self.origin = complex(page.width / 2, page.bottom + above + _GAP)  # of the lagoon, on the page
        self.size = complex(page.width, round(self.origin.imag + below + 3 * _GAP))  # of the sea

    def island_outline(self, number: int, larger: float = 0) -> list[complex]:
        size = self.island_size + larger * (1 + 1j)
        rim = (rect(1 + 0.05 * sin(each / 90 * 5 * tau + number * 2), each / 90 * tau) for each in range(90))
        points = (self.islands[number] + complex(each.real * size.real, each.imag * size.imag) for each in rim)
        return [self.atoll.rough(point) for point in points]

    def home_of(self, player: int) -> int | None:
        """The number of the island that a player holds."""
        return next((number for number, each in enumerate(self.scene.islands) if each.player == player), None)

    def frontier(self, border: Border) -> float:
        """How far along a border lies. One that passes seats set aside lies half way between its two players."""
        first, second = (self.atoll.stretches[self.index[player]] for player in border.players)
        return first.end + ((second.start - first.end + 1) % self.atoll.length - 1) / 2

    def _badge(self, stretch: Stretch) -> complex:
        """Where the count stands: on the land if that is broad enough, and always clear of the scores."""
        _, coast = self.atoll.shores(stretch.middle, stretch.breadth)
        return self.atoll.at(stretch.middle, max(coast - self.scale.seat * 1.9, self.scale.seat + self.scale.digit + 1))

    def _place(self, labels: list[Label]) -> list[Label]:
        """Put each label off its own coast, in a column on its side of the atoll."""
        atoll, scale = self.atoll, self.scale
        for side in (1, -1):
            reach: dict[float, float] = defaultdict(float)  # of the land, from the centre line, in each strip
            wanted = {}
            for index, (stretch, badge) in enumerate(zip(atoll.stretches, self.badges, strict=True)):
                for point in (*atoll.outlines[index], *(badge + rect(scale.seat, each / 3) for each in range(19))):
                    reach[point.imag // _GAP] = max(reach[point.imag // _GAP], point.real * side)
                if (badge.real > 0) == (side > 0):
                    coast = max(atoll.shores(stretch.middle, stretch.breadth).sea, scale.seat * 2 + scale.digit)
                    out = (atoll.at(stretch.middle, 1) - atoll.at(stretch.middle)).imag
                    lift = out * abs(out) * (labels[index].height / 2 + scale.name * 0.7)
                    wanted[index] = atoll.at(stretch.middle, coast) + lift * 1j
            order = sorted(wanted, key=lambda index: self.badges[index].imag)
            levels = _spread([wanted[index].imag for index in order], [labels[index].height + _GAP for index in order])
            for index, y in zip(order, levels, strict=True):
                half = labels[index].height / 2 + _GAP
                strips = range(int((y - half) // _GAP), int((y + half) // _GAP) + 1)
                x = max(
                    0, wanted[index].real * side - labels[index].name.width / 2, *(reach[strip] for strip in strips)
                )
                labels[index] = labels[index]._replace(at=complex(side * (x + scale.digit * 0.8), y))
        return labels


# Every player's page asks for the same two layouts.
atoll_of = lru_cache(maxsize=2)(Atoll)  # no result moves a coast before its round closes
layout_of = lru_cache(maxsize=2)(Layout)


def _scale(scene: Scene, compact: bool) -> Scale:
    if compact:
        return COMPACT
    if scene.places > 64:
        return CROWDED
    longest = max((width(seat.name, FULL.least + 1, bold=True) for seat in scene.seats), default=0)
    return FULL if longest < 115 else LONG_NAMES


def _label(seat: Seat, scale: Scale, room: float) -> Label:
    was = "" if seat.was is None else f"was {seat.was:,}"
    note = fit(" · ".join(filter(None, (seat.note, was))), room, scale.note, lines=3)
    lines = 3 + 2 * seat.name.count(AND)
    return Label(
        fit_name(seat.name, room, scale.name, scale.least, lines, bold=scale != COMPACT and not seat.gone), note
    )


def _spread(wanted: list[float], heights: list[float]) -> list[float]:
    """Middles for a column of boxes that don't overlap, each as near as can be to where it is wanted."""
    down, up = list(wanted), list(wanted)
    for box in range(1, len(wanted)):
        down[box] = max(down[box], down[box - 1] + (heights[box] + heights[box - 1]) / 2)
        up[-box - 1] = min(up[-box - 1], up[-box] - (heights[-box] + heights[-box - 1]) / 2)
    return [(low + high) / 2 for low, high in zip(down, up, strict=True)]
