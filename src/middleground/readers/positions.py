"""A position as an organiser would type it: one seat a line."""

import re

from middleground.engine.errors import BadInput
from middleground.engine.model.player import AND
from middleground.engine.model.position import Position
from middleground.engine.text import quoted, tidy

_SEAT = re.compile(
    r"(?:\d{1,3}[.)] )?(.+?)(?: ?[,;:] ?| [-–] | )(\d{1,6})(?: ?[,;+]? ?\(?(?:holds )?(?:the )?(middle)\)?)?", re.I
)
_TEAM = re.compile(r"(.*\S) ?\((.+ & .+)\)|([^:]+?) ?: ?(.+ & .+)")


def read_team(text: str) -> tuple[str, tuple[str, ...]]:
    """The name and members in `Foxes (Ann & Bo)` or `Foxes: Ann & Bo`. Any other text is a name, with no members."""
    if len(text) > 400 or not (team := _TEAM.fullmatch(tidy(text))):
        return text, ()
    return team[1] or team[3], tuple(map(tidy, (team[2] or team[4]).split(AND)))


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
        name, team = read_team(seat[1])
        if team:
            members.append((name, team))
        ring.append((name, int(seat[2])))
        if seat[3]:
            holders.append(name)
    return Position(round, tuple(ring), tuple(holders), tuple(members))
