"""What stands above and below a picture: its heading, its notes and its key."""

from collections.abc import Callable, Sequence

from middleground.present.picture.canvas import Canvas
from middleground.present.picture.fitting import TextBlock, fit, wrap

Symbol = Callable[[complex], None]  # draws itself about a point
KeyEntry = tuple[Symbol, float, str]  # of the key: a symbol, its width and its meaning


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


def notes(canvas: Canvas, rows: Sequence[tuple[str, str]]) -> None:
    """Draw the notes under a picture: each is a topic and what there is to say about it."""
    if not rows:
        return
    canvas.bottom += 12
    size = 11 if canvas.compact else 13
    topics = [TextBlock((topic,), size, bold=True) for topic, _ in rows]
    left = canvas.margin + max(topic.width for topic in topics) + size
    for topic, (_, text) in zip(topics, rows, strict=True):
        block = wrap(text, canvas.width - canvas.margin - left, size)
        canvas.text(complex(canvas.margin, canvas.bottom + topic.height / 2), topic, canvas.colours.muted)
        canvas.text(complex(left, canvas.bottom + block.height / 2), block, canvas.colours.ink)
        canvas.bottom += block.height + 5


def key(canvas: Canvas, entries: Sequence[KeyEntry]) -> None:
    """Draw the key to the symbols, which ends the picture."""
    size, step = (10.5, 20) if canvas.compact else (12, 24)
    rows: list[list[tuple[float, Symbol, float, TextBlock]]] = []
    x = float(canvas.width)
    for symbol, width, meaning in entries:
        block = TextBlock((meaning,), size)
        if x + width + 5 + block.width > canvas.width - canvas.margin:
            rows.append([])
            x = canvas.margin
        rows[-1].append((x, symbol, width, block))
        x += width + 5 + block.width + size * 1.3
    canvas.bottom += 8
    if not rows:
        return
    height = len(rows) * step + 14
    canvas.box(canvas.bottom * 1j, canvas.width, height + 1, canvas.colours.paper)
    for number, row in enumerate(rows):
        y = canvas.bottom + 7 + (number + 0.5) * step
        for x, symbol, width, block in row:
            symbol(complex(x + width / 2, y))
            canvas.text(complex(x + width + 5, y), block, canvas.colours.muted)
    canvas.bottom += height
