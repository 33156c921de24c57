"""A position as an organiser would type it: one seat a line."""

import re
from typing import NamedTuple

from middleground.engine.errors import BadInput
from middleground.engine.model.player import AND
from middleground.engine.model.position import Position
from middleground.engine.text import quoted, tidy

_LONGEST_LINE = 400  # the patterns are slow on a longer one
_SEAT = re.compile(
    r"(?:\d{1,3}[.)] )?(.+?)(?: ?[,;:] ?| [-–] | )(\d{1,6})(?: ?[,;+]? ?\(?(?:holds )?(?:the )?(middle)\)?)?", re.I
)
_TEAM = re.compile(r"(.*\S) ?\((.+ & .+)\)|([^:]+?) ?: ?(.+ & .+)")


class TypedTeam(NamedTuple):
    name: str
    members: tuple[str, ...]


def read_team(text: str) -> TypedTeam:
    """The name and members in `Foxes (Ann & Bo)` or `Foxes: Ann & Bo`. Any other text is a name, with no members."""
    team = _TEAM.fullmatch(tidy(text)) if len(text) <= _LONGEST_LINE else None
    if not team:
        return TypedTeam(text, ())
    name, members = team[1] or team[3], team[2] or team[4]
    return TypedTeam(name, tuple(map(tidy, members.split(AND))))


def read_seats(text: str, round: int) -> Position:
    """Each line is `name, territories`, with `middle` after it for a holder.

    A team is `Ann & Bo`, or with a name of its own `Foxes (Ann & Bo)`.
    """
    ring, holders, members = [], [], []
    for number, line in enumerate(map(tidy, text.splitlines()), 1):
        if not line:
            continue
        seat = _SEAT.fullmatch(line) if len(line) <= _LONGEST_LINE else None
        if not seat:
            raise BadInput(f"Line {number}, {quoted(line)}, should be a name and a number, as in: Brass Kettle, 3")
        name, team = read_team(seat[1])
        if team:
            members.append((name, team))
        ring.append((name, int(seat[2])))
        if seat[3]:
            holders.append(name)
    return Position(round, tuple(ring), tuple(holders), tuple(members))
