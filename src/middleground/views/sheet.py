"""Tables and previews that the terminal, the pages and the forum all show in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass

Cell = str | int


@dataclass(frozen=True, slots=True)
class Sheet:
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds numbers, which are set to the right."""
        return [any(isinstance(row[column], int) for row in self.rows) for column in range(len(self.headings))]


@dataclass(frozen=True, slots=True)
class Preview:
    """What an action would do, to be shown before it is done."""

    title: str
    lines: Sequence[str]
    question: str
    sheet: Sheet | None = None
