"""The shipped font, and how wide text is in it."""

import unicodedata
from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont

FAMILY = "Liberation Sans"
# Browsers don't get the shipped files. The first three of these have the very same widths.
FALLBACKS = "Arial, Arimo, Helvetica, Roboto, sans-serif"
REGULAR = Path(__file__).parent / "fonts" / "LiberationSans-Regular.ttf"
BOLD = REGULAR.with_name("LiberationSans-Bold.ttf")


def width(text: str, size: float, bold: bool = False) -> float:
    advances = _advances(bold)
    return size * sum(advances[each] if each in advances else _guess(each) for each in text)


def _guess(character: str) -> float:
    """A generous width in ems for a character that the font lacks, which a browser takes from another font."""
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":  # emoji
        return 1.3
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0.85


@cache
def _advances(bold: bool) -> dict[str, float]:
    """The width of each character that the font has, in ems."""
    with TTFont(BOLD if bold else REGULAR) as font:
        em, metrics = font["head"].unitsPerEm, font["hmtx"]
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
