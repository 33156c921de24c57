"""What a sync can't settle by itself, and the commands that do."""

from dataclasses import dataclass
from typing import Literal

from middleground.engine.model.commands import Command

FindingKind = Literal[
    "settings",  # wrong settings
    "map",  # a wrong map
    "outsider",  # someone in a seat who doesn't belong there
    "seats",  # too few seats or too many, or a team-mate in the wrong one
    "extra",  # a fourth game in a set
    "doubt",  # more than one reading
    "stray",  # no game of ours calls for it
    "disagreement",  # the site's winner is not the one on our record
    "undone",  # the site's result is one that was taken back
    "unclear",  # finished, with no winner that we can record
    "missing",  # the site has no game of that number
    "renamed",  # a new name that we can't take
]


@dataclass(frozen=True, slots=True)
class Finding:
    kind: FindingKind
    message: str
    game: str | None = None
    number: int | None = None
    remedies: tuple[Command, ...] = ()
