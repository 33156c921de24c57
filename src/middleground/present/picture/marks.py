"""The counters on the table: seats, set scores and the hexagons in the middle."""

from cmath import rect
from collections.abc import Collection
from functools import partial
from math import pi, sqrt

from middleground.engine.model.progress import Score
from middleground.present.picture.canvas import THEMES, Canvas
from middleground.present.picture.fitting import Block, fit
from middleground.present.picture.font import width
from middleground.present.picture.frame import Entry
from middleground.present.picture.scale import Scale
from middleground.present.picture.scene import Look, Plaque

HEXAGON_HEIGHT = sqrt(3)  # in radii

_LOOKS: dict[Look, str] = {"holder": "holds the middle", "champion": "champion", "out": "out", "dropped": "dropped out"}


def seat(canvas: Canvas, at: complex, radius: float, look: Look, territories: int | None = None) -> None:
    """Each look has a shape of its own."""
    colours, weight = canvas.colours, 1.5 if radius < 12 else 2
    figure = colours.ink
    if look == "alive":
        canvas.disc(at, radius, colours.teal)
        figure = colours.card
    elif look == "holder":
        canvas.hexagon(at, radius * 1.12, colours.tint(colours.brass, 0.3), colours.brass, weight)
    elif look == "champion":
        points = (at + rect(radius * (0.92 if each % 2 else 1.18), each * pi / 12) for each in range(24))
        canvas.polygon(points, colours.tint(colours.brass, 0.3), colours.brass, weight)
    elif look == "entered":
        canvas.disc(at, radius * 0.7, colours.card, colours.teal, weight)
        return
    else:
        canvas.disc(at, radius * 0.85, colours.card, colours.vermilion, weight * 0.75)
        if look == "out":
            canvas.cross(at, radius * 0.3, colours.vermilion, weight)
        else:
            canvas.line((at - radius * 0.38, at + radius * 0.38), colours.vermilion, weight)
        return
    if territories is not None:
        canvas.text(at, _figure(territories, radius), figure, "middle")


def seat_key(canvas: Canvas, looks: Collection[Look]) -> list[Entry]:
    return [(partial(seat, canvas, radius=7.5, look=look), 16, text) for look, text in _LOOKS.items() if look in looks]


def set_score(canvas: Canvas, at: complex, way: complex, radius: float, score: Score) -> None:
    """Each player's wins on their own side of the border, and the winner's circled."""
    colours = canvas.colours
    sides = (at - way * radius * 0.95, at + way * radius * 0.95)
    edge = colours.tint(colours.teal, 0.6)
    canvas.line(sides, edge, radius * 2 + 2)
    canvas.line(sides, colours.card, radius * 2)
    for side, wins in zip(sides, score.wins, strict=True):
        won = score.decided and wins > min(score.wins)
        if won:
            canvas.disc(side, radius + 0.3, colours.tint(colours.teal, 0.24), colours.teal, radius / 7)
        canvas.text(side, _figure(wins, radius, 1.55, won), colours.ink if won else colours.muted, "middle")


def plaque(canvas: Canvas, at: complex, radius: float, scale: Scale, plaque: Plaque) -> None:
    colours = canvas.colours
    ink, small = colours.ink, colours.brass_text
    if plaque.look == "champion":
        ink = small = THEMES["dark"].paper
        canvas.hexagon(at, radius * 1.1, colours.card, colours.brass, scale.stroke / 2)
        canvas.hexagon(at, radius, THEMES["dark"].brass)
    elif plaque.look == "empty":
        canvas.hexagon(at, radius, colours.card, colours.brass, 1.5)
    else:
        canvas.hexagon(at, radius, colours.tint(colours.brass, 0.2), colours.brass, scale.stroke)
    if plaque.look != "champion" and not canvas.compact:
        canvas.hexagon(at, radius - 6, "none", colours.tint(colours.brass, 0.55))
    size: float = round(scale.name * (1.5 if plaque.look == "champion" else 1.1))
    lines = 2 if canvas.compact else 3
    text = fit(plaque.text, radius * (1.62 if canvas.compact else 1.42), size, scale.least - 0.5, 1, bold=True)
    if text.lines != (plaque.text,):
        size = round(min(size, radius * 0.28), 1)
        text = fit(plaque.text, radius * (1.5 if canvas.compact else 1.32), size, scale.least - 0.5, lines, bold=True)
    caption = fit(plaque.caption, radius * 1.35, scale.note * radius / scale.plaque, scale.note - 2)
    foot = fit(plaque.foot, radius * 1.1, scale.note, scale.note - 2)
    step = (text.height / 2 + caption.size * (0.6 if canvas.compact else 0.8)) * 1j
    at += 0 if plaque.foot else scale.note * 0.5j
    canvas.text(at - step, caption, small, "middle")
    canvas.text(at, text, ink, "middle")
    canvas.text(at + step, foot, small, "middle")


def _figure(number: int, radius: float, size: float = 1.15, bold: bool = True) -> Block:
    """As large as fits in a disc; `size` is in radii."""
    text = str(number)
    return Block((text,), round(radius * min(size, 1.7 / width(text, 1, bold)), 1), bold)
