"""Colours and shapes, written as SVG that a strict content security policy lets through.

A point is a complex number, x + yj, with y growing downwards.
"""

import re
from cmath import rect
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from math import ceil, pi
from typing import Literal

from middleground.engine.errors import BadInput
from middleground.engine.text import quoted
from middleground.present.picture.fitting import LEADING, TextBlock
from middleground.present.picture.font import FALLBACKS, FAMILY
from middleground.present.picture.palette import WATERS

Theme = Literal["light", "dark"]
Anchor = Literal["start", "middle", "end"]

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_HALF_CAPITAL = 0.35  # of the size: from the middle of a digit down to its baseline


@dataclass(frozen=True, slots=True)
class Colours:
    paper: str
    card: str
    ink: str
    muted: str
    teal: str
    brass: str
    vermilion: str

    def tint(self, colour: str, strength: float, ground: str = "") -> str:
        """`colour` thinned with the background, or with another ground."""
        pairs = zip(bytes.fromhex((ground or self.card)[1:]), bytes.fromhex(colour[1:]), strict=True)
        return "#" + bytes(round(under + (over - under) * strength) for under, over in pairs).hex()


THEMES = {
    "light": Colours("#f6f1e7", "#fffdf8", "#1f2a33", "#5b6670", "#17606b", "#b8811a", "#b8372b"),
    "dark": Colours("#12181d", "#1b232a", "#ece6d9", "#9aa7b1", "#5fb8c4", "#e2b04a", "#f0806f"),
}


class Canvas:
    """An SVG picture, drawn from the top down. `bottom` is how far it has got; points are from `origin`."""

    def __init__(self, theme: Theme, compact: bool) -> None:
        if theme not in THEMES:
            raise BadInput(f"There is no theme {quoted(theme)}. Choose light or dark.")
        self.colours = THEMES[theme]
        self.waters = WATERS[theme]
        self.compact = compact
        self.width = 343 if compact else 800
        self.margin = 8 if compact else 24
        self.origin = 0j
        self.bottom = 0.0
        self._parts: list[str] = []

    def xy(self, point: complex) -> str:
        point += self.origin
        return f"{point.real:.1f} {point.imag:.1f}"

    def path(self, d: str, fill: str = "none", stroke: str = "", weight: float = 1, dash: str = "") -> None:
        outline = f' stroke="{stroke}" stroke-width="{weight:.3g}"' if stroke else ""
        dashes = f' stroke-dasharray="{dash}"' if dash else ""
        self._parts.append(f'<path d="{d}" fill="{fill}"{outline}{dashes}/>')

    def line(self, points: Iterable[complex], stroke: str, weight: float = 1, dash: str = "") -> None:
        self.lines([points], stroke, weight, dash)

    def lines(self, lines: Iterable[Iterable[complex]], stroke: str, weight: float = 1, dash: str = "") -> None:
        self.path("".join(f"M{' '.join(map(self.xy, line))}" for line in lines), "none", stroke, weight, dash)

    def polygon(self, rim: Iterable[complex], fill: str, stroke: str = "", weight: float = 1, dash: str = "") -> None:
        self.path(f"M{' '.join(map(self.xy, rim))}z", fill, stroke, weight, dash)

    def hexagon(self, at: complex, radius: float, fill: str, stroke: str = "", weight: float = 1) -> None:
        self.polygon((at + rect(radius, corner * pi / 3) for corner in range(6)), fill, stroke, weight)

    def disc(self, at: complex, radius: float, fill: str, stroke: str = "", weight: float = 1, dash: str = "") -> None:
        half = f"a{radius:g} {radius:g} 0 0 0"
        d = f"M{self.xy(at - radius)}{half} {2 * radius:g} 0{half} {-2 * radius:g} 0z"
        self.path(d, fill, stroke, weight, dash)

    def box(self, corner: complex, width: float, height: float, fill: str) -> None:
        self.path(f"M{self.xy(corner)}h{width:.1f}v{height:.1f}h{-width:.1f}z", fill)

    def text(self, at: complex, block: TextBlock, fill: str, anchor: Anchor = "start") -> None:
        """Write a block of text, with its middle level with `at`."""
        at += self.origin
        y = at.imag - block.height / 2 + block.size * (LEADING / 2 + _HALF_CAPITAL)
        weight = ' font-weight="700"' if block.bold else ""
        for line in block.lines:
            self._parts.append(
                f'<text x="{at.real:.1f}" y="{y:.1f}" font-size="{block.size:g}"{weight} fill="{fill}"'
                f' text-anchor="{anchor}">{_escaped(line)}</text>'
            )
            y += block.size * LEADING

    def svg(self, title: str, description: str) -> str:
        width, height = self.width, ceil(self.bottom)
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
                f' viewBox="0 0 {width} {height}" role="img" font-family="\'{FAMILY}\', {FALLBACKS}"'
                ' direction="ltr" stroke-linecap="round" stroke-linejoin="round">',
                f"<title>{_escaped(title)}</title>",
                f"<desc>{_escaped(description)}</desc>",
                f'<rect width="{width}" height="{height}" fill="{self.colours.card}"/>',
                *self._parts,
                "</svg>\n",
            ]
        )


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))
