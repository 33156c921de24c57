"""The sea, the shallows, the land and the islands."""

from middleground.present.picture.atoll import Atoll
from middleground.present.picture.canvas import Canvas
from middleground.present.picture.fitting import fit, fit_name
from middleground.present.picture.layout import Layout
from middleground.present.picture.palette import SAND, ink_on, land_colour

_MOST_REGIONS = 40  # in one stretch: nobody counts more
_TEXTURES = ("", "0.1 5", "4 5")  # dashes, to tell apart neighbours of one colour


def draw_water(canvas: Canvas, layout: Layout) -> None:
    """The shallows are the land that has sunk. They are paler where it sank last."""
    atoll, scale, waters = layout.atoll, layout.scale, canvas.waters
    canvas.polygon(atoll.band(0, atoll.length, scale.land, scale.land / 8), waters.shallows[0])
    for colour, share in zip(waters.shallows[1:], (1, 0.74, 0.5), strict=True):
        if share == 1 or scale.land * share > atoll.breadth:
            canvas.polygon(atoll.band(0, atoll.length, scale.land * share), colour)
    for number in range(len(layout.islands)):
        canvas.polygon(layout.island_outline(number, scale.land / 12), waters.shallows[0])


def draw_land(canvas: Canvas, layout: Layout) -> None:
    atoll, waters = layout.atoll, canvas.waters
    weight = 1.4 if layout.scale.land > 70 else 1  # a hairline is much quicker to draw
    colours = [colour_of(layout, seat.player) for seat in layout.scene.seats]
    textures: dict[int, str] = {}
    for index, (stretch, outline) in enumerate(zip(atoll.stretches, layout.atoll.outlines, strict=True)):
        colour = colours[index]
        if not stretch.breadth:
            if not stretch.seat.gone and not stretch.seat.aside:  # a reef, from which a landless holder fights
                canvas.polygon(outline, canvas.colours.tint(colour, 0.45), waters.quiet, weight, "3 3")
            continue
        canvas.polygon(outline, colour, waters.coast, weight)
        lines = _dividers(atoll, index, stretch.start + 0j, stretch.end + 1j, stretch.seat.territories)
        canvas.lines(lines, canvas.colours.tint(ink_on(colour), 0.55, colour), weight * 0.7)
        twins = [each for each in (index - 1, (index + 1) % len(colours)) if colours[each] == colour != SAND]
        textures[index] = next(each for each in _TEXTURES if each not in map(textures.get, twins))
        if textures[index]:
            rows = (1j * row / 6 for row in range(1, 6))
            lines = [atoll.land_line(index, stretch.start + 2 + row, stretch.end - 2 + row) for row in rows]
            canvas.lines(lines, ink_on(colour), weight * 1.3, textures[index])


def _dividers(atoll: Atoll, index: int, low: complex, high: complex, regions: int) -> list[list[complex]]:
    """The lines that cut the land between two corners into equal regions, always across its longer side."""
    if not 1 < regions <= _MOST_REGIONS:
        return []
    first = regions // 2
    cut = low + (high - low) * first / regions
    if (high - low).real * 1.3 > (high - low).imag * atoll.stretches[index].breadth:
        start, end = complex(cut.real, low.imag), complex(cut.real, high.imag)
    else:
        start, end = complex(low.real, cut.imag), complex(high.real, cut.imag)
    halves = _dividers(atoll, index, low, end, first) + _dividers(atoll, index, start, high, regions - first)
    return [atoll.land_line(index, start, end), *halves]


def draw_islands(canvas: Canvas, layout: Layout) -> None:
    scale, room = layout.scale, layout.island_size.real * 1.6
    for number, (at, island) in enumerate(zip(layout.islands, layout.scene.islands, strict=True)):
        colour = SAND if island.player is None else colour_of(layout, island.player)
        canvas.polygon(layout.island_outline(number), colour, canvas.waters.coast)
        name = fit_name(island.text, room, scale.name * (1 if canvas.compact else 1.2), scale.least, lines=2, bold=True)
        step = (name.height / 2 + scale.note * 0.65) * 1j
        canvas.text(at - step, fit(island.caption, room, scale.note), ink_on(colour), "middle")
        canvas.text(at, name, ink_on(colour), "middle")
        canvas.text(at + step, fit(island.foot, room, scale.note), ink_on(colour), "middle")


def colour_of(layout: Layout, player: int) -> str:
    seat = layout.scene.seats[layout.index[player]]
    return SAND if seat.state == "entered" else land_colour(seat.place, layout.scene.places)
