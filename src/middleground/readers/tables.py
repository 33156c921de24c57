"""Tables as people save them: delimiters, headings and the ways a number is written.

A reader gives the `Headings` that each of its columns usually has. The *header* is the row near the top that has the
most of them. Headings are compared by `heading_key`, which drops case, punctuation and filler words.
"""

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from middleground.engine.errors import BadInput
from middleground.engine.text import quoted, tidy

if TYPE_CHECKING:
    from _csv import Reader

MAX_COLUMNS = 100
TOP = 50  # the rows in which a header is looked for
DELIMITERS = "\t;,|"
UNKNOWN = frozenset({"", "-", "–", "—", "?", "n/a", "na", "null", "none", "unknown", "tbd"})

# The usual headings of each column, in lower case, the most telling first.
Headings = Mapping[str, Sequence[str]]

_SEP_LINE = re.compile(r"\"?sep=([^\w\n\"])\"?[,;\t ]*+$", re.IGNORECASE | re.MULTILINE)
_FILLER = frozenset({"cc", "conquer", "club", "conquerclub", "current", "your", "what", "is", "the", "s", "forum"})
_NUMBER = re.compile(r"(\d{1,12})(?:[.,]0{1,2})?|((?!0)\d{1,3}([,. '’])\d{3}(?:\3\d{3}){0,2})(?:[.,]00?)?")
_SHEET_ERROR = re.compile(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!|NAME\?|#{3,})")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: [\d:.]+)?|\d\d?-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:-\d+)?")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else unguard(tidy(self.cells[column]))

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    columns: Mapping[str, int]

    def repeated_by(self, row: Row) -> bool:
        return all(row.cell(at).lower() == self.row.cell(at).lower() for at in self.columns.values())


def splits_number(row: Row, column: int) -> bool:
    """Whether this cell and the next look like one number that was split at its comma, such as 1 and 712."""
    return bool(re.fullmatch(r"[0-9]{1,3},[0-9]{3}", f"{row.cell(column)},{row.cell(column + 1)}"))


def unguard(text: str) -> str:
    """Without what a program adds to stop a spreadsheet from reading text as a formula or a number."""
    if text.startswith(("'=", "'+", "'-", "'@")):
        return text[1:]
    return text[2:-1] if re.fullmatch(r'="[^"]*"', text) else text


def unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', text) else text


def whole_number(text: str) -> int | None:
    """`1712`, `1,712`, `1.712`, `1 712` or `1712.0`. Scores and game numbers have no fractions."""
    match = _NUMBER.fullmatch(text)
    return int(re.sub(r"\D", "", match[1] or match[2])) if match else None


def spoiled(text: str) -> str | None:
    """What a spreadsheet has left in place of a name, if it has."""
    if _SHEET_ERROR.fullmatch(text):
        return "a spreadsheet's error"
    if re.fullmatch(r"\d(?:[.,]\d+)?[Ee]\+\d+", text):
        return "a number that a spreadsheet has rounded"
    return "a date" if _DATE.fullmatch(text) else None


def heading_key(cell: str) -> str:
    words = re.findall(r"[^\W_]+|#", re.sub(r"\([^()]*\)", "", cell[:80].lower()))
    return "".join(word for word in words if word not in _FILLER)


def columns_of(row: Row, headings: Headings) -> dict[str, int]:
    """The columns that this row names, if it is read as a header."""
    keys = [heading_key(cell) for cell in row.cells[:MAX_COLUMNS]]
    columns = {}
    for column, usual in headings.items():
        found = [key for key in map(heading_key, usual) if key in keys]
        if found:
            columns[column] = keys.index(found[0])
    return columns


def find_header(rows: Sequence[Row], headings: Headings, needed: set[str]) -> Header | None:
    """The row near the top that names the most columns: a title such as `Players` names fewer."""
    headers = [Header(row, columns_of(row, headings)) for row in rows[:TOP]]
    headers = [header for header in headers if needed <= header.columns.keys() and not _holds_data(header)]
    return max(headers, key=lambda header: (len(header.columns), len(header.row.filled) > 1), default=None)


def _holds_data(header: Header) -> bool:
    return len(header.columns) == 1 and any(map(whole_number, header.row.cells[:MAX_COLUMNS]))


def check_header(header: Header) -> None:
    keys = [heading_key(cell) for cell in header.row.cells]
    for at in header.columns.values():
        if keys.count(keys[at]) > 1:
            raise BadInput(f"Line {header.row.line} has two columns headed {quoted(header.row.cell(at))}. Keep one.")


def declared_delimiter(text: str) -> str | None:
    """What Excel's `sep=;` line says."""
    match = _SEP_LINE.match(text)
    return match[1] if match else None


def top_rows(text: str, delimiter: str) -> list[Row]:
    """A rough reading of the first lines, for telling what kind of file this is. It never fails."""
    lines = ((number, line) for number, line in enumerate(_lines(text), 1) if line.strip(DELIMITERS + ' "\n'))
    return [
        Row(number, [cell.strip() for cell in next(_reader([line[:2000]], delimiter))[:MAX_COLUMNS]])
        for number, line in islice(lines, TOP)
    ]


class _Merit(NamedTuple):
    """How well a delimiter suits a text. Headings count before lines."""

    headings: int
    lines_split: int


def find_delimiter(text: str, headings: Headings) -> str:
    """The delimiter that brings out a header, or else the one that splits the most lines."""

    def merit(delimiter: str) -> _Merit:
        split = [row for row in top_rows(text, delimiter) if len(row.cells) > 1]
        named = max((len(columns_of(row, headings)) for row in split), default=0)
        return _Merit(headings=named if named > 1 else 0, lines_split=len(split))

    return declared_delimiter(text) or max(DELIMITERS, key=merit)


def split_rows(text: str, delimiter: str) -> list[Row]:
    """The rows that hold something."""
    lines = _lines(text)
    reader = _reader(lines, delimiter)
    rows, done = [], 0
    try:
        for cells in reader:
            source = lines[done : reader.line_num]
            if '"' in source[0] and not _well_quoted(source, delimiter):
                cells = _stray_quotes(source, cells, delimiter)
            if any(map(str.strip, cells[MAX_COLUMNS:])):
                raise BadInput(f"Line {done + 1} is too wide: the limit is {MAX_COLUMNS} columns.")
            cells = [cell.strip() for cell in cells[:MAX_COLUMNS]]
            if any(cells):
                rows.append(Row(done + 1, cells))
            done = reader.line_num
    except csv.Error:
        raise BadInput(f"Line {done + 1} has a quotation mark that is not closed, or an overlong cell.") from None
    return rows


def _lines(text: str) -> list[str]:
    lines = [f"{line}\n" for line in text.split("\n")]
    return ["\n", *lines[1:]] if declared_delimiter(text) else lines


def _reader(lines: list[str], delimiter: str, strict: bool = False) -> "Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict)


def _well_quoted(source: list[str], delimiter: str) -> bool:
    try:
        list(_reader(source, delimiter, strict=True))
    except csv.Error:
        return False
    return True


def _stray_quotes(source: list[str], cells: list[str], delimiter: str) -> list[str]:
    """Keeps the quotation marks of `"Big" Al`, but never lets an open one swallow the rows below."""
    if any("\n" in cell for cell in cells):
        raise csv.Error
    plain = source[0].split(delimiter)
    return [unquote(cell.strip()) for cell in plain] if len(plain) == len(cells) else cells
