"""The lines of one block as candidates, one team to a line (R18).

A line is perhaps a *label*, which is the team's own name, and then its members with a *joiner* between them.
"""

import re
from collections import Counter
from dataclasses import replace

from middleground.engine.text import plural
from middleground.readers.signups.candidates import Candidate, Offer
from middleground.readers.signups.entries import Person, alone, person_in, take_last_words
from middleground.readers.signups.lines import Line
from middleground.readers.signups.words import RANK, is_empty_slot, only_details, pattern, section_of

_OUTSIDE_BRACKETS = r"(?![^()]{0,40}\))"
_JOINERS = [
    pattern(rf"( (?:[&+/|]|and|with) |,(?!\d{{3}})|;|(?<=\w) (?=@)|(?<=\])(?: -)? (?=\[player)){_OUTSIDE_BRACKETS}"),
    pattern(rf"((?<!\[)[&+/]){_OUTSIDE_BRACKETS}"),
    pattern(r"(\t| [-–—] )"),
]
_LABEL = pattern(
    r'([^:\[(]{1,64}): ?(.+)|"([^"]+)" (.+)|([^\[(&,]{1,64}?) (?:[-–—] (.+)|\(((?:[^()]|\([^()]*\))+)\)$)'
    rf"|(?!(?:{RANK}|me|myself) )([\w' ]{{1,64}})(?<! and)(?<! with) (\[player\].+)"
)
_COUNTED = pattern(r"^(?:(?:team|pair) ?#?(?:\d+|[a-z])\b|#?\d+$)\W*")


def member_texts(text: str) -> list[str]:
    """Each member with their details: `Ann (1712) and Bo, 1650` is two."""
    members: list[str] = []
    for part in map(str.strip, _split(text)[::2]):
        if members and only_details(part):
            members[-1] += f" ({part})"
        elif not is_empty_slot(part):
            members.append(part)
    return members


def _split(text: str) -> list[str]:
    """Members and joiners by turns, with the surest kind of joiner that the text has."""
    return next((joiner.split(text[:1000]) for joiner in _JOINERS if joiner.search(text[:1000])), [text])


def own_name(label: str) -> str:
    """`Team 3` only counts the teams."""
    return _COUNTED.sub("", label.strip(": ")).strip('"“” ')


def labelled(text: str, lead: str = "") -> tuple[str, str]:
    """The team's own name, if it has one, and the rest. `lead` is what stands in bold or in colour."""
    text = _COUNTED.sub("", text)
    if lead and re.match(rf"{re.escape(lead)} (?!and |with )[^\W\d]", text):
        text = text.replace(lead, f"{lead.rstrip(':')}:", 1)
    match = _LABEL.fullmatch(text)
    if match:
        label, rest = filter(None, match.groups())
        members = member_texts(rest)
        if len(members) > 1 and not only_details(members[0]):
            return own_name(label), rest
    return "", text


def team_of(members: list[Candidate], name: str, size: int) -> Candidate:
    """One candidate from its members', with the first of their doubts."""
    first = next((each for each in members if each.doubt), members[0])
    lines = {each.line for each in members} | set(members[0].more_lines)
    team = replace(
        first,
        members=tuple(each.members[0] for each in members),
        line=members[0].line,
        more_lines=tuple(sorted(lines - {members[0].line})),
        team=name,
        others=(),
        about_name=first.about_name and all(each.about_name for each in members if each.doubt),
    )
    if any(each.reserve for each in members):
        team = team.as_reserve()
    if len(members) != size:
        return replace(team.asked(f"This has {plural(len(members), 'name')}, and a team has {size}."), choice="out")
    return team


def read_teams(lines: list[Line], size: int) -> list[Candidate]:
    rows = []
    for line in _one_team_each(lines, size):
        label, rest = labelled(line.text or line.struck, line.lead)
        people = [person_in(line, text) for text in member_texts(rest)]
        if any(each.name for each in people):
            rows.append((label, [each for each in people if each.name], "".join(_split(rest)[1:2])))
    everyone: list[Person] = []
    for _, people, _ in rows:
        everyone += people
    take_last_words(everyone)
    joiners = Counter(joiner for _, _, joiner in rows)
    labels = sum(bool(label) for label, _, _ in rows)
    # In `Owls Ann & Bo` above `Bats Cy & Di`, each line may begin with the team's name.
    run_on = len(rows) > 1 and not labels and all(" " in row[1][0].name and not row[1][0].tagged for row in rows)
    found = []
    for label, people, joiner in rows:
        line = people[0].line
        if len(people) > 1 and all(each.details.score is None for each in people[:-1]):
            people[-1].details.score = None  # it may be the team's total
        team = team_of([alone(each, Counter()) for each in people], label, size)
        sure_joiner = joiner.strip().lower() in ("&", "+", "and", "with") and joiner != joiner.strip()
        if line.struck and not line.text:
            team = team.as_left("This team is struck out.")
        elif line.struck:
            team = team.asked("Part of this line is struck out.", line.struck)
        elif label and section_of(label) in ("gone", "reserves", "unknown"):
            team = team.asked("The first words could be the team's name or say something of it.", label)
        elif team.doubt or (all(each.tagged for each in people) and (line.marker or not label)):
            pass
        elif label and not line.marker and labels * 2 <= len(rows) > 1:
            team = team.asked("The first words could be the team's name or a heading.", label)
        elif run_on or joiner.strip() in ("-", "–", "—"):
            question = "These lines may hold more than the members' names. Are these the teams?"
            team = replace(team.offered(Offer(lines[0].at, question)), about_name=run_on)
        elif not (sure_joiner or label) and joiners[joiner] * 2 <= len(rows):
            team = team.asked("This could be a team, or one name and a note.")
        found.append(team)
    return found


def _one_team_each(lines: list[Line], size: int) -> list[Line]:
    """Parts `Ann & Bo, Cy & Di`."""
    found = []
    for line in lines:
        teams = re.split(r"[,;] ", line.text)
        if not all(len(member_texts(each)) == size and " - " not in each for each in teams):
            teams = [line.text]
        found += [replace(line, text=text) for text in teams]
    return found
