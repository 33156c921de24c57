"""The line that the seats stand on.

It is a circle while they fit, then an upright ellipse, and then grows straight sides. So its width never changes, names
always have the same room beside it, and a picture's area grows only in step with the number of players.
"""

from bisect import bisect_right
from itertools import accumulate, pairwise
from math import cos, hypot, pi, sin, sqrt

from middleground.present.picture.canvas import Canvas

_STEPS = 24  # to a quarter of the ellipse
_TALLEST = 1.7  # ellipse, as its height over its width


class Track:
    """The ring's line, centred on 0. `across` and `down` are half its width and height."""

    def __init__(self, across: float, least_down: float, least_length: float) -> None:
        self.across = across
        # The first term solves a close estimate of an ellipse's length for its height.
        wanted = max(sqrt(max(0, 2 * (least_length / (2 * pi)) ** 2 - across**2)), least_down)
        self._cap = min(wanted, across * _TALLEST)
        curve = [self._on_cap(step / _STEPS) for step in range(_STEPS + 1)]
        self._lengths = [0, *accumulate(abs(b - a) for a, b in pairwise(curve))]
        self._side = max(0, least_down - self._cap, least_length / 4 - self._lengths[-1])
        self.down = self._cap + self._side

    def at(self, turn: float) -> tuple[complex, complex]:
        """The point that is `turn` of the way round, clockwise from the top, and the direction out of the ring."""
        quarter, part = divmod(turn % 1 * 4, 1)
        along = (1 - part if quarter % 2 else part) * (self._lengths[-1] + self._side)
        if along >= self._lengths[-1]:
            point, out = complex(self.across, along - self._lengths[-1] - self._side), 1 + 0j
        else:
            step = bisect_right(self._lengths, along) - 1
            low, high = self._lengths[step : step + 2]
            point = self._on_cap((step + (along - low) / (high - low)) / _STEPS)
            out = complex(point.real / self.across**2, point.imag / self._cap**2)
            point, out = point - self._side * 1j, out / abs(out)
        x, y = (1 if quarter in (0, 1) else -1), (-1 if quarter in (1, 2) else 1)
        return complex(point.real * x, point.imag * y), complex(out.real * x, out.imag * y)

    def reach(self, y: float, beyond: float) -> float:
        """How far from the centre line the track is at this height, were it `beyond` larger all round."""
        rise = max(0, abs(y) - self._side) / (self._cap + beyond)
        return (self.across + beyond) * sqrt(max(0, 1 - rise**2))

    def depth(self, point: complex) -> float:
        """About how far inside the track a point is."""
        x, y = point.real / self.across, max(0, abs(point.imag) - self._side) / self._cap
        size = hypot(x, y)
        return (1 - size) * size / hypot(x / self.across, y / self._cap) if size else self.across

    def outline(self, canvas: Canvas) -> str:
        across = self.across
        arc = f"a{across:.1f} {self._cap:.1f} 0 0 1"
        start = canvas.xy(complex(-across, -self._side))
        return f"M{start}{arc} {2 * across:.1f} 0v{2 * self._side:.1f}{arc} {-2 * across:.1f} 0z"

    def _on_cap(self, part: float) -> complex:
        return complex(self.across * sin(part * pi / 2), -self._cap * cos(part * pi / 2))
