"""Tables and previews that the terminal, the pages and the forum all show in their own way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from middleground.engine.errors import Suggestion

Cell = str | int


@dataclass(frozen=True, slots=True)
class Sheet:
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds numbers, which are set to the right."""
        return [any(_is_number(row[column]) for row in self.rows) for column in range(len(self.headings))]


@dataclass(frozen=True, slots=True)
class Hint:
    """A sentence, with what would help. The terminal shows that as a line to run, and a page as a button."""

    text: str
    suggestion: Suggestion | None = None


@dataclass(frozen=True, slots=True)
class Preview:
    """What an action would do, to be shown before it is done."""

    title: str
    lines: Sequence[str]
    go_ahead: str  # the words on its button, and of the terminal's question
    sheet: Sheet | None = None
    instead: Hint | None = None
    warnings: Sequence[str] = ()
    position: int = 0  # of the log that it was made from
    fingerprint: str = ""  # of what it took from the last sync, which can change while the log stands still


def _is_number(cell: Cell) -> bool:
    return isinstance(cell, int) or bool(re.fullmatch(r"[<>]?[0-9]+\.[0-9]%?", cell))
