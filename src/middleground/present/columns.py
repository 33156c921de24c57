"""A sheet as lines of fixed-width text, for the terminal and the forum."""

import unicodedata

from middleground.present.sheet import Sheet


def columns(sheet: Sheet) -> list[str]:
    """The heading, then each row."""
    rows = [[str(cell) for cell in row] for row in (sheet.headings, *sheet.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    layout = list(zip(widths, sheet.numeric, strict=True))
    return ["  ".join(_pad(cell, *each) for cell, each in zip(row, layout, strict=True)).rstrip() for row in rows]


def _pad(text: str, width: int, right: bool) -> str:
    spaces = " " * (width - _width(text))
    return spaces + text if right else text + spaces


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF") for each in text)
