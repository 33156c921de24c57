"""The lines of one block as candidates, one team to a line (R18).

A line is perhaps a *label*, which is the team's own name, and then its members with a *joiner* between them.
"""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from middleground.readers.signups.candidates import Candidate, Offer
from middleground.readers.signups.entries import Entry, entry_in, read_endings
from middleground.readers.signups.lines import Line
from middleground.readers.signups.words import is_empty_slot, only_details, pattern, section_of

TEAM_IN_A_BLOCK = "Each of these groups of lines could be one team. Are these the teams?"
_OUTSIDE_BRACKETS = r"(?![^()]{0,40}\))"
_JOINERS = [  # the surest kind first
    pattern(
        rf"(\s(?:[&+/|]|and|with|x)\s|,(?!\d{{3}})|;|(?<=\w) (?=@)|(?<=\])(?: -)?\s(?=\[player)){_OUTSIDE_BRACKETS}"
    ),
    pattern(rf"((?<!\[)[&+/]){_OUTSIDE_BRACKETS}"),
    pattern(r"(\s[-–—]\s|\t)"),
]
_LABELLED = [
    pattern(r"([^:\[(]{1,64}):\s?(.+)"),
    pattern(r'"([^"]+)" (.+)'),
    pattern(r"([^\[(&,]{1,64}?)(?:\s[-–—]\s|\t(?![(&+/|]|and\b|with\b))(.+)"),
    pattern(r"([^\[(&,]{1,64}?)\s\(((?:[^()]|\([^()]*\))+)\)"),
    pattern(r"([\w' ]{1,64})(?<! and)(?<! with) (\[player\].+)"),
]
_COUNTED = pattern(r"^(?:(?:team|pair) ?#?(?:\d+|[a-z])\b|#?\d+$)[^\w\[@]*")


class TeamLine(NamedTuple):
    label: str
    members: list[Entry]
    joiner: str


def team_in(line: Line, text: str) -> TeamLine:
    text = _COUNTED.sub("", text[:1000])
    for form in _LABELLED:
        match = form.fullmatch(text)
        if match and not only_details(match[1]):
            team = _members_in(line, match[2])
            if len(team.members) > 1 and not only_details(team.members[0].name):
                return team._replace(label=own_name(match[1]))
    return _members_in(line, text)


def _members_in(line: Line, text: str) -> TeamLine:
    """Each member with their details: `Ann (1712) and Bo, 1650` is two."""
    by_turns = next((joiner.split(text) for joiner in _JOINERS if joiner.search(text)), [text])
    texts: list[str] = []
    for part in map(str.strip, by_turns[::2]):
        if texts and only_details(part):
            texts[-1] += f" ({part})"
        elif not is_empty_slot(part):
            texts.append(part)
    members = [entry_in(line, each) for each in texts]
    return TeamLine("", [each for each in members if each.name], "".join(by_turns[1:2]).replace("\t", " "))


def own_name(label: str) -> str:
    """`Team 3` only counts the teams."""
    return _COUNTED.sub("", label.strip(": \t")).strip('"“” ')


def team_of(members: list[Candidate], name: str) -> Candidate:
    """One candidate from its members', with the first of their doubts."""
    lines = {each.line for each in members} | set(members[0].more_lines)
    doubted = [each for each in members if each.doubt]
    team = replace(
        (doubted or members)[0],
        members=tuple(each.members[0] for each in members),
        line=members[0].line,
        more_lines=tuple(sorted(lines - {members[0].line})),
        team=name,
        others=(),
        about_name=bool(doubted) and all(each.about_name for each in doubted),
    )
    return team.as_reserve() if any(each.reserve for each in members) else team


def people_in(lines: list[Line]) -> list[Entry]:
    return [member for line in lines for member in team_in(line, line.text).members]


def _as_one_team(lines: list[Line], size: int, heading: str) -> Candidate | None:
    """The block as one team, if it is that many people on a line each, or under what may be the team's name."""
    people = people_in(lines)
    name = "" if section_of(heading) else own_name(heading)
    if len(people) == len(lines) == size + 1 and not (heading or lines[0].marker):
        name, people = lines[0].text, people[1:]
    if len(people) != size or (len({each.line.at for each in people}) < size and not name):
        return None
    team = team_of([each.alone() for each in people], name)
    return team if team.doubt else team.offered(Offer(lines[0].at, TEAM_IN_A_BLOCK))


def _each_ends_in_its_name(teams: list[TeamLine]) -> bool:
    """As in `Ann & Bo (Owls)` above `Cy & Di (Bats)`: every line ends in a different note, written as a name is."""
    endings = [team.members[-1].notes[-1] for team in teams if team.members[-1].notes]
    names = {ending for ending in endings if ending[0].isupper() and not section_of(ending)}
    return len(names) == len(teams) > 1


def read_teams(lines: list[Line], size: int, heading: str) -> list[Candidate]:
    one_team = _as_one_team(lines, size, heading)
    if one_team:
        return [one_team]
    teams: list[TeamLine] = []
    for line in lines:
        running = [team_in(line, text) for text in re.split(r"[,;] ", line.text)]  # as in `Ann & Bo, Cy & Di`
        whole = all(len(each.members) == size and "-" not in each.joiner for each in running)
        teams += running if whole else [team_in(line, line.text)]
    teams = [each for each in teams if each.members]
    read_endings([member for team in teams for member in team.members])
    joiners = Counter(each.joiner for each in teams)
    mostly_labelled = sum(bool(each.label) for each in teams) * 2 > len(teams)
    # In `Owls Ann & Bo` above `Bats Cy & Di`, each line may begin with the team's name.
    run_on = len(teams) > 1 and all(
        " " in first.name and not (label or first.tagged) for label, (first, *_), _ in teams
    )
    named_last = _each_ends_in_its_name(teams)
    found = []
    for label, members, joiner in teams:
        last_words = members[-1].notes.pop() if named_last else ""
        if len(members) > 1 and all(each.details.score is None for each in members[:-1]):
            members[-1].details.score = None  # it may be the team's total
        team = team_of([each.alone() for each in members], label)
        sure_joiner = label or joiner.lower() in (" & ", " + ", " and ", " with ") or joiners[joiner] * 2 > len(teams)
        if last_words:
            question = "These lines end in words that could be the team's name. Are these the teams?"
            team = replace(team, team=label or last_words, said=(last_words,)).offered(Offer(lines[0].at, question))
        elif label and (section_of(label) or not (members[0].line.marker or mostly_labelled)):
            team = team.asked("The first words could be the team's name, or say something of it.", label)
        elif team.doubt or all(each.tagged for each in members):
            pass
        elif run_on or joiner.strip() in ("-", "–", "—"):
            question = "These lines may hold more than the members' names. Are these the teams?"
            team = replace(team.offered(Offer(lines[0].at, question)), about_name=run_on)
        elif not sure_joiner:
            team = team.asked("This could be a team, or one name and a note.")
        found.append(team)
    return found
