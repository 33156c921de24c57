"""What crosses the lagoon: bombardments, and the sea lanes by which a landless holder reaches their borders."""

from cmath import rect
from math import pi

from middleground.present.picture.canvas import Canvas
from middleground.present.picture.layout import Layout
from middleground.present.report.matches import Shot

_MOST_LINES = 4  # more would be a tangle: the marks and the notes tell of them
_DASHES: dict[Shot, str] = {"aimed": "7 6", "hit": "", "miss": "0.1 5", "void": "0.1 5"}


def draw_crossings(canvas: Canvas, layout: Layout) -> None:
    scene, atoll, size = layout.scene, layout.atoll, layout.scale.digit
    for stretch in atoll.stretches:
        home = layout.home_of(stretch.seat.player)
        if home is not None and not stretch.breadth and not stretch.seat.aside and len(scene.islands) <= _MOST_LINES:
            for along in (stretch.start, stretch.end):
                lane = _route(layout, layout.islands[home], atoll.at(along))
                canvas.line(lane, canvas.waters.quiet, size / 7, "3 3")
    for shot in scene.bombardments:
        outcomes = list(dict.fromkeys(each.outcome for each in scene.bombardments if each.target == shot.target))
        aside = (outcomes.index(shot.outcome) - (len(outcomes) - 1) / 2) * size * 2.8
        end = _off_shore(layout, shot.target, aside, size * 0.9)
        if len(scene.bombardments) <= _MOST_LINES:
            home = layout.home_of(shot.holder)
            start = _off_shore(layout, shot.holder, size * 2, 0) if home is None else layout.islands[home]
            canvas.line(_route(layout, start, end), canvas.colours.vermilion, size / 3.6, _DASHES[shot.outcome])
            canvas.disc(start, size * 0.45, canvas.colours.vermilion)
        mark(canvas, end, size * 1.1, shot.outcome)


def mark(canvas: Canvas, at: complex, radius: float, outcome: Shot) -> None:
    """Sights for a target, a burst for a hit, ripples for a miss, and a barred ring for a void."""
    red, card, weight = canvas.colours.vermilion, canvas.colours.card, radius / 5.5
    if outcome == "hit":
        burst = (at + rect(radius * (0.7 if each % 2 else 1.45), each * pi / 9) for each in range(18))
        canvas.polygon(burst, red, card, weight / 2)
        canvas.disc(at, radius * 0.35, "#ffd95e")
        return
    canvas.disc(at, radius * 0.9, card, red, weight)
    if outcome == "aimed":
        canvas.lines([(at + arm * radius * 0.4, at + arm * radius * 1.3) for arm in (1, 1j, -1, -1j)], red, weight)
    elif outcome == "miss":
        canvas.disc(at, radius * 0.4, card, red, weight * 0.7)
    else:
        canvas.line((at - radius * (0.6 - 0.6j), at + radius * (0.6 - 0.6j)), red, weight)


def _off_shore(layout: Layout, player: int, aside: float, out: float) -> complex:
    """A point in the lagoon, `out` from the middle of a player's shore."""
    stretch = layout.atoll.stretches[layout.index[player]]
    shore, _ = layout.atoll.shores(stretch.middle, stretch.breadth)
    return layout.atoll.at(stretch.middle + aside, min(shore, -layout.scale.digit) - out)


def _route(layout: Layout, start: complex, end: complex) -> list[complex]:
    """The gentlest curve that keeps to the lagoon and off other players' islands, as far as one can."""
    size, lagoon = layout.island_size + 6 + 6j, layout.scale.radius * 0.85

    def aground(point: complex) -> int:
        beyond = complex(point.real, max(0, abs(point.imag) - layout.atoll.straight))
        gaps = (point - each for each in layout.islands if each != start)
        return (abs(beyond) > lagoon) + 3 * any(abs(complex(g.real / size.real, g.imag / size.imag)) < 1 for g in gaps)

    sideways = 1j * (end - start) * lagoon / max(abs(end - start), lagoon)
    shares = [each / 40 for each in range(41)]
    curves = []
    for bend in (0.1, -0.1, 0.25, -0.25, 0.4, -0.4, 0.55, -0.55, 0.7, -0.7, 0.85, -0.85):
        curves.append([start + (end - start) * each + sideways * bend * 4 * each * (1 - each) for each in shares])
    return min(curves, key=lambda curve: sum(map(aground, curve)))
