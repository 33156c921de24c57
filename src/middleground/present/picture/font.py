"""The shipped font, and how wide text is in it."""

import struct
import unicodedata
from functools import cache
from pathlib import Path

FAMILY = "Liberation Sans"
# Browsers don't get the shipped files. The first three of these have the very same widths.
FALLBACKS = "Arial, Arimo, Helvetica, Roboto, sans-serif"
REGULAR = Path(__file__).parent / "fonts" / "LiberationSans-Regular.ttf"
BOLD = REGULAR.with_name("LiberationSans-Bold.ttf")


def width(text: str, size: float, bold: bool = False) -> float:
    advances = _advances(bold)
    return size * sum(advances[each] if each in advances else _guess(each) for each in text)


def _guess(character: str) -> float:
    """A browser takes what the font lacks from another one, so leave it generous room."""
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":  # emoji
        return 1.3
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0.85


@cache
def _advances(bold: bool) -> dict[str, float]:
    """Each character's advance in ems, from the TrueType tables `hmtx` and `cmap` (format 4)."""
    data = (BOLD if bold else REGULAR).read_bytes()

    def words(at: int, count: int = 1) -> tuple[int, ...]:
        return struct.unpack_from(f">{count}H", data, at)

    tables = dict(struct.iter_unpack(">4s4xI4x", data[12 : 12 + 16 * words(4)[0]]))
    em = words(tables[b"head"] + 18)[0]
    by_glyph = words(tables[b"hmtx"], 2 * words(tables[b"hhea"] + 34)[0])[::2]
    cmap = tables[b"cmap"]
    encodings = dict(struct.iter_unpack(">4sI", data[cmap + 4 : cmap + 4 + 8 * words(cmap + 2)[0]]))
    unicode = cmap + encodings[b"\0\3\0\1"]
    span = words(unicode + 6)[0]
    advances = {}
    for at in range(unicode + 14, unicode + 14 + span, 2):
        last, first, delta, offset = (words(at + step)[0] for step in (0, span + 2, 2 * span + 2, 3 * span + 2))
        for code in range(first, last + 1):
            base = words(at + 3 * span + 2 + offset + 2 * (code - first))[0] if offset else code
            if glyph := base and (base + delta) % 0x10000:
                advances[chr(code)] = by_glyph[glyph] / em
    return advances
