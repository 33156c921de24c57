"""Sign-ups from a file or a paste. No entry rule and no cap is applied here.

Only the certain is read as a player: a table's name column, the plain lines of the one list, and a poster whose only
message is a plain yes. Whatever else could be a player is a doubt, and every other line is kept to be shown.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from middleground.engine.errors import BadInput
from middleground.engine.text import name_key, plural
from middleground.readers.lists import list_text
from middleground.readers.signups.candidates import Candidate, Doubt, SignupList, Text, shown
from middleground.readers.signups.columns import UnknownColumns, find_header, table_rows
from middleground.readers.signups.lines import split_lines
from middleground.readers.signups.replies import read_thread
from middleground.readers.signups.tables import read_table, row_text
from middleground.readers.workbooks import is_package, read_workbook

__all__ = ["Candidate", "Doubt", "SignupList", "UnknownColumns", "read_signups"]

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
        found = read_thread(split_lines(pasted), organiser or "", team_size, title)
    if len(found.candidates) > MAX_MENTIONS:
        raise BadInput(f"The list is too long: the limit is {MAX_MENTIONS:,} names, repeats and unclear lines.")
    once = _once_each(each.checked() for each in found.candidates)
    if len(once) > MAX_NAMES:
        raise BadInput(f"The list is too long: the limit is {MAX_NAMES:,} names.")
    if team_size > 1:
        once = _in_one_team_each(once, team_size)
    return replace(found, lines=tuple(lines), candidates=tuple(once))


def _once_each(mentions: Iterable[Candidate]) -> list[Candidate]:
    found: dict[object, Candidate] = {}
    for each in mentions:
        # Each offer is whole by itself, so it keeps a name that another offer has too.
        key: object = each.keys or each.line
        if key in found and each.offer and found[key].offer not in (None, each.offer):
            key = (key, each.offer)
        if key not in found:
            found[key] = each
        elif found[key].doubt and not each.doubt and not each.posted:
            found[key] = _merged(each, found.pop(key))  # their place in the order is that of the sure mention
        else:
            found[key] = _merged(found[key], each)
    return list(found.values())


def _merged(first: Candidate, again: Candidate) -> Candidate:
    """One candidate for two mentions. Whatever the second says against them is asked about."""
    if first.offer and again.posted:
        first = replace(first, offer=None, doubt=again.doubt, about_name=False, choice=again.choice)
    more = tuple(at for at in dict.fromkeys((*first.more_lines, *again.lines)) if at != first.line)
    both = replace(first, more_lines=more, team=first.team or again.team, posted=first.posted or again.posted)
    if again.left and (first.reserve or not again.reserve):
        return both.as_left(f"See line {again.line}. {again.doubt}")
    if again.left:  # struck from the reserves, they have moved up
        return both
    if again.posted:
        both = replace(both, text=f"{first.text}\n{again.text}", said=(*first.said, *again.said))
        return both.asked(again.doubt) if again.doubt else both
    if again.doubt and again.said and not first.offer:
        return both.asked(f"They are also on line {again.line}, with “{again.said[0]}”. Are they playing?", *again.said)
    if again.doubt or first.doubt:
        return both
    if first.team and again.team and name_key(first.team) != name_key(again.team):
        return both.asked(f"Line {again.line} has this team as {again.team}.")
    if first.reserve != again.reserve:
        return both.asked(f"Line {again.line} has this player with another place (player or reserve).")
    repeated, members = {name_key(each.name): each for each in again.members}, []
    for one in first.members:
        other = repeated.get(name_key(one.name), one)
        for detail, values in (("score", {one.score, other.score}), ("membership", {one.premium, other.premium})):
            if len(values - {None}) > 1:
                return both.asked(f"Line {again.line} has this player with another {detail}.")
        score = other.score if one.score is None else one.score
        members.append(replace(one, score=score, premium=other.premium if one.premium is None else one.premium))
    return replace(both, members=tuple(members))


def _in_one_team_each(found: list[Candidate], size: int) -> list[Candidate]:
    """R18: nobody is in two teams. What is said of one member alone is said of their team."""
    teams = [each for each in found if len(each.members) > 1]
    in_teams = frozenset[str]().union(*(each.keys for each in teams))
    lone = {min(each.keys): each for each in found if len(each.members) == 1 and each.keys & in_teams}
    places: Counter[str] = Counter()
    for each in teams:
        if not each.left:
            places.update(name_key(name) for name in (*each.names, *{each.team} - {"", *each.names}))
    kept = []
    for each in found:
        if len(each.members) == 1 and each.keys & in_teams:
            continue
        for key in sorted(each.keys & lone.keys()):
            each = _merged(each, lone[key])
        twice = [name for name in (*each.names, each.team) if places[name_key(name)] > 1]
        if twice and not each.left:
            each = each.asked(f"{twice[0]} is in the list more than once.")
        elif len(each.members) != size and not each.doubt:
            each = each.asked(f"This has {plural(len(each.members), 'name')}, and a team has {size}.")
        kept.append(each)
    return kept
