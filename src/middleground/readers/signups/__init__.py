"""Sign-ups from a file or a paste. No entry rule and no cap is applied here.

Only the certain is read as a player: a table's name column, the plain lines of the one list, and a poster whose only
message is a plain yes. Whatever else could be a player is a doubt, and every other line is kept to be shown.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from middleground.engine.errors import BadInput
from middleground.readers.lists import list_text
from middleground.readers.signups.candidates import Candidate, Doubt, SignupList, Text, shown
from middleground.readers.signups.columns import UnknownColumns, find_header, table_rows
from middleground.readers.signups.lines import split_lines
from middleground.readers.signups.repeats import once_each
from middleground.readers.signups.replies import read_thread
from middleground.readers.signups.tables import read_table, row_text
from middleground.readers.workbooks import is_package, read_workbook

__all__ = ["Candidate", "Doubt", "SignupList", "UnknownColumns", "read_signups"]

MAX_PASTE = 500_000
MAX_PIECES = 40_000
MAX_NAMES = 2_000
MAX_MENTIONS = 6_000  # names, repeated names and doubts together


def read_signups(
    data: bytes, columns: Mapping[str, str] = {}, organiser: str | None = None, team_size: int = 1, title: str = ""
) -> SignupList:
    """Everyone who may be signing up, in order. `columns` answers `UnknownColumns`; `title` is the tournament's."""
    pasted = []
    if is_package(data):
        rows = read_workbook(data, lambda rows: find_header(rows, team_size))
        table = rows if columns or any(len(row.filled) > 1 for row in rows) else None
        for row in rows:  # a single column is whatever was pasted into it
            pasted += [Text(row.line, text) for text in row.filled[0].replace("_x000D_", "").split("\n")]
        lines = [Text(row.line, row_text(row)) for row in rows]
    else:
        text = list_text(data)
        table = table_rows(text, bool(columns), team_size)
        pasted = [Text(number, line) for number, line in enumerate(text.split("\n"), 1)]
        lines = [Text(each.line, shown(each.text)) for each in pasted if shown(each.text)]
    if table:
        found = read_table(table, columns, team_size)
    else:
        _check_length("\n".join(each.text for each in pasted))
        found = read_thread(split_lines(pasted), organiser or "", team_size, title)
    if len(found.candidates) > MAX_MENTIONS:
        raise BadInput(f"The list is too long: the limit is {MAX_MENTIONS:,} names, repeats and unclear lines.")
    once = once_each([each.checked() for each in found.candidates])
    once = [each.as_team_of(team_size) for each in once]
    if len(once) > MAX_NAMES:
        raise BadInput(f"The list is too long: the limit is {MAX_NAMES:,} names.")
    return replace(found, lines=tuple(lines), candidates=tuple(once))


def _check_length(paste: str) -> None:
    if len(paste) > MAX_PASTE or len(re.findall(r"[;\t|/•\[\u0336,]|~~| {3,}", paste)) > MAX_PIECES:
        raise BadInput(
            f"The text is too long for a list of sign-ups: the limit is {MAX_PASTE:,} characters, or {MAX_PIECES:,} "
            "separators and tags. Paste only the part that holds the list."
        )
