"""Sign-ups from a file or a paste. No entry rule and no cap is applied here."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from middleground.engine.errors import BadInput
from middleground.engine.text import name_key, plural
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
    data: bytes,
    columns: Mapping[str, str] = {},
    block: int | None = None,
    organiser: str | None = None,
    team_size: int = 1,
) -> SignupList:
    """Everyone who may be signing up, in order. `columns` answers `UnknownColumns`, and `block` answers `blocks`."""
    if is_package(data):
        rows = read_workbook(data, lambda rows: find_header(rows, team_size))
        # A single column is whatever was pasted into it.
        pasted = [(row.line, text) for row in rows for text in row.filled[0].replace("_x000D_", "").split("\n")]
        table = rows if columns or any(len(row.filled) > 1 for row in rows) else None
    else:
        text = list_text(data)
        pasted, table = list(enumerate(text.split("\n"), 1)), table_rows(text, bool(columns), team_size)
    found = (
        read_table(table, columns, team_size)
        if table
        else read_thread(split_lines(pasted), block, organiser, team_size)
    )
    if len(found.candidates) > MAX_MENTIONS:
        raise BadInput(f"The list is too long: the limit is {MAX_MENTIONS:,} names, repeats and unclear lines.")
    once = _once_each(found.candidates)
    return replace(found, candidates=once if team_size == 1 else _as_teams(once, team_size))


def _once_each(mentions: Iterable[Candidate]) -> tuple[Candidate, ...]:
    found: dict[frozenset[str] | int, Candidate] = {}
    for each in mentions:
        key = each.keys or each.line
        if key in found and found[key].doubt and not each.doubt:
            del found[key]  # their place in the order is that of the sure mention
        found[key] = _merged(found[key], each) if key in found else each
    if len(found) > MAX_NAMES:
        raise BadInput(f"The list is too long: the limit is {MAX_NAMES:,} names.")
    return tuple(found.values())


def _merged(first: Candidate, again: Candidate) -> Candidate:
    # Someone struck from the reserves has moved up, not left.
    if again.left and (first.reserve or not again.reserve):
        return replace(again, members=first.members, team=first.team)
    if again.doubt:
        return first
    if first.team and again.team and name_key(first.team) != name_key(again.team):
        return replace(first, doubt=f"Line {again.line} has this team as {again.team}.", about_intent=True)
    repeated, members = {name_key(each.name): each for each in again.members}, []
    for one in first.members:
        other = repeated[name_key(one.name)]
        for detail, values in (
            ("score", {one.score, other.score}),
            ("membership", {one.premium, other.premium}),
            ("place (player or reserve)", {first.choice, again.choice}),
        ):
            if None not in values and len(values) > 1:
                doubt = f"Line {again.line} has this player with another {detail}."
                return replace(first, doubt=doubt, about_intent=first.choice in values)
        score = other.score if one.score is None else one.score
        members.append(replace(one, score=score, premium=other.premium if one.premium is None else one.premium))
    return replace(first, members=tuple(members), team=first.team or again.team)


def _as_teams(found: tuple[Candidate, ...], size: int) -> tuple[Candidate, ...]:
    """R18: a team has `size` members, and nobody is in two. What a member says alone is said of their team."""
    standing = [each for each in found if len(each.members) > 1 and not each.left]
    places = Counter(
        name_key(name) for each in standing for name in (*each.names, *{each.team} - {*each.names}) if name
    )
    alone = {key: each for each in found if len(each.members) == 1 for key in each.keys}
    teams = []
    for each in found:
        said = [alone[key] for key in sorted(each.keys & alone.keys()) if alone[key].left or alone[key].about_intent]
        twice = [name for name in (*each.names, each.team) if places[name_key(name)] > 1]
        if len(each.members) == 1 and each.keys & places.keys():
            continue
        if len(each.members) != size:
            doubt = f"This has {plural(len(each.members), 'name')}, and a team has {size}. {each.doubt or ''}"
            each = replace(each, doubt=doubt.strip(), choice="out")
        elif twice and not each.left:
            each = replace(each, doubt=f"{twice[0]} is in the list more than once.", about_intent=True)
        elif said and not each.left:
            doubt = f"See {said[0].name} on line {said[0].line}. {said[0].doubt}"
            each = replace(each, doubt=doubt, left=said[0].left, about_intent=True)
        teams.append(each)
    return tuple(teams)
