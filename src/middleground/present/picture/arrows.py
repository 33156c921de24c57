"""Bombardments: arrows that find their way round the middle and round each other."""

from cmath import rect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import inf
from operator import itemgetter

from middleground.engine.model.player import PlayerId
from middleground.present.picture.canvas import Canvas
from middleground.present.picture.fitting import TextBlock
from middleground.present.picture.labels import PlacedSeat
from middleground.present.picture.scale import Scale
from middleground.present.picture.scene import Bombardment, Outcome
from middleground.present.picture.track import Track

MOST_ARROWS = 4  # more would be a tangle, so then only their heads are drawn

Curve = tuple[complex, complex, complex, complex]  # a cubic Bézier
Obstacle = tuple[complex, float]  # centre and radius

_ANGLES = (-0.85, -0.42, 0, 0.42, 0.85)  # from straight inwards, in radians
_PULLS = (0.16, 0.3, 0.5)  # how far a curve keeps its first direction, as a part of its span
_FAN = {"hit": 0, "miss": 0.45, "void": 0.9, "named": -0.45}
_LEAST_FOR_WORD = 110  # a word would hide most of a shorter arrow
_WORDS = {"hit": "HIT", "miss": "MISS", "void": "VOID", "named": "TARGET"}


@dataclass(frozen=True)
class Arrows:
    canvas: Canvas
    track: Track
    scale: Scale
    hexagons: Sequence[Obstacle]

    def draw(self, bombardments: Sequence[Bombardment], seats: Mapping[PlayerId, PlacedSeat]) -> None:
        canvas, scale = self.canvas, self.scale
        if len(bombardments) > MOST_ARROWS:
            for target, outcome in dict.fromkeys((each.target, each.outcome) for each in bombardments):
                direction = -seats[target].out * rect(1, _FAN[outcome])
                tip = seats[target].at + direction * (scale.seat + 3)
                arrow(canvas, [tip + direction * scale.across * 0.3, tip], outcome, scale.stroke)
            return
        routes: list[list[complex]] = []
        for each in bombardments:
            routes.append(self._route(seats[each.holder], seats[each.target], routes))
            arrow(canvas, routes[-1], each.outcome, scale.stroke)
        if not canvas.compact:
            words: list[Obstacle] = []
            for bombardment, route in zip(bombardments, routes, strict=True):
                others = [(point, 0.0) for each in routes if each is not route for point in _thinned(each, 20)]
                words += self._draw_word(bombardment.outcome, route, others + words)

    def _route(self, start: PlacedSeat, end: PlacedSeat, others: Sequence[list[complex]]) -> list[complex]:
        """Of some curves that leave and arrive inside the ring, the one that is short and keeps clear of everything."""
        track, scale = self.track, self.scale
        span = abs(end.at - start.at) + scale.seat * 4
        leave = [-start.out * rect(1, angle) for angle in _ANGLES]
        arrive = [-end.out * rect(1, angle) for angle in _ANGLES]
        room, margin = scale.seat * 0.9, track.across * 0.3
        taken = [point for route in others for point in _thinned(route, 12)]
        tips = [point for route in others for point in (route[0], route[-1])]

        def crowding(placed: PlacedSeat, direction: complex) -> float:
            tip = placed.at + direction * (scale.seat + 3)
            return sum(max(0, 1 - abs(tip - other) / scale.seat) for other in tips) * span * 3

        def bend(first: complex, second: complex) -> float:
            # An arc leaves and arrives at the same angle to its chord, and looks better than an S.
            chord = (end.at - start.at) / abs(end.at - start.at)
            return abs(first / chord - (-second / chord).conjugate()) * span * 0.1

        candidates = []
        for first, second in product(leave, arrive):
            fixed = crowding(start, first) + crowding(end, second) + bend(first, second)
            for pull in _PULLS:
                curve = (start.at, start.at + first * pull * span, end.at + second * pull * span, end.at)
                points = _points(curve, 12)
                candidates.append((fixed + sum(abs(b - a) for a, b in pairwise(points)), curve, points))

        least, best = inf, candidates[0][1]
        for cost, curve, points in sorted(candidates, key=itemgetter(0)):
            for point in points[1:-1]:
                if cost >= least:
                    break
                from_ends = min(abs(point - start.at), abs(point - end.at))
                cost += max(0, min(from_ends * 0.75, margin) - track.depth(point)) ** 2 * 8 / scale.seat
                overlap = sum(max(0, radius + room - abs(point - at)) ** 2 for at, radius in self.hexagons)
                cost += overlap * 16 / scale.seat
                if taken:
                    cost += max(0, room * 2 - min([abs(point - at) for at in taken])) * 3
            if cost < least:
                least, best = cost, curve
        return [at for at in _points(best, 64) if min(abs(at - start.at), abs(at - end.at)) > scale.seat + 4]

    def _draw_word(self, outcome: Outcome, route: list[complex], obstacles: Sequence[Obstacle]) -> list[Obstacle]:
        """Write HIT, MISS or TARGET on an arrow's clearest stretch, if any is clear enough. Gives the space taken."""
        canvas, block = self.canvas, TextBlock((_WORDS[outcome],), 11, bold=True)
        half, middle = block.width / 2, route[len(route) // 2]
        around = [*self.hexagons, *obstacles, (route[0], 0), (route[-1], 10)]

        def clearance(point: complex) -> float:
            ends = (point - half + 3, point, point + half - 3)
            from_track = min(map(self.track.depth, ends)) - 16
            return min(from_track, *(abs(end - at) - radius for end in ends for at, radius in around))

        at = max(_thinned(route, 12), key=lambda point: min(clearance(point), 20) - abs(point - middle) / 200)
        if clearance(at) < 9 or abs(route[-1] - route[0]) < _LEAST_FOR_WORD:
            return []
        colours, ends = canvas.colours, (at - half + 2, at + half - 2)
        canvas.line(ends, colours.vermilion, 19)
        if outcome != "hit":
            canvas.line(ends, colours.card, 16)
        canvas.text(at, block, colours.card if outcome == "hit" else colours.vermilion, "middle")
        return [(point, 11) for point in (*ends, at)]


def arrow(canvas: Canvas, points: Sequence[complex], outcome: Outcome, weight: float) -> None:
    """Draw a hit solid, a named target dashed with a hollow head, a miss dotted to a cross, a void to a dot."""
    colour, tip, head = canvas.colours.vermilion, points[-1], weight * 3.4 + 3
    body = [point for point in points if abs(point - tip) > head] or [points[0]]
    direction = (tip - body[-1]) / abs(tip - body[-1])
    neck = tip - direction * head
    dash = {"hit": "", "named": f"{weight * 2.4:g} {weight * 2.2:g}"}.get(outcome, f"0.1 {weight * 2:g}")
    canvas.line([*body, neck], colour, weight, dash)
    canvas.disc(points[0], weight * 1.2, colour)
    if outcome == "void":
        canvas.disc(tip - direction * head * 0.4, head * 0.3, colour)
    elif outcome == "miss":
        canvas.cross(tip - direction * head * 0.4, head * 0.32, colour, weight * 0.8)
    else:
        wing = direction * head * 0.45j
        fill = colour if outcome == "hit" else canvas.colours.card
        canvas.polygon((tip, neck + wing, neck - wing), fill, colour, weight * 0.6)


def _points(curve: Curve, steps: int) -> list[complex]:
    a, b, c, d = curve
    first, second, third = 3 * (b - a), 3 * (a - 2 * b + c), d - a + 3 * (b - c)
    return [a + u * (first + u * (second + u * third)) for u in (step / steps for step in range(steps + 1))]


def _thinned(points: list[complex], count: int) -> list[complex]:
    return [points[round(each * (len(points) - 1) / count)] for each in range(count + 1)]
