"""Sign-ups from a file or a paste. No entry rule and no cap is applied here."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from middleground.engine.errors import BadInput
from middleground.engine.text import name_key
from middleground.readers.lists import list_text
from middleground.readers.signups.candidates import Candidate, Doubt, PossibleList, SignupList
from middleground.readers.signups.lines import split_lines
from middleground.readers.signups.lists import ALL_BLOCKS
from middleground.readers.signups.replies import read_thread
from middleground.readers.signups.tables import UnknownColumns, find_header, read_table, table_rows
from middleground.readers.workbooks import is_package, read_workbook

__all__ = ["ALL_BLOCKS", "Candidate", "Doubt", "PossibleList", "SignupList", "UnknownColumns", "read_signups"]

MAX_NAMES = 2_000
MAX_MENTIONS = 6_000  # names, repeated names and doubts together


def read_signups(
    data: bytes, columns: Mapping[str, str] = {}, block: int | None = None, organiser: str | None = None
) -> SignupList:
    """Everyone who may be signing up, in order. `columns` answers `UnknownColumns`, and `block` answers `blocks`."""
    if is_package(data):
        rows = read_workbook(data, find_header)
        # A single column is whatever was pasted into it.
        pasted = [(row.line, text) for row in rows for text in row.filled[0].replace("_x000D_", "").split("\n")]
        table = rows if columns or any(len(row.filled) > 1 for row in rows) else None
    else:
        text = list_text(data)
        pasted, table = list(enumerate(text.split("\n"), 1)), table_rows(text, certain=bool(columns))
    found = read_table(table, columns) if table else read_thread(split_lines(pasted), block, organiser)
    if len(found.candidates) > MAX_MENTIONS:
        raise BadInput(f"The list is too long: the limit is {MAX_MENTIONS:,} names, repeats and unclear lines.")
    return replace(found, candidates=_once_each(found.candidates))


def _once_each(mentions: Iterable[Candidate]) -> tuple[Candidate, ...]:
    found: dict[str | int, Candidate] = {}
    for each in mentions:
        key = name_key(each.name) or each.line
        if key in found and found[key].doubt and not each.doubt:
            del found[key]  # their place in the order is that of the sure mention
        found[key] = _merged(found[key], each) if key in found else each
    if len(found) > MAX_NAMES:
        raise BadInput(f"The list is too long: the limit is {MAX_NAMES:,} names.")
    return tuple(found.values())


def _merged(first: Candidate, again: Candidate) -> Candidate:
    # Someone struck from the reserves has moved up, not left.
    if again.left and (first.reserve or not again.reserve):
        return replace(again, name=first.name, score=first.score, premium=first.premium)
    if again.doubt:
        return first
    for detail, one, other in (
        ("score", first.score, again.score),
        ("membership", first.premium, again.premium),
        ("place (player or reserve)", first.choice, again.choice),
    ):
        if None not in (one, other) and one != other:
            return replace(
                first,
                doubt=f"Line {again.line} has this player with another {detail}.",
                about_intent=isinstance(one, str),
            )
    score = again.score if first.score is None else first.score
    return replace(first, score=score, premium=again.premium if first.premium is None else first.premium)
