"""The rows of a table as candidates. The name column is certain, unless another cell of the row is unclear."""

import html
import re
from collections.abc import Mapping
from dataclasses import replace

from middleground.engine.model.player import Entrant
from middleground.engine.text import name_key, quoted, tidy
from middleground.readers import tables
from middleground.readers.signups.candidates import Candidate, SignupList, shown
from middleground.readers.signups.columns import NO, YES, layout, members_of
from middleground.readers.signups.teams import member_texts, own_name, team_of
from middleground.readers.signups.words import Details, is_empty_slot, pattern, section_of
from middleground.readers.tables import Header, Row, whole_number

_MARKUP = pattern(
    r"(\*\*|__|~~|`)(.+)\1|[<\[](b|i|u|s|em|del|strong|strike|span|a|player|color|url)\b[^>\]]*[>\]](.+)[<\[]/\3[>\]]"
)
_STRUCK = pattern(r"~~.+~~|[<\[](?:s|del|strike)[>\]]")


def row_text(row: Row) -> str:
    return shown(", ".join(row.filled)[:1000])


def read_table(rows: list[Row], chosen: Mapping[str, str], size: int) -> SignupList:
    top, columns = layout(rows, chosen, size)
    headings = top or Row(0, [])
    members = members_of(headings, columns, size)
    start = (top or next((row for row in rows if len(row.filled) > 1), rows[0])).line
    by_row, used, heading = [], set(), ""
    for row in rows:
        people: list[Candidate] = []
        for member in members:
            people += _people(row, member, headings, size)
        if top and (row.line <= start or Header(top, columns).repeated_by(row)):
            if row.line < start and len(row.cells) >= len(top.cells) and whole_number(row.cell(columns.get("score"))):
                by_row.append(("", [each.asked("This row is above the header.") for each in people]))
            continue
        if len(row.filled) == 1 and (section_of(row.filled[0]) or row.filled[0].endswith(":")):
            heading = row.filled[0]
            continue
        used |= {at for at, cell in enumerate(row.cells) if not is_empty_slot(cell)}
        above = row.line < start and " " in row.filled[0]
        if not top and (above or (chosen and row.line == start)):
            people = [_on_top(each) for each in people]
        by_row.append((row.cell(columns.get("team")), [_under(heading, each) for each in people]))
    found: list[Candidate] = []
    if size > 1:
        found = _teams([(label, people) for label, people in by_row if people], size)
    else:
        for _, people in by_row:
            found += people
    for member in members:
        used -= set(member.values())
    ignored = [shown(headings.cell(at)[:200]) or f"column {at + 1}" for at in sorted(used)]
    return SignupList((), tuple(found), (), tuple(ignored), "The table's column of names is empty.")


def _on_top(found: Candidate) -> Candidate:
    if found.members[0].score is not None:
        return found
    return replace(found.asked("This could be a heading or a name."), choice="out")


def _under(heading: str, found: Candidate) -> Candidate:
    if not heading or section_of(heading) in ("players", "group"):
        return found
    if section_of(heading) == "reserves":
        return found.as_reserve()
    return replace(found.asked(f"This row is under “{shown(heading)}”.", shown(heading)), choice="out")


def _teams(rows: list[tuple[str, list[Candidate]]], size: int) -> list[Candidate]:
    """From each row's team cell and people: a row is a team, or the rows with the same cell are."""
    labels = [name_key(label) for label, _ in rows if label]
    rows = [("" if is_empty_slot(label) or label.lower() in NO else label, people) for label, people in rows]
    if not labels or any(len(people) > 1 for _, people in rows):
        return [team_of(people, own_name(_unmarked(label)), size) for label, people in rows]
    # With merged cells, a team is named only beside its first member.
    merged_cells = len(set(labels)) == len(labels) == sum(bool(label) for label, _ in rows)
    teams: dict[str | int, tuple[str, list[Candidate]]] = {}
    above = ""
    for label, people in rows:
        above = label or (above if merged_cells else "")
        teams.setdefault(name_key(above) or people[0].line, (above, []))[1].extend(people)
    return [team_of(people, own_name(_unmarked(label)), size) for label, people in teams.values()]


def _people(row: Row, columns: Mapping[str, int], headings: Row, size: int) -> list[Candidate]:
    """Everyone in the row's name cell, and under a heading `Reserves` anyone beside them."""
    nameless = Candidate((Entrant(""),), row.line, row_text(row))
    found = nameless
    at = columns.get("score")
    if at is not None and tables.splits_number(row, at) and len(row.cell(at)) < 3:
        found = found.asked("The score is split over two cells. Write it without a comma.")
        # Joined again, or the doubt would offer each later cell as the next column's.
        row = Row(row.line, [*row.cells[:at], row.cell(at) + row.cell(at + 1), *row.cells[at + 2 :]])
    found = _with_details(found, row, columns, headings)
    reserve, beside = row.cell(columns.get("reserve")), []
    if reserve.lower() in YES or section_of(reserve) == "reserves":
        found = found.as_reserve()
    elif reserve.lower() not in NO | tables.UNKNOWN and headings.cell(columns["reserve"]).lower() == "reserves":
        beside = [replace(nameless, members=(Entrant(_unmarked(reserve)),)).as_reserve()]
    elif reserve.lower() not in NO | tables.UNKNOWN:
        found = found.asked(f"Whether this is a reserve should be yes or no, not {quoted(reserve)}.")

    cell = "".join(row.cells[columns["name"] : columns["name"] + 1]).replace("_x000D_", "")
    names = [tables.unguard(tidy(line)) for line in cell.split("\n") if line.strip()]
    if size > 1 and re.search(r"[,;] | (?:and|[&+/]) ", cell):
        names = member_texts(" & ".join(names))
    person = found.members[0] if len(names) < 2 else Entrant("")  # one score can't be everyone's
    if not names and (row.cell(at) or row.cell(columns.get("premium"))):
        return [replace(found.asked("The row has no name."), choice="out"), *beside]
    if len(row.filled) == 1 and re.search(r"[,;|\t] ?\d{3}", cell):
        names = re.split("[,;|\t]", cell)[:1]
        found = found.asked("The cells are not separated as they are on the other lines.")
    elif re.fullmatch(r"(?i)(?:grand |sub)?totals?\b.{0,12}|sum|average", cell) and person.premium is None:
        found = replace(found.asked("This could be a row of totals."), choice="out")
    people = []
    for name in names:
        if person.score is not None or not is_empty_slot(name):
            one = replace(found, members=(replace(person, name=_unmarked(name)),))
            people.append(one.as_left("This name is struck out.") if _STRUCK.search(name) else one)
    return people + beside


def _with_details(found: Candidate, row: Row, columns: Mapping[str, int], headings: Row) -> Candidate:
    score, premium, status = (_unmarked(row.cell(columns.get(key))) for key in ("score", "premium", "status"))
    details = Details(whole_number(re.sub(r"(?i) ?(?:points|pts)$", "", score)))
    if details.score is None and score.lower() not in tables.UNKNOWN:
        found = found.asked(f"The score {quoted(score)} is not a whole number.")
    if premium.lower() in YES | NO:
        # A column headed Freemium asks the opposite question.
        opposite = re.match(r"(?i)free\w*\W*$", headings.cell(columns["premium"])) and premium != "F"
        details.premium = (premium.lower() in YES) != bool(opposite)
    elif premium.lower() not in tables.UNKNOWN and not (details.read(premium) and details.premium is not None):
        found = found.asked(f"The membership {quoted(premium)} is neither premium nor freemium.")
    if not details.read(status):
        found = found.asked(f"Beside the name stands “{shown(status[:200])}”. Is this a player?", shown(status[:200]))
    found = replace(found, members=(Entrant("", details.score, details.premium),))
    return found.as_reserve() if details.reserve else found


def _unmarked(cell: str) -> str:
    """The cell without a number before it, or the BBCode, HTML or Markdown around it."""
    cell = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), cell[:1000])
    cell = re.sub(r"^\d{1,4}[.)] |^@", "", cell.strip())
    markup = _MARKUP.fullmatch(cell)
    return _unmarked((markup[2] or markup[4]).strip()) if markup else cell
