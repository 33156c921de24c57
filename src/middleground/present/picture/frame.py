"""What stands above and below a picture: its heading, its notes and its key."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from middleground.present.picture.canvas import Canvas
from middleground.present.picture.fitting import TextBlock, fit, wrap
from middleground.present.picture.scene import Note

Symbol = Callable[[complex], None]  # draws itself about a point


class KeyEntry(NamedTuple):
    symbol: Symbol
    width: float  # of the symbol
    meaning: str


class _Placed(NamedTuple):
    left: float
    entry: KeyEntry
    words: TextBlock


def heading(canvas: Canvas, title: str, subtitle: str, quiet: str = "") -> None:
    room = canvas.width - 2 * canvas.margin
    large, least, small = (18, 14, 12.5) if canvas.compact else (28, 20, 16)
    canvas.bottom += canvas.margin
    for block, colour in (
        (fit(title, room, large, least, lines=3, bold=True), canvas.colours.ink),
        (fit(subtitle, room, small, small - 1, lines=3), quiet or canvas.colours.muted),
    ):
        canvas.text(complex(canvas.margin, canvas.bottom + block.height / 2), block, colour)
        canvas.bottom += block.height + 6


def notes(canvas: Canvas, rows: Sequence[Note]) -> None:
    """Draw the notes under a picture, with their topics in a column."""
    if not rows:
        return
    canvas.bottom += 12
    size = 11 if canvas.compact else 13
    topics = [TextBlock((note.topic,), size, bold=True) for note in rows]
    left = canvas.margin + max(topic.width for topic in topics) + size
    for topic, note in zip(topics, rows, strict=True):
        block = wrap(note.text, canvas.width - canvas.margin - left, size)
        canvas.text(complex(canvas.margin, canvas.bottom + topic.height / 2), topic, canvas.colours.muted)
        canvas.text(complex(left, canvas.bottom + block.height / 2), block, canvas.colours.ink)
        canvas.bottom += block.height + 5


def key(canvas: Canvas, entries: Sequence[KeyEntry]) -> None:
    """Draw the key to the symbols, which ends the picture."""
    size, step = (10.5, 20) if canvas.compact else (12, 24)
    rows: list[list[_Placed]] = []
    x = float(canvas.width)  # so that the first entry begins a row
    for entry in entries:
        words = TextBlock((entry.meaning,), size)
        if x + entry.width + 5 + words.width > canvas.width - canvas.margin:
            rows.append([])
            x = canvas.margin
        rows[-1].append(_Placed(x, entry, words))
        x += entry.width + 5 + words.width + size * 1.3
    canvas.bottom += 8
    if not rows:
        return
    height = len(rows) * step + 14
    canvas.box(canvas.bottom * 1j, canvas.width, height + 1, canvas.colours.paper)
    for number, row in enumerate(rows):
        y = canvas.bottom + 7 + (number + 0.5) * step
        for left, entry, words in row:
            entry.symbol(complex(left + entry.width / 2, y))
            canvas.text(complex(left + entry.width + 5, y), words, canvas.colours.muted)
    canvas.bottom += height
