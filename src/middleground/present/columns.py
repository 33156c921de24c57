"""A sheet as lines of fixed-width text, for the terminal and the forum."""

from rich.cells import cell_len

from middleground.present.sheet import Sheet


def columns(sheet: Sheet) -> list[str]:
    """Give a line for the headings, then one for each row. Numbers are set to the right."""
    rows = [list(map(str, row)) for row in (sheet.headings, *sheet.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    numeric = sheet.numeric
    return ["  ".join(map(_pad, row, widths, numeric)).rstrip() for row in rows]


def _pad(text: str, width: int, right: bool) -> str:
    spaces = " " * (width - cell_len(text))
    return spaces + text if right else text + spaces
