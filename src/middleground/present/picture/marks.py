"""The symbols of the ring: seats and set scores."""

from cmath import rect
from collections.abc import Collection
from functools import partial
from math import pi
from typing import get_args

from middleground.present.picture.canvas import Canvas
from middleground.present.picture.fitting import TextBlock
from middleground.present.picture.font import width
from middleground.present.picture.frame import KeyEntry
from middleground.present.picture.scene import Border, SeatState

_MEANINGS = {"holder": "holds the middle", "champion": "champion", "out": "out", "dropped": "dropped out"}


def seat(canvas: Canvas, at: complex, radius: float, state: SeatState, territories: int | None = None) -> None:
    """Draw a seat. Each state has a shape of its own, so that colour is never the only sign."""
    colours, weight = canvas.colours, 1.5 if radius < 12 else 2
    if state == "alive":
        canvas.disc(at, radius, colours.card, canvas.waters.quiet, weight / 2)
    elif state == "holder":
        canvas.hexagon(at, radius * 1.12, colours.tint(colours.brass, 0.3), colours.brass, weight)
    elif state == "champion":
        points = (at + rect(radius * (0.92 if each % 2 else 1.18), each * pi / 12) for each in range(24))
        canvas.polygon(points, colours.tint(colours.brass, 0.3), colours.brass, weight)
    elif state in ("out", "dropped"):
        canvas.disc(at, radius * 0.85, colours.card, colours.vermilion, weight * 0.75)
        arms = (0.3 + 0.3j, 0.3 - 0.3j) if state == "out" else (0.38,)
        canvas.lines([(at - arm * radius, at + arm * radius) for arm in arms], colours.vermilion, weight)
    if territories is not None and state in ("alive", "holder", "champion"):
        canvas.text(at, _figure(str(territories), radius), colours.ink, "middle")


def seat_key(canvas: Canvas, states: Collection[SeatState]) -> list[KeyEntry]:
    shown = [state for state in get_args(SeatState) if state in states and state in _MEANINGS]
    return [KeyEntry(partial(seat, canvas, radius=7.5, state=state), 16, _MEANINGS[state]) for state in shown]


def set_score(canvas: Canvas, at: complex, direction: complex, radius: float, border: Border) -> None:
    """Draw each player's figure on their own side, and fill the winner's. A forfeit or a void has a dashed box."""
    colours = canvas.colours
    sides = (at - direction * radius * 0.95, at + direction * radius * 0.95)
    if border.unplayed:
        corners = (complex(x * 2.1, y * 1.15) * radius for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
        canvas.polygon((at + each * direction for each in corners), colours.card, colours.vermilion, 1.2, "3 3")
    else:
        canvas.line(sides, canvas.waters.quiet, radius * 2 + 2)
        canvas.line(sides, colours.card, radius * 2)
    for index, (side, figure) in enumerate(zip(sides, border.figures, strict=True)):
        won = index == border.winner
        if won:
            canvas.disc(side, radius - 0.5, colours.ink)
        canvas.text(side, _figure(figure, radius, 1.55, won), colours.card if won else colours.ink, "middle")


def _figure(text: str, radius: float, size: float = 1.15, bold: bool = True) -> TextBlock:
    """A number or a letter, as large as fits in a disc. `size` is the largest, in radii."""
    return TextBlock((text,), round(radius * min(size, 1.7 / width(text, 1, bold)), 1), bold)
