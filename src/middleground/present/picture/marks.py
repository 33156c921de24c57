"""The symbols of the ring: seats, set scores and the hexagons in the middle."""

from cmath import rect
from collections.abc import Collection
from functools import partial
from math import pi, sqrt
from typing import get_args

from middleground.present.picture.canvas import THEMES, Canvas
from middleground.present.picture.fitting import TextBlock, fit, fit_name
from middleground.present.picture.font import width
from middleground.present.picture.frame import KeyEntry
from middleground.present.picture.scale import Scale
from middleground.present.picture.scene import Border, Hexagon, SeatState

HEXAGON_HEIGHT = sqrt(3)  # in radii

_MEANINGS = {"holder": "holds the middle", "champion": "champion", "out": "out", "dropped": "dropped out"}


def seat(canvas: Canvas, at: complex, radius: float, state: SeatState, territories: int | None = None) -> None:
    """Draw a seat. Each state has a shape of its own, so that colour is never the only sign."""
    colours, weight = canvas.colours, 1.5 if radius < 12 else 2
    figure = colours.ink
    if state == "alive":
        canvas.disc(at, radius, colours.teal)
        figure = colours.card
    elif state == "holder":
        canvas.hexagon(at, radius * 1.12, colours.tint(colours.brass, 0.3), colours.brass, weight)
    elif state == "champion":
        points = (at + rect(radius * (0.92 if each % 2 else 1.18), each * pi / 12) for each in range(24))
        canvas.polygon(points, colours.tint(colours.brass, 0.3), colours.brass, weight)
    elif state == "entered":
        canvas.disc(at, radius * 0.7, colours.card, colours.teal, weight)
        return
    else:
        canvas.disc(at, radius * 0.85, colours.card, colours.vermilion, weight * 0.75)
        if state == "out":
            canvas.cross(at, radius * 0.3, colours.vermilion, weight)
        else:
            canvas.line((at - radius * 0.38, at + radius * 0.38), colours.vermilion, weight)
        return
    if territories is not None:
        canvas.text(at, _figure(str(territories), radius), figure, "middle")


def seat_key(canvas: Canvas, states: Collection[SeatState]) -> list[KeyEntry]:
    shown = [state for state in get_args(SeatState) if state in states and state in _MEANINGS]
    return [(partial(seat, canvas, radius=7.5, state=state), 16, _MEANINGS[state]) for state in shown]


def set_score(canvas: Canvas, at: complex, direction: complex, radius: float, border: Border) -> None:
    """Draw each player's figure on their own side, and circle the winner's. A forfeit or a void has a dashed box."""
    colours = canvas.colours
    sides = (at - direction * radius * 0.95, at + direction * radius * 0.95)
    if border.unplayed:
        corners = (complex(x * 2.1, y * 1.15) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
        outline = " ".join(canvas.xy(at + corner * direction * radius) for corner in corners)
        canvas.path(f"M{outline}z", colours.card, colours.vermilion, 1.2, "3 3")
    else:
        canvas.line(sides, colours.tint(colours.teal, 0.6), radius * 2 + 2)
        canvas.line(sides, colours.card, radius * 2)
    for index, (side, figure) in enumerate(zip(sides, border.figures, strict=True)):
        won = index == border.winner
        if won:
            canvas.disc(side, radius + 0.3, colours.tint(colours.teal, 0.24), colours.teal, radius / 7)
        canvas.text(side, _figure(figure, radius, 1.55, won), colours.ink if won else colours.muted, "middle")


def middle_hexagon(canvas: Canvas, at: complex, radius: float, scale: Scale, hexagon: Hexagon) -> None:
    colours = canvas.colours
    ink, small = colours.ink, colours.brass_text
    if hexagon.state == "champion":
        ink = small = THEMES["dark"].paper
        canvas.hexagon(at, radius * 1.1, colours.card, colours.brass, scale.stroke / 2)
        canvas.hexagon(at, radius, THEMES["dark"].brass)
    elif hexagon.state == "empty":
        canvas.hexagon(at, radius, colours.card, colours.brass, 1.5)
    else:
        canvas.hexagon(at, radius, colours.tint(colours.brass, 0.2), colours.brass, scale.stroke)
    if hexagon.state != "champion" and not canvas.compact:
        canvas.hexagon(at, radius - 6, "none", colours.tint(colours.brass, 0.55))
    size: float = round(scale.name * (1.5 if hexagon.state == "champion" else 1.1))
    lines = 2 if canvas.compact else 3
    text = fit(hexagon.text, radius * (1.62 if canvas.compact else 1.42), size, scale.least - 0.5, 1, bold=True)
    if text.lines != (hexagon.text,):
        size = round(min(size, radius * 0.28), 1)
        room = radius * (1.5 if canvas.compact else 1.32)
        text = fit_name(hexagon.text, room, size, min(scale.least, 11.5), lines, bold=True)
    caption = fit(hexagon.caption, radius * 1.35, scale.note * radius / scale.hexagon, scale.note - 2)
    foot = fit(hexagon.foot, radius * 1.1, scale.note, scale.note - 2)
    step = (text.height / 2 + caption.size * (0.6 if canvas.compact else 0.8)) * 1j
    if not hexagon.foot:
        at += scale.note * 0.5j
    canvas.text(at - step, caption, small, "middle")
    canvas.text(at, text, ink, "middle")
    canvas.text(at + step, foot, small, "middle")


def _figure(text: str, radius: float, size: float = 1.15, bold: bool = True) -> TextBlock:
    """A number or a letter, as large as fits in a disc. `size` is the largest, in radii."""
    return TextBlock((text,), round(radius * min(size, 1.7 / width(text, 1, bold)), 1), bold)
