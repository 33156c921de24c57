"""What a sync can't settle by itself, and the commands that do."""

from dataclasses import dataclass
from typing import Literal

from middleground.engine.model.commands import Command, Placing

FindingKind = Literal[
    "settings",  # wrong settings
    "map",  # a wrong map
    "outsider",  # someone in a seat who doesn't belong there
    "seats",  # too few seats or too many, or a team-mate in the wrong one
    "tournament",  # its number is on our record, but the site has it under another tournament
    "early",  # it ended before its round opened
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
class Fault:
    """One way in which a site game is not the game that was called for."""

    kind: FindingKind
    subject: str  # a setting's name, "map", "seats" and so on
    reason: str  # what the game has, such as "the wrong map"
    text: str
    name: str  # what the organiser accepts, such as "fog: no". It is stored in the log

    @property
    def can_recur(self) -> bool:
        """Whether it can be accepted from now on. Who sits where, and when, is judged game by game."""
        return self.kind in ("settings", "map", "tournament")


@dataclass(frozen=True, slots=True)
class Question:
    """Which match a site game is of."""

    proposal: Placing
    choices: tuple[Placing, ...]  # the proposal among them
    beside: tuple[int, ...] = ()  # the site games that already count for those matches


@dataclass(frozen=True, slots=True)
class Finding:
    """There is at most one for a site game."""

    kind: FindingKind
    message: str
    game: str | None = None
    number: int | None = None
    remedies: tuple[Command, ...] = ()
    cause: str = ""  # a heading, under which findings that share it are shown together
    faults: tuple[Fault, ...] = ()
    question: Question | None = None
