"""Bombardments: arrows that find their way round the middle and round each other."""

from cmath import rect
from collections.abc import Mapping, Sequence

from middleground.engine.player import PlayerId
from middleground.formats.picture.canvas import Canvas
from middleground.formats.picture.fitting import Block
from middleground.formats.picture.labels import Spot
from middleground.formats.picture.scale import Scale
from middleground.formats.picture.scene import Fate, Shot
from middleground.formats.picture.track import Track

MOST_ARROWS = 4  # more would be a tangle, so then only their heads are drawn

Curve = tuple[complex, complex, complex, complex]  # a cubic Bézier
Obstacle = tuple[complex, float]  # centre and radius

_BULGES = (
    0,
    0.2,
    -0.2,
    0.35,
    -0.35,
    0.5,
    -0.5,
    0.7,
    -0.7,
    0.9,
    -0.9,
    1.1,
    -1.1,
    1.4,
    -1.4,
)  # in half-widths of the ring
_SHOULDERS = (0.3, 0.05, -0.35)
_FAN = {"hit": 0, "miss": 0.6, "named": -0.6}
_WORDS = {"hit": "HIT", "miss": "MISS", "named": "TARGET"}


def draw_shots(
    canvas: Canvas,
    shots: Sequence[Shot],
    spots: Mapping[PlayerId, Spot],
    track: Track,
    scale: Scale,
    plaques: Sequence[Obstacle],
) -> None:
    if len(shots) > MOST_ARROWS:
        for target, fate in dict.fromkeys((shot.target, shot.fate) for shot in shots):
            way = -spots[target].out * rect(1, _FAN[fate])
            tip = spots[target].at + way * (scale.seat + 3)
            arrow(canvas, [tip + way * scale.across * 0.3, tip], fate, scale.stroke)
        return
    routes: list[list[complex]] = []
    for shot in shots:
        taken = [(point, scale.stroke * 2) for route in routes for point in _thinned(route, 10)]
        routes.append(_route(spots[shot.holder].at, spots[shot.target].at, track, scale, [*plaques, *taken]))
    for shot, route in zip(shots, routes, strict=True):
        arrow(canvas, route, shot.fate, scale.stroke)
    if not canvas.compact:
        words: list[Obstacle] = []
        for shot, route in zip(shots, routes, strict=True):
            others = [(point, 0.0) for each in routes if each is not route for point in _thinned(each, 20)]
            _word(canvas, shot.fate, route, track, [*plaques, *others], words)


def arrow(canvas: Canvas, points: Sequence[complex], fate: Fate, weight: float) -> None:
    """A hit is solid with a full head, a named target dashed with a hollow one, and a miss dotted up to a cross."""
    colour, tip, head = canvas.colours.vermilion, points[-1], weight * 3.4 + 3
    body = [point for point in points if abs(point - tip) > head] or [points[0]]
    way = (tip - body[-1]) / abs(tip - body[-1])
    neck = tip - way * head
    dash = {"hit": "", "named": f"{weight * 2.4:g} {weight * 2.2:g}", "miss": f"0.1 {weight * 2:g}"}[fate]
    canvas.line([*body, neck], colour, weight, dash)
    canvas.disc(points[0], weight * 1.2, colour)
    if fate == "miss":
        canvas.cross(tip - way * head * 0.4, head * 0.32, colour, weight * 0.8)
    else:
        wing = way * head * 0.45j
        fill = colour if fate == "hit" else canvas.colours.card
        canvas.polygon((tip, neck + wing, neck - wing), fill, colour, weight * 0.6)


def _route(start: complex, end: complex, track: Track, scale: Scale, obstacles: Sequence[Obstacle]) -> list[complex]:
    """Of a few dozen curves, the one that is short and keeps clear of the track and the obstacles."""
    chord = end - start
    sideways = chord / abs(chord) * scale.across * 1j
    room = scale.seat * 0.9

    def cost(curve: Curve) -> float:
        points = _points(curve, 12)
        total = sum(map(abs, map(complex.__sub__, points, points[1:])))
        for point in points[1:-1]:
            ends = min(abs(point - start), abs(point - end))
            total += 8 * max(0, min(ends * 0.75, scale.seat * 2) - track.depth(point))
            for centre, radius in obstacles:
                if (lack := radius + room - abs(point - centre)) > 0:
                    total += lack * (4 + lack * radius / scale.plaque)
        return total

    curves = (
        (start, start + chord * shoulder + sideways * bulge, end - chord * shoulder + sideways * bulge, end)
        for bulge in _BULGES
        for shoulder in _SHOULDERS
    )
    points = _points(min(curves, key=cost), 64)
    return [point for point in points if min(abs(point - start), abs(point - end)) > scale.seat + 3]


def _word(
    canvas: Canvas, fate: Fate, route: list[complex], track: Track, obstacles: Sequence[Obstacle], words: list[Obstacle]
) -> None:
    """On the clearest stretch of the arrow, if any is clear enough. The key and the notes say the same."""
    block = Block((_WORDS[fate],), 11, bold=True)
    half, middle = block.width / 2, route[len(route) // 2]
    around = [*obstacles, *words, (route[0], 0), (route[-1], 10)]

    def clearance(point: complex) -> float:
        ends = (point - half + 3, point, point + half - 3)
        return min(min(track.depth(end) - 16, *(abs(end - at) - radius for at, radius in around)) for end in ends)

    at = max(_thinned(route, 12), key=lambda point: min(clearance(point), 20) - abs(point - middle) / 200)
    if clearance(at) < 9:
        return
    colours, ends = canvas.colours, (at - half + 2, at + half - 2)
    canvas.line(ends, colours.vermilion, 19)
    if fate != "hit":
        canvas.line(ends, colours.card, 16)
    canvas.text(at, block, colours.card if fate == "hit" else colours.vermilion, "middle")
    words += [(point, 11) for point in (*ends, at)]


def _points(curve: Curve, steps: int) -> list[complex]:
    a, b, c, d = curve
    first, second, third = 3 * (b - a), 3 * (a - 2 * b + c), d - a + 3 * (b - c)
    return [a + u * (first + u * (second + u * third)) for u in (step / steps for step in range(steps + 1))]


def _thinned(points: list[complex], count: int) -> list[complex]:
    return [points[round(each * (len(points) - 1) / count)] for each in range(count + 1)]
