"""A heat table: a row for each player, a column for each round, and a bar for where they stand now.

Lines would lie on top of each other, since players so often have the same small number.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from middleground.present.picture import marks
from middleground.present.picture.canvas import Canvas
from middleground.present.picture.fitting import TextBlock, fit, fit_name
from middleground.present.picture.font import width
from middleground.present.picture.scene import SeatState

_HEADINGS_EVERY = 32  # rows
_LEAST_HEADING = 9.5
_DEEPEST = 0.5  # tint; ink stays readable on it in both themes


@dataclass(frozen=True, slots=True)
class Cell:
    value: float
    text: str
    state: SeatState = "alive"


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    cells: Sequence[Cell | None]
    latest: float | None  # None: no longer in the running
    summary: str


def cells_of(rows: Sequence[Row]) -> list[Cell]:
    cells: list[Cell] = []
    for row in rows:
        cells += filter(None, row.cells)
    return cells


def columns_shown(headings: Sequence[str], compact: bool) -> list[int]:
    """Which columns to draw: all if they fit; else the first, the last and even steps between."""
    count = len(headings)
    room, narrowest = (224, 24) if compact else (404, 31)  # what the longest names and the bars leave
    most = int(room / _least_pitch(headings, narrowest))
    step = max(1, ceil((count - 1) / (most - 1)))
    return [*range(0, count - 1, step), count - 1] if count else []


def _least_pitch(headings: Sequence[str], floor: float) -> float:
    """A column width that, within reason, breaks no word of a heading."""
    words = (width(word, _LEAST_HEADING) + 3 for word in " ".join(headings).split())
    return min(56, max([floor, *words]))


def heat_table(canvas: Canvas, headings: Sequence[str], rows: Sequence[Row]) -> None:
    if not rows:
        return
    colours, compact = canvas.colours, canvas.compact
    size, height, widest_cell, least_bar = (11.5, 26, 34, 110) if compact else (14, 30, 56, 160)
    names = [_name(row.name, 96 if compact else 180, size) for row in rows]
    left = canvas.margin + max(name.width for name in names) + size * 0.6
    room = canvas.width - canvas.margin - left
    pitch = min(_least_pitch(headings, widest_cell), (room - (0 if compact else least_bar)) / max(1, len(headings)))
    bar_left = left + pitch * len(headings) + size * 0.6
    bar_room = room - pitch * len(headings)
    largest = max((cell.value for cell in cells_of(rows)), default=0) or 1
    longest = max(row.latest or 0 for row in rows) or 1
    summaries = [fit(row.summary, bar_room - size, size - 1, size - 2, lines=2) for row in rows]
    beside = max((each.width for each, row in zip(summaries, rows, strict=True) if row.latest), default=0)
    unit = max(0, bar_room - size * 1.2 - beside) / longest

    for number, (row, name, summary) in enumerate(zip(rows, names, summaries, strict=True)):
        if number % _HEADINGS_EVERY == 0:
            _headings(canvas, headings, left, pitch, size - 1.5)
        y = (canvas.bottom + height / 2) * 1j
        ink = colours.muted if row.latest is None else colours.ink
        canvas.text(left - size * 0.6 + y, name, ink, "end")
        for column, cell in enumerate(row.cells):
            if cell:
                _cell(canvas, left + (column + 0.5) * pitch + y, complex(pitch - 2, height - 2), cell, largest)
        if bar_room >= least_bar - 1:
            bar = max(1, row.latest * unit) if row.latest else 0
            if bar:
                canvas.box(bar_left + y - size * 0.5j, bar, size, colours.teal)
            canvas.text(bar_left + bar + (size * 0.4 if bar else 0) + y, summary, ink)
        canvas.bottom += height
    canvas.bottom += 6


def _name(name: str, room: float, size: float) -> TextBlock:
    """A name to fit a row, which takes two lines only at a smaller size."""
    block = fit_name(name, room, size, size - 0.5, lines=2)
    return block if len(block.lines) < 2 else fit_name(name, room, size * 0.86, size * 0.86 + 1, lines=2)


def _headings(canvas: Canvas, headings: Sequence[str], left: float, pitch: float, size: float) -> None:
    blocks = [fit(heading, pitch - 2, size, _LEAST_HEADING, lines=2) for heading in headings]
    canvas.bottom += max((block.height for block in blocks), default=0) + 6
    for column, block in enumerate(blocks):
        at = complex(left + (column + 0.5) * pitch, canvas.bottom - 3 - block.height / 2)
        canvas.text(at, block, canvas.colours.muted, "middle")


def _cell(canvas: Canvas, at: complex, size: complex, cell: Cell, largest: float) -> None:
    colours = canvas.colours
    if cell.state in ("out", "dropped"):
        marks.seat(canvas, at, size.imag * 0.36, cell.state)
        return
    fill = colours.tint(colours.teal, 0.04 + (_DEEPEST - 0.04) * cell.value / largest)
    canvas.box(at - size / 2, size.real, size.imag, fill)
    if cell.state == "holder":
        marks.seat(canvas, at, min(size.real, size.imag) * 0.43, "holder")
    figure = fit(cell.text, size.real - 4, round(size.imag * 0.47), 7.5, bold=cell.state == "holder")
    canvas.text(at, figure, colours.ink, "middle")
