"""A position as an organiser would type it: one seat a line."""

import re

from middleground.engine.errors import BadInput
from middleground.engine.model.player import AND
from middleground.engine.model.position import Position
from middleground.engine.text import quoted, tidy

_SEAT = re.compile(
    r"(?:\d{1,3}[.)] )?(.+?)(?: ?[,;:] ?| [-–] | )(\d{1,6})(?: ?[,;+]? ?\(?(?:holds )?(?:the )?(middle)\)?)?", re.I
)
_TEAM = re.compile(r"(.+) \((.+ & .+)\)")


def read_seats(text: str, round: int) -> Position:
    """Each line is `name, territories`, with `middle` after it for a holder.

    A team is `Ann & Bo`, or with a name of its own `Foxes (Ann & Bo)`.
    """
    ring, holders, members = [], [], []
    for number, line in enumerate(map(tidy, text.splitlines()), 1):
        if not line:
            continue
        if len(line) > 400 or not (seat := _SEAT.fullmatch(line)):
            raise BadInput(f"Line {number}, {quoted(line)}, should be a name and a number, as in: Brass Kettle, 3")
        name = seat[1]
        if team := _TEAM.fullmatch(name):
            name = team[1]
            members.append((name, tuple(team[2].split(AND))))
        ring.append((name, int(seat[2])))
        if seat[3]:
            holders.append(name)
    return Position(round, tuple(ring), tuple(holders), tuple(members))
