"""Whether sign-ups are a table, and what each of its columns holds.

A column is known by its heading, by the organiser's word, or in a table with no header by its cells.
"""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import dropwhile

from middleground.engine.errors import BadInput
from middleground.engine.text import join_words, name_key, quoted
from middleground.readers import tables
from middleground.readers.signups.candidates import shown
from middleground.readers.signups.words import only_details
from middleground.readers.tables import Header, Headings, Row, heading_key, whole_number

COLUMNS = {
    "name": (
        *("username", "player", "player name", "name", "usernames", "players", "player names", "names", "user"),
        *("entrant", "entrants", "participant", "participants", "nickname", "nick", "handle", "screen name"),
    ),
    "score": ("score", "points", "pts", "scores", "player score"),
    "premium": (
        *("premium", "membership", "premium member", "premium membership", "membership type", "membership status"),
        *("premium status", "premium/freemium", "prem", "p/f", "account", "account type", "member", "freemium"),
    ),
    "reserve": ("reserve", "reserves", "waiting list", "waitlist"),
    "status": ("status", "listing", "type"),
}
_FIRST = [
    f"{word} {first}"
    for word in ("player", "member", "partner", "name", "username", "p")
    for first in ("1", "one", "a")
]
_TEAM_COLUMNS = COLUMNS | {
    "name": (
        *COLUMNS["name"],
        "member",
        "members",
        "team members",
        "captain",
        "first player",
        "player 1 name",
        *_FIRST,
    ),
    "premium": tuple(heading for heading in COLUMNS["premium"] if heading != "member"),
    "team": ("team name", "team", "pair", "team #", "team number", "team no"),
}
_MEMBER = re.compile(
    r"(?:(?:player|member|name|username|p)(?:\d|one|two|three|four|[a-d])|(?:first|second|third|fourth)(?:player|member)"
    r"|(?:partner|teammate|captain)\d?)(?:name|username)?"
)
CHOSEN = ("name", "score", "premium", "reserve", "team", "name2", "name3", "name4")  # what a column can be said to hold
YES = frozenset({"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "ja", "oui", "wahr", "vrai", "waar", "paid"})
NO = frozenset({"no", "n", "false", "f", "0", "0.0", "nein", "nee", "non", "falsch", "faux", "onwaar"})
_PASTED = re.compile(
    r"^(?:\(?#?\d{1,4}[.):] +\S|\d{1,4}[.)][^\W\d]|[-*•] +\S)|\[(?:\*|player|b\]|s\]|color)|[ (-]\d,\d{3}\b(?!,)"
)


class UnknownColumns(BadInput):
    """A table in which the names could be in any column. `headings` is its first row."""

    def __init__(self, message: str, rows: list[Row]) -> None:
        super().__init__(message)
        width = max(len(row.cells) for row in rows[:6])
        self.headings, *self.rows = [tuple(shown(row.cell(at)[:200]) for at in range(width)) for row in rows[:6]]


def _headings(size: int) -> Headings:
    return COLUMNS if size == 1 else _TEAM_COLUMNS


def find_header(rows: list[Row], size: int) -> Header | None:
    return tables.find_header(rows, _headings(size), {"name"})


def table_rows(text: str, certain: bool, size: int) -> list[Row] | None:
    """The rows, if the text is a table rather than something copied from a thread."""
    text = re.sub(r"(?im)^\[/?code\]|\[/code\]$", "", text)
    delimiter = tables.find_delimiter(text, _headings(size))
    flat = re.sub(r'(?<![^,;\t\n])"[^"]*+"', lambda cell: cell[0].replace("\n", " ").replace(", ", ","), text)
    rows = tables.top_rows(flat, delimiter)
    split = [row for row in rows if len(row.cells) > 1 and not _PASTED.search(",".join(row.cells[:3]))]
    header = find_header(split, size)
    if header:
        below = [row.cell(header.columns["name"]) for row in rows if row.line > header.row.line]
        pasted = list(filter(_PASTED.search, below))
        certain |= len(pasted) * 2 <= len(below) and len(split) + len(header.columns) > 2
        certain |= len(header.columns) > 1 and all(len(row.cells) == len(header.row.cells) for row in rows)
    elif len(split) * 2 >= len(rows) > 0 and not any(re.search(r" [-–(] ?\w|: ", row.cell(0)) for row in split):
        alike = max(Counter(len(row.cells) for row in split).values())
        # Commas with spaces, as people type them, part the cells of a table only where its columns can be told.
        typed = ", " in flat or (size > 1 and " | " in flat)
        certain |= bool(_by_content(split)) or (not typed and alike > max(1, len(rows) / 2))
    return tables.split_rows(text, delimiter) if certain or tables.declared_delimiter(text) else None


def _by_content(rows: list[Row]) -> dict[str, int]:
    """The columns of a table without a header, if the first holds names and no other holds words."""
    columns: dict[str, int] = {}
    rows = [row for row in rows[: tables.TOP] if len(row.cells) > 1]
    for at in range(max((len(row.cells) for row in rows), default=0)):
        cells = [row.cell(at) for row in rows if row.cell(at).lower() not in tables.UNKNOWN]
        if cells and not _counts_rows(cells):
            kinds = Counter(map(_kind, cells))
            kind = kinds.most_common(1)[0][0] if columns else "name"
            if kind in columns and len(cells) * 2 < len(rows):
                kind = "status"
            elif kind in columns or kind not in kinds:
                return {}
            columns[kind] = at
    return columns


def _kind(cell: str) -> str:
    if cell.lower() in YES | NO or (only_details(cell) and re.match(r"(?i)[pfn]", cell)):
        return "premium"
    if whole_number(cell) or (only_details(cell) and cell[0].isdigit()):
        return "score"
    return "status" if only_details(cell) else "name"


def _counts_rows(cells: list[str]) -> bool:
    """Whether these are seats or seeds: small numbers, from 1 up, in any order."""
    numbers = [whole_number(cell.strip("#.)")) or 0 for cell in cells if cell]
    return len(set(numbers)) == len(numbers) > 1 == min(numbers) and max(numbers) <= 2 * len(numbers)


def layout(rows: list[Row], chosen: Mapping[str, str], size: int) -> tuple[Row | None, dict[str, int]]:
    """The header, if there is one, and the place of each column."""
    wide = list(dropwhile(lambda row: len(row.filled) == 1, rows)) or rows  # without a title
    known = find_header(rows, size)
    top = known.row if known else None
    allowed = CHOSEN[: 4 if size == 1 else 4 + size]
    columns = {}
    for key, wanted in chosen.items():
        if key not in allowed:
            raise BadInput(f"A column holds the {join_words(allowed, 'or')}, not {quoted(key)}.")
        places = [(row, at) for row in ([top] if top else rows[: tables.TOP]) for at in range(len(row.cells))]
        headed = [(row, at) for row, at in places if name_key(row.cell(at)) == name_key(wanted)]
        if re.fullmatch(r"[0-9]{1,3}", wanted) and 0 < int(wanted) <= max(len(row.cells) for row in wide):
            columns[key] = int(wanted) - 1
        elif headed:
            top, columns[key] = headed[0]
        else:
            raise UnknownColumns(f"The table has no column {quoted(wanted)}.", wide)
    # Words above a column of numbers are headings.
    numbers = [whole_number(row.cell(at)) for row in wide[1:2] for at, cell in enumerate(wide[0].cells) if cell]
    worded = all(_kind(cell) == "name" for cell in wide[0].filled) or tables.columns_of(wide[0], COLUMNS)
    if not top and any(numbers) and worded and not any(map(whole_number, wide[0].cells)):
        top = wide[0]
    usual = tables.columns_of(top, _headings(size)) if top else _by_content(wide) or _by_content(rows)
    usual = {key: at for key, at in usual.items() if key not in columns and at not in columns.values()}
    if "name" not in columns | usual:
        raise UnknownColumns(f"Line {wide[0].line}: No column is headed 'name'. Say which one holds the names.", wide)
    if top and len(members_of(top, columns | usual, size)) == 1:
        tables.check_header(Header(top, usual))
    if _counts_rows([row.cell(usual.get("score")) for row in rows if top and row.line > top.line]):
        del usual["score"]
    return top, columns | usual


def members_of(top: Row, columns: dict[str, int], size: int) -> list[dict[str, int]]:
    """The columns of each member that a row holds."""
    keys = list(map(heading_key, top.cells))
    places = [at for key, at in columns.items() if key.startswith("name")]
    if size > 1 and len(places) == 1:
        alike = [
            at
            for at, key in enumerate(keys)
            if _MEMBER.fullmatch(key) or (at != places[0] and [key] == keys[places[0] :][:1])
        ]
        places = sorted({*alike, *places}) if len(alike) < size else alike
        if keys and all(re.search(r"\d", keys[at]) for at in places):
            places.sort(key=lambda at: re.findall(r"\d", keys[at]))
    elif size > 1:
        places = [columns[key] for key in sorted(columns) if key.startswith("name")]
    if len(places) == 1:
        return [columns]
    shared = {key: at for key, at in columns.items() if key not in ("score", "premium")}
    members = [shared | {"name": at} for at in places]
    for detail in ("score", "premium"):
        # Headed `Player 2 score` or `Score 2`, or just `Score` after each member. One for the whole team is no use.
        words = {heading_key(word) for word in COLUMNS[detail]}
        plain = [at for at, key in enumerate(keys) if key in words]
        own = [_own_columns(keys, member["name"], number, words) for number, member in enumerate(members, 1)]
        if plain and (places[0] < plain[0] < places[1] or all(own[1:])):
            own[0] = own[0] or plain
        for number, member in enumerate(members):
            found = own[number] or (plain[number:] if len(plain) == len(members) else [])
            if found:
                member[detail] = found[0]
    return members


def _own_columns(keys: list[str], place: int, number: int, words: set[str]) -> list[int]:
    """Those headed with one of `words`, and with the heading or the number of the member whose name is at `place`."""
    own = re.sub("(?<=.)(?:user)?name$", "", "".join(keys[place:][:1]))
    numbered = own[-1] if own[-1:].isdigit() else str(number)
    headed = {
        text for word in words for each in (own, numbered) for text in (each + word, word + each, f"{each}s{word}")
    }
    return [at for at, key in enumerate(keys) if key in headed]
