"""Sign-ups in a table: `name,score,premium`, with or without a header."""

import re
from collections.abc import Iterator
from itertools import pairwise

from middleground.engine.errors import BadInput
from middleground.engine.text import quoted
from middleground.readers import tables
from middleground.readers.signups.entries import PLAYER_TAG
from middleground.readers.signups.findings import Details, Finding, Source
from middleground.readers.signups.notes import add_membership, add_score, read_note
from middleground.readers.signups.words import COLUMNS, Section, is_empty_slot, is_rule, section_of
from middleground.readers.tables import Header, Row

_YES = frozenset({"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "ja", "oui", "wahr", "vrai", "waar", "paid"})
_NO = frozenset({"no", "n", "false", "f", "0", "0.0", "nein", "nee", "non", "falsch", "faux", "onwaar"})
_LIST_ITEM = re.compile(r"\(?#?\d{1,4}[.):] +(?=\S)|\d{1,4}[.)](?=[^\W\d])|[-*•] +(?=\S)|\[\*\]")
_NOTED = re.compile(r" [-–(] ?\w|\[/?(?:player|b|s|color|quote|spoiler)\b", re.IGNORECASE)
_WIDEST_WITHOUT_HEADER = 6
_LONGEST_DETAIL = 30
_SUMMARY = re.compile(r"(?:grand |sub)?totals?\b.{0,12}|sum|average", re.IGNORECASE)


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
        pasted = [row for row in body if _is_pasted(row.cell(header.columns["name"]), len(row.cells) == 1)]
        split = len(header.columns) > 1 or any(len(row.cells) == len(header.row.cells) for row in body)
        return split and len(pasted) * 2 <= len(body)
    first = _name_column(rows)
    regular = [row for row in rows if len(row.cells) > 1 and _is_regular(row, first)]
    return len(regular) * 2 >= len(rows) > 0 and not any(
        _LIST_ITEM.match(row.cell(first)) and " " in row.cell(first)[:5] for row in rows
    )


def _is_pasted(name: str, notes_count: bool = True) -> bool:
    return bool(_LIST_ITEM.match(name) or (notes_count and _NOTED.search(name)))


def _is_regular(row: Row, first: int) -> bool:
    name, rest = row.cell(first), list(filter(None, row.cells[first + 1 :]))
    # `Ann 1,712` is a name and a score, where `Guest 1,712,yes` is a row.
    split_score = len(rest) == 1 and re.search(r"[ (]\d,\d{3}\b", f"{name[-2:]},{rest[0]}")
    if _is_pasted(name) or split_score:
        return False
    return not rest or _read_cell(rest[0], Details()) or (len(rest) < 4 and any(map(tables.whole_number, rest)))


def _name_column(rows: list[Row]) -> int:
    """In a table without a header: the first column that is neither empty nor a numbering of the rows."""
    first = min((row.cells.index(row.filled[0]) for row in rows if row.filled), default=0)
    rows = [row for row in rows[: tables.TOP] if row.cell(first + 1)]
    numbers = [tables.whole_number(row.cell(first).rstrip(".)")) for row in rows]
    steps = sum(before is not None and after == before + 1 for before, after in pairwise([0, *numbers]))
    named = any(not _read_cell(row.cell(first + 1), Details()) for row in rows)
    if (
        first
        and not named
        and rows
        and all(numbers)
        and not any(tables.whole_number(row.cell(first + 1)) for row in rows)
    ):
        return first - 1  # these are the scores, and the names are missing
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
            if len(row.cells) >= len(header.row.cells) and tables.whole_number(row.cell(header.columns.get("score"))):
                yield source.doubt("This row stands above the header.", name)
        elif opened := _heading(row, row.line < start):
            section = opened
        else:
            details = _by_header(row, header) if header else _by_content(row, column)
            details.reserve |= section is Section.RESERVES
            if section is Section.GONE:
                details.trouble = section.value
            elif row.line < start and " " in name:
                details.trouble = "This could be a title or a name."
            if header and (reserve := _reserve_beside(row, header)):
                yield from _named(source, row, column, details) if name else ()
                yield source.enter(reserve, Details(reserve=True))
            else:
                yield from _named(source, row, column, details)


def _heading(row: Row, on_top: bool) -> Section | None:
    text = row.filled[0]
    section = section_of(text, evident=on_top and " " in text) if len(row.filled) == 1 else None
    plain = on_top or " " in text or text.lower().startswith(("reserve", "players", "withdraw")) or text.endswith(":")
    return section if plain and section is not Section.OTHER else None


def _named(source: Source, row: Row, column: int, details: Details) -> Iterator[Finding]:
    name = row.cell(column)
    if not name or (is_empty_slot(name) and not name.isalpha()):
        if any(row.cells[column + 1 :]) or any(re.search(r"[^\d.)]", cell) for cell in row.cells[:column]):
            yield source.doubt("The row has no name.")
    elif kind := tables.spoiled(name):
        yield source.doubt(f"In place of the name there is {kind}.")
    elif len(row.filled) == 1 and re.search(r"[,;|\t] ?\d{3}", row.cells[column]):
        yield source.doubt("The cells are not separated as they are on the other lines.", re.split("[,;|]", name)[0])
    elif _SUMMARY.fullmatch(name) and details.premium is None:
        yield source.doubt("This could be a row of totals.", name)
    elif details == Details() and (is_empty_slot(name) or section_of(name, evident=False)):
        yield source.doubt("This could be a name or a part of the table's layout.", name)
    elif "\n" in row.cells[column]:
        yield source.doubt("The name runs over several lines.", row.cells[column].partition("\n")[0])
    else:
        name = re.sub(r"^\d{1,4}[.)] ", "", name)
        yield source.enter(tagged[1] if (tagged := PLAYER_TAG.fullmatch(name)) else name, details)


def _reserve_beside(row: Row, header: Header) -> str | None:
    """A column headed Reserves can hold a second list of names, where one headed Reserve holds yes or no."""
    column = header.columns.get("reserve")
    cell = row.cell(column)
    answer = cell.lower() in _YES | _NO | tables.UNKNOWN or section_of(cell, evident=False)
    return None if answer or header.row.cell(column).lower() != "reserves" else cell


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
    elif reserve.lower() not in _NO | tables.UNKNOWN and not _reserve_beside(row, header):
        details.trouble = f"Whether this is a reserve should be yes or no, not {quoted(reserve)}."
    if header.overrun_by(row):
        details.trouble = "The row has more cells than the header. Write the score without a comma."
    return details


def _by_content(row: Row, column: int) -> Details:
    if len(row.filled) > _WIDEST_WITHOUT_HEADER:
        return Details(trouble="A row with so many cells needs a header.")
    details = Details()
    for at in range(column + 1, len(row.cells)):
        if row.cells[at] and not details.trouble and not _read_cell(row.cell(at), details, at == column + 1):
            details.trouble = f"{quoted(row.cell(at))} is neither a score nor a membership."
    if tables.splits_number(row, column + 1):
        details.trouble = "The score is split over two cells. Write it without a comma."
    return details


def _read_cell(cell: str, details: Details, score_column: bool = True) -> bool:
    number, premium = tables.whole_number(cell), _membership(cell)
    if number is not None and (score_column or premium is None):
        add_score(number, details)
    elif premium is not None:
        add_membership(premium, details)
    else:
        return cell.lower() in tables.UNKNOWN or (cell[0] != "-" and _only_details(cell, details))
    return True


def _only_details(cell: str, details: Details) -> bool:
    return len(cell) < _LONGEST_DETAIL and read_note(cell, details)


def _membership(cell: str) -> bool | None:
    if cell.lower() in _YES | _NO:
        return cell.lower() in _YES
    details = Details()
    return details.premium if _only_details(cell, details) and not details.reserve else None
