"""Whether sign-ups are a table, and what each of its columns holds.

A column is known by its heading or by the organiser's word. Without either, the order is name, score, membership.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import dropwhile
from typing import NamedTuple

from middleground.engine.errors import BadInput
from middleground.engine.text import join_words, name_key, quoted
from middleground.readers import tables
from middleground.readers.signups.candidates import shown
from middleground.readers.signups.words import has_letter, only_details
from middleground.readers.tables import Header, Headings, Row, heading_key, whole_number

_HEADINGS = {
    "name": "username|player|player name|name|usernames|players|player names|names|user|entrant|entrants|participant"
    "|participants|nickname|nick|handle|screen name",
    "score": "score|points|pts|scores|player score",
    "premium": "premium|membership|premium member|premium membership|membership type|membership status|premium status"
    "|premium/freemium|prem|p/f|account|account type|freemium",
    "reserve": "reserve|reserves|waiting list|waitlist",
    "status": "status|listing|type",
}
_FIRST_MEMBER = (
    "member|members|team members|captain|first player|player 1|player one|player a|player 1 name|member 1|p1"
)
_TEAM_HEADINGS = _HEADINGS | {
    "name": f"{_HEADINGS['name']}|{_FIRST_MEMBER}|name 1|username 1|partner 1",
    "team": "team name|team|pair|team #|team number|team no",
}
_MEMBER = (
    r"(?:player|member|name|username|p)(?:\d|one|two|three|four|[a-d])|(?:first|second|third|fourth)(?:player|member)"
    r"|(?:partner|teammate|captain)\d?"
)
_CHOSEN = ("name", "score", "premium", "reserve", "team", "name2", "name3", "name4")
YES = frozenset({"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "ja", "oui", "wahr", "vrai", "waar", "paid"})
NO = frozenset({"no", "n", "false", "f", "0", "0.0", "nein", "nee", "non", "falsch", "faux", "onwaar"})
_FROM_A_LIST = re.compile(
    r"^(?:\(?#?\d{1,4}[.):] +\S|\d{1,4}[.)][^\W\d]|[-*•] +\S)|\[(?:\*|player|b\]|s\]|color)|[ (-]\d,\d{3}\b(?!,)"
)
_MARKER = re.compile(r"\W|\(?\w{1,3}[.)]")
Columns = dict[str, int]


class UnknownColumns(BadInput):
    """A table in which the names could be in any column. `headings` is its first row."""

    def __init__(self, message: str, rows: list[Row]) -> None:
        super().__init__(message)
        width = max(len(row.cells) for row in rows[:6])
        self.headings, *self.rows = [tuple(shown(row.cell(at)[:200]) for at in range(width)) for row in rows[:6]]


class Layout(NamedTuple):
    header: Row | None
    members: list[Columns]  # for each person that a row holds


def _headings(size: int) -> Headings:
    texts = _TEAM_HEADINGS if size > 1 else _HEADINGS | {"premium": f"{_HEADINGS['premium']}|member"}
    return {column: text.split("|") for column, text in texts.items()}


def find_header(rows: list[Row], size: int) -> Header | None:
    return tables.find_header(rows, _headings(size), {"name"})


def table_rows(text: str, chosen: bool, size: int) -> list[Row] | None:
    """The rows, if the text is a table rather than something copied from a thread."""
    text = re.sub(r"(?im)^\[/?code\]|\[/code\]$", "", text)
    delimiter = tables.find_delimiter(text, _headings(size))
    flat = re.sub(r'(?<![^,;\t\n])"[^"]*+"', lambda cell: cell[0].replace("\n", " ").replace(", ", ","), text)
    rows = tables.top_rows(flat, delimiter)
    split = [row for row in rows if len(row.cells) > 1 and not _FROM_A_LIST.search(",".join(row.cells[:3]))]
    header = find_header(split, size)
    if header:
        is_table = len(header.columns) > 1 or len(split) * 2 > len(rows)
    elif len(split) * 2 < len(rows) or any(re.search(r" [-–(] ?\w|: ", row.cell(0)) for row in split):
        is_table = False
    else:  # people type a space after a comma, and programs don't
        typed = ", " in flat or (size > 1 and " | " in flat)
        reads_as_list = all(has_letter(row.cell(0)) and only_details(" ".join(row.cells[1:])) for row in split)
        marked = delimiter == "\t" and all(_MARKER.fullmatch(row.cell(0)) for row in split)  # as Word copies a list
        is_table = bool(_in_usual_order(split)) or not (typed or reads_as_list or marked or len(split) == 1)
    return tables.split_rows(text, delimiter) if is_table or chosen or tables.declared_delimiter(text) else None


def _in_usual_order(rows: list[Row]) -> Columns:
    """The columns of a table without a header, if most rows bear that order out. A column of seats is skipped."""
    rows = [row for row in rows[: tables.TOP] if len(row.cells) > 1]
    first = 0
    for at in range(max((len(row.cells) for row in rows), default=0)):
        cells = [row.cell(at) for row in rows]
        if any(cells) and not _counts_rows(cells):
            first = at
            break
    fitting = 0
    for row in rows:
        name, score, premium = row.cell(first), row.cell(first + 1), row.cell(first + 2).lower()
        if name and _could_be_score(score) and (premium in YES | NO | tables.UNKNOWN or only_details(premium)):
            fitting += 1
    if fitting * 2 <= len(rows):
        return {}
    return {"name": first, "score": first + 1, "premium": first + 2, "status": first + 3}


def _could_be_score(cell: str) -> bool:
    return cell.lower() in tables.UNKNOWN or cell[0].isdigit()


def _counts_rows(cells: list[str]) -> bool:
    """Whether these are seats or seeds: small numbers, from 1 up, in any order."""
    numbers = [whole_number(cell.strip("#.)")) or 0 for cell in cells if cell]
    return len(set(numbers)) == len(numbers) > 1 == min(numbers) and max(numbers) <= 2 * len(numbers)


def layout(rows: list[Row], chosen: Mapping[str, str], size: int) -> Layout:
    """`chosen` gives a heading or a number for each column that the organiser has named."""
    wide = list(dropwhile(lambda row: len(row.filled) < 2, rows)) or rows  # without a title
    known = find_header(rows, size)
    if known and len(known.row.filled) < len(wide[0].filled) and not any(has_letter(row.cell(0)) for row in wide):
        known = None  # a title, such as Players, above the rows' numbers
    top = known.row if known else wide[0]
    named = {key: _chosen_column(key, wanted, top, wide, size) for key, wanted in chosen.items()}
    headed, in_order = tables.columns_of(top, _headings(size)), _in_usual_order(rows)
    word_above_scores = not _could_be_score(top.cell((in_order | headed | named).get("score")))
    is_header = known or word_above_scores or any(map(has_letter, chosen.values()))
    header = top if is_header else None
    usual = {}
    for key, at in (headed if header else in_order).items():
        seats = key in ("score", "premium") and _counts_rows([row.cell(at) for row in wide if row is not header])
        if not (seats or key in named or at in named.values()):
            usual[key] = at
    if "name" not in named | usual:
        raise UnknownColumns(f"Line {wide[0].line}: No column is headed 'name'. Say which one holds the names.", wide)
    members = _members(top.cells if header else [], named | usual, size)
    if header and len(members) == 1:
        tables.check_header(Header(header, usual))
    return Layout(header, members)


def _chosen_column(key: str, wanted: str, top: Row, rows: list[Row], size: int) -> int:
    allowed = _CHOSEN[: 4 if size == 1 else 4 + size]
    if key not in allowed:
        raise BadInput(f"A column holds the {join_words(allowed, 'or')}, not {quoted(key)}.")
    if re.fullmatch(r"[0-9]{1,3}", wanted) and 0 < int(wanted) <= max(len(row.cells) for row in rows):
        return int(wanted) - 1
    headings = list(map(name_key, top.cells))
    if name_key(wanted) not in headings:
        raise UnknownColumns(f"The table has no column {quoted(wanted)}.", rows)
    return headings.index(name_key(wanted))


def _members(headings: Sequence[str], columns: Columns, size: int) -> list[Columns]:
    """A score or a membership is a member's only if each of them has such a column. One for the team is no use."""
    keys = list(map(heading_key, headings))
    places = [columns[key] for key in sorted(columns) if key.startswith("name")]
    if size > 1 and len(places) == 1:
        alike = _headed(keys, rf"(?:{_MEMBER})(?:name|username)?")
        if len(alike) < size:  # the first member's column has the usual heading for names
            alike = sorted({*alike, *places, *_headed(keys, "".join(keys[places[0] :][:1]))})
        places = alike
    if len(places) == 1:
        return [columns]
    shared = {key: at for key, at in columns.items() if key not in ("score", "premium")}
    members = [shared | {"name": at} for at in places]
    for detail in ("score", "premium"):
        words = "|".join(map(heading_key, _HEADINGS[detail].split("|")))
        own = _headed(keys, rf"(?:{_MEMBER}|player)?s?(?:{words})\d?")
        for member, at in zip(members, own if len(own) == len(members) else (), strict=False):
            member[detail] = at
    return members


def _headed(keys: list[str], heading: str) -> list[int]:
    """The columns with such a heading, in the order of their numbers. A partner comes after the player."""
    found = [at for at, key in enumerate(keys) if key and re.fullmatch(heading, key)]
    return sorted(found, key=lambda at: (bool(re.search("partner|teammate", keys[at])), re.findall(r"\d", keys[at])))
