"""A position as an organiser would type it: one seat a line."""

import re

from middleground.engine.errors import BadInput
from middleground.engine.model.position import Position
from middleground.engine.text import quoted, tidy

_SEAT = re.compile(
    r"(?:\d{1,3}[.)] )?(.+?)(?: ?[,;:] ?| [-–] | )(\d{1,6})(?: ?[,;+]? ?\(?(?:holds )?(?:the )?(middle)\)?)?", re.I
)


def read_seats(text: str, round: int) -> Position:
    """Each line is `name, territories`, with `middle` after it for a holder."""
    ring, holders = [], []
    for number, line in enumerate(map(tidy, text.splitlines()), 1):
        if not line:
            continue
        if len(line) > 200 or not (seat := _SEAT.fullmatch(line)):
            raise BadInput(f"Line {number}, {quoted(line)}, should be a name and a number, as in: Brass Kettle, 3")
        ring.append((seat[1], int(seat[2])))
        if seat[3]:
            holders.append(seat[1])
    return Position(round, tuple(ring), tuple(holders))
