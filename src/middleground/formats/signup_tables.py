"""Sign-ups in a table: `name,score,premium`, with or without a header."""

import re
from collections.abc import Iterator
from itertools import pairwise

from middleground.engine.errors import BadInput
from middleground.engine.text import quoted
from middleground.formats import tables
from middleground.formats.signup_findings import Details, Finding, Source
from middleground.formats.signup_notes import add_membership, add_score, only_details, read_note
from middleground.formats.signup_words import COLUMNS, Section, is_empty_slot, is_rule, section_of
from middleground.formats.tables import Header, Row

_YES = frozenset({"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "ja", "oui", "wahr", "vrai", "waar", "paid"})
_NO = frozenset({"no", "n", "false", "f", "0", "0.0", "nein", "nee", "non", "falsch", "faux", "onwaar"})
_PASTED = re.compile(r"\(?#?\d{1,4}[.):] +\S|\d{1,4}[.)][^\W\d]|[-*•] +\S|.*\[(?:player|\*)\]|.* [-–(] ?\w", re.I)
_SUMMARY = re.compile(r"(?:grand |sub)?totals?\b.{0,12}|sum|average|mean|count", re.IGNORECASE)


def find_header(rows: list[Row]) -> Header | None:
    return tables.find_header(rows, COLUMNS, {"name"})


def table_rows(text: str) -> list[Row] | None:
    """The rows, if the text is a table rather than something copied from a thread."""
    text = re.sub(r"(?im)^\[/?code\]|\[/code\]$", "", text)
    delimiter = tables.find_delimiter(text, COLUMNS)
    if tables.declared_delimiter(text) or _is_table(tables.top_rows(text, delimiter)):
        return tables.split_rows(text, delimiter)
    return None


def _is_table(rows: list[Row]) -> bool:
    header = find_header(rows)
    if header and len(header.row.cells) > 1:
        body = [row for row in rows if row.line > header.row.line]
        pasted = [row for row in body if _PASTED.match(row.cell(header.columns["name"]))]
        split = len(header.columns) > 1 or any(len(row.cells) == len(header.row.cells) for row in body)
        return split and len(pasted) * 2 <= len(body)
    first = _name_column(rows)
    regular = [row for row in rows if len(row.cells) > 1 and _is_regular(row, first)]
    return len(regular) * 2 >= len(rows) > 0 and not any("[player]" in row.cell(first).lower() for row in rows)


def _is_regular(row: Row, first: int) -> bool:
    name, rest = row.cell(first), list(filter(None, row.cells[first + 1 :]))
    split_score = re.search(r"\D\d\d?,\d{3}\b", f"{name[-3:]},{row.cell(first + 1)}") and re.search(r"[ (]\d$", name)
    if _PASTED.match(name) or (split_score and len(rest) == 1 and "player" not in name.lower()):
        return False
    return not rest or _read_cell(rest[0], Details())


def _name_column(rows: list[Row]) -> int:
    """In a table without a header: the first column that is neither empty nor a numbering of the rows."""
    first = min((row.cells.index(row.filled[0]) for row in rows if row.filled), default=0)
    rows = [row for row in rows[: tables.TOP] if row.cell(first + 1)]
    numbers = [tables.whole_number(row.cell(first).rstrip(".)")) for row in rows]
    steps = sum(before is not None and after == before + 1 for before, after in pairwise([0, *numbers]))
    named = any(not _read_cell(row.cell(first + 1), Details()) for row in rows)
    return first + 1 if named and steps * 2 > len(rows) else first


def read_table(rows: list[Row]) -> Iterator[Finding]:
    header = find_header(rows)
    if header:
        tables.check_header(header)
    else:
        _check_headless(rows)
    column = header.columns["name"] if header else _name_column(rows)
    start = header.row.line if header else next((row.line for row in rows if len(row.filled) > 1), 0)
    section = Section.PLAYERS
    for row in rows:
        source, name = Source(row.line, ", ".join(row.filled)), row.cell(column)
        if (header and header.repeated_by(row)) or all(map(is_rule, row.filled)):
            continue
        if header and row.line < start:
            if name and tables.whole_number(row.cell(header.columns.get("score"))):
                yield source.doubt("This row stands above the header.", name)
            continue
        opened = section_of(row.filled[0], evident=row.line < start) if len(row.filled) == 1 else None
        if opened and opened is not Section.OTHER:
            section = opened
            continue
        if not name or is_empty_slot(name):
            if any(row.cells[column + 1 :]) or any(re.search(r"[^\d.)]", cell) for cell in row.cells[:column]):
                yield source.doubt("The row has no name.")
            continue
        details = _by_header(row, header) if header else _by_content(row, column)
        details.reserve |= section is Section.RESERVES
        if section is Section.GONE:
            details.trouble = section.value
        if row.line < start and " " in name:
            details.trouble = "This could be a title or a name."
        if kind := tables.spoiled(name):
            yield source.doubt(f"In place of the name there is {kind}.")
        elif _SUMMARY.fullmatch(name) and details.premium is None:
            yield source.doubt("This could be a row of totals.", name)
        elif "\n" in row.cells[column]:
            yield source.doubt("The name runs over several lines.", row.cells[column].partition("\n")[0])
        else:
            yield source.enter(re.sub(r"(?i)^\[player\](.*)\[/player\]$", r"\1", name), details)


def _check_headless(rows: list[Row]) -> None:
    row = next((row for row in rows if len(row.filled) > 1), None)
    if row and "score" in tables.columns_of(row, COLUMNS):
        raise BadInput(f"Line {row.line}: No column is headed 'name' or 'player'.")


def _by_header(row: Row, header: Header) -> Details:
    details = Details()
    score, premium, reserve = (row.cell(header.columns.get(column)) for column in ("score", "premium", "reserve"))
    for column in ("status", "notes"):
        noted = Details()
        read_note(row.cell(header.columns.get(column))[:200], noted)
        details.reserve |= noted.reserve
        details.trouble = details.trouble or noted.trouble
        if noted.premium is not None and not premium:
            details.premium = noted.premium
    if (number := tables.whole_number(re.sub(r"(?i) ?(?:points|pts)$", "", score))) is not None:
        add_score(number, details)
    elif score.lower() not in tables.UNKNOWN:
        details.trouble = f"The score {quoted(score)} is not a whole number."
    if (member := _membership(premium)) is not None:
        # A column headed Freemium asks the opposite question.
        opposite = "free" in header.row.cell(header.columns["premium"]).lower().replace("premium/free", "")
        details.premium = member != (opposite and premium.lower() in (_YES | _NO) - {"f"})
    elif premium.lower() not in tables.UNKNOWN:
        details.trouble = f"The membership {quoted(premium)} is neither premium nor freemium."
    if reserve.lower() in _YES or section_of(reserve, evident=False) is Section.RESERVES:
        details.reserve = True
    elif reserve.lower() not in _NO | tables.UNKNOWN:
        details.trouble = f"Whether this is a reserve should be yes or no, not {quoted(reserve)}."
    if header.overrun_by(row):
        details.trouble = "The row has more cells than the header. Write the score without a comma."
    return details


def _by_content(row: Row, column: int) -> Details:
    details = Details()
    for at in range(column + 1, len(row.cells)):
        if row.cells[at] and not details.trouble and not _read_cell(row.cell(at), details, at == column + 1):
            details.trouble = f"{quoted(row.cell(at))} is neither a score nor a membership."
    if tables.splits_number(row, column + 1):
        details.trouble = "The score is split over two cells. Write it without a comma."
    elif sum(map(bool, row.cells[column:])) > 6:
        details.trouble = "A row with so many cells needs a header."
    return details


def _read_cell(cell: str, details: Details, score_column: bool = True) -> bool:
    number, premium = tables.whole_number(cell), _membership(cell)
    if number is not None and (score_column or premium is None):
        add_score(number, details)
    elif premium is not None:
        add_membership(premium, details)
    else:
        return cell.lower() in tables.UNKNOWN or (only_details(cell) and read_note(cell, details))
    return True


def _membership(cell: str) -> bool | None:
    if cell.lower() in _YES | _NO:
        return cell.lower() in _YES
    details = Details()
    return details.premium if only_details(cell) and read_note(cell, details) and not details.reserve else None
