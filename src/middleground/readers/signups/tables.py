"""The rows of a table as candidates. The name column is certain, unless another cell of the row is unclear."""

import html
import re
from collections.abc import Mapping
from dataclasses import replace

from middleground.engine.model.player import Entrant
from middleground.engine.text import name_key, quoted
from middleground.readers import tables
from middleground.readers.signups.candidates import Candidate, SignupList, Text, shown
from middleground.readers.signups.columns import NO, YES, Columns, layout
from middleground.readers.signups.lines import PLAYER_TAG, Line, split_lines
from middleground.readers.signups.teams import own_name, team_of
from middleground.readers.signups.words import Details, is_empty_slot, section_of
from middleground.readers.tables import Header, Row, heading_key, whole_number


def row_text(row: Row) -> str:
    return shown(", ".join(row.filled)[:1000])


def read_table(rows: list[Row], chosen: Mapping[str, str], size: int) -> SignupList:
    header, members = layout(rows, chosen, size)
    headings = header or Row(0, [])
    start = (header or next((row for row in rows if len(row.filled) > 1 or " " not in row.cell(0)), rows[0])).line
    teams: dict[object, list[Candidate]] = {}
    used, heading, label = set(), "", ""
    for row in rows:
        if len(row.filled) == 1 and (section_of(row.filled[0]) or row.filled[0].endswith(":")):
            heading = row.filled[0] if row.line > start else ""
            continue
        if header and (
            Header(header, members[0]).repeated_by(row) or (row.line < start and len(row.filled) < len(header.filled))
        ):
            continue
        used |= {at for at, cell in enumerate(row.cells) if not is_empty_slot(cell)}
        people = [person for member in members for person in _people(row, member, headings, size)]
        if row.line < start or (row.line == start and chosen and "score" not in members[0]):
            people = [each.asked("This could be a heading or a name.").unticked() for each in people]
        elif section_of(heading) == "reserves":
            people = [each.as_reserve() for each in people]
        elif heading and section_of(heading) != "players":
            people = [
                each.asked(f"This row is under “{shown(heading)}”.", shown(heading)).unticked() for each in people
            ]
        # A row is a team, or else the rows with the same team are. A merged cell names it only in its first row.
        room_above = len(people) == 1 and 0 < len(teams.get(name_key(label), ())) < size
        label = _plain(row.cell(members[0].get("team"))) or (label if room_above else "")
        label = "" if is_empty_slot(label) or label.lower() in NO else label
        key = name_key(label) if label and len(members) == len(people) == 1 else row.line
        teams.setdefault(key, []).extend(replace(each, team=own_name(label)) for each in people)
    found: list[Candidate] = []
    for people in filter(None, teams.values()):
        found += people if size == 1 else [team_of(people, people[0].team)]
    used -= {at for member in members for at in member.values()}
    ignored = [shown(headings.cell(at)[:200]) or f"column {at + 1}" for at in sorted(used)]
    return SignupList((), tuple(found), (), tuple(ignored), "The table's column of names is empty.")


def _people(row: Row, columns: Columns, headings: Row, size: int) -> list[Candidate]:
    """Everyone in the row's name cell."""
    at = columns.get("score")
    if at is not None and tables.splits_number(row, at) and len(row.cell(at)) < 3:
        row = Row(row.line, [*row.cells[:at], row.cell(at) + row.cell(at + 1), *row.cells[at + 2 :]])
        doubt = "The score is split over two cells. Write it without a comma."
        return [each.asked(doubt) for each in _people(row, columns, headings, size)]
    found = _with_details(row, columns, headings)
    cell = "".join(row.cells[columns["name"] :][:1])
    if len(row.filled) == 1 and re.search(r"[,;|\t] ?\d{3}", cell):
        cell = re.split("[,;|\t]", cell)[0]
        found = found.asked("The cells are not separated as they are on the other lines.")
    elif re.fullmatch(r"(?i)(?:grand |sub)?totals?\b.{0,12}|sum|average", cell):
        found = found.asked("This could be a row of totals.").unticked()
    lines = _cell_lines(re.sub(r"[,;] | (?:and|[&+/]) ", "\n", cell) if size > 1 else cell)
    person = found.members[0] if len(lines) < 2 else Entrant("")  # one score can't be everyone's
    if not lines and person != Entrant(""):
        return [found.asked("The row has no name.").unticked()]
    people = []
    for line in lines:
        if person.score is not None or not is_empty_slot(line.text):
            one = replace(found, members=(replace(person, name=line.text),))
            people.append(one.as_left("This is struck out.") if line.struck else one)
    return people


def _with_details(row: Row, columns: Columns, headings: Row) -> Candidate:
    """The row's candidate, as yet with no name."""
    found = Candidate((), row.line, row_text(row))
    score, premium, reserve, status = (
        _plain(row.cell(columns.get(key))) for key in ("score", "premium", "reserve", "status")
    )
    details = Details(whole_number(re.sub(r"(?i) ?(?:points|pts)$", "", score)))
    if details.score is None and score.lower() not in tables.UNKNOWN:
        found = found.asked(f"The score {quoted(score)} is not a whole number.")
    if premium.lower() in YES | NO:
        opposite = heading_key(headings.cell(columns["premium"])) == "freemium" and premium != "F"
        details.premium = (premium.lower() in YES) != opposite
    elif premium.lower() not in tables.UNKNOWN and not (details.read(premium) and details.premium is not None):
        found = found.asked(f"The membership {quoted(premium)} is neither premium nor freemium.")
    if reserve.lower() in YES or section_of(reserve) == "reserves":
        details.reserve = True
    elif reserve.lower() not in NO | tables.UNKNOWN:
        found = found.asked(f"Whether this is a reserve should be yes or no, not {quoted(reserve)}.")
    if not details.read(status):
        found = found.asked(f"Beside the name stands “{shown(status[:200])}”. Is this a player?", shown(status[:200]))
    found = replace(found, members=(Entrant("", details.score, details.premium),))
    return found.as_reserve() if details.reserve else found


def _cell_lines(cell: str) -> list[Line]:
    """A cell is a small paste. Its lines come without their markup, or a number or an `@` before them."""
    cell = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), cell[:1000]).replace("_x000D_", "")
    lines = split_lines([Text(at, text) for at, text in enumerate(cell.split("\n"))])
    for line in lines:
        line.text = re.sub(r"^\d{1,4}[.)] |^@", "", tables.unguard(PLAYER_TAG.sub(r"\1", line.text).replace("\t", " ")))
    return lines


def _plain(cell: str) -> str:
    return " ".join(line.text for line in _cell_lines(cell)) if cell else ""
