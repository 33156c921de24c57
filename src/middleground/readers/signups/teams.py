"""How a team is written: its members on one line or under a heading, with or without a name of its own."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from middleground.engine.model.player import AND
from middleground.readers.signups.candidates import Entry
from middleground.readers.signups.lines import PastedLine
from middleground.readers.signups.words import (
    NUMBER,
    RANK,
    TALK,
    is_empty_slot,
    is_name,
    only_details,
    pattern,
    section_of,
)

_WHOLE = r"\[player\].{0,80}?\[/player\]|\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|\b\d,\d{3}\b"  # never parted
_JOINER = pattern(rf"{_WHOLE}|(,? (?:and|with|w/|[&+/|]) |[,;\t]| (?=@)|(?<=\[/player\]) (?:[-–—] )?(?=\[player\]))")
_LOOSE_JOINER = pattern(rf"{_WHOLE}|( [-–—] |[&+/](?!$))")  # may also begin a note, or be part of a name
_BETWEEN_TEAMS = pattern(rf"{_WHOLE}|( vs?\.? |[,;] ?| \| )")
_LABEL = pattern(r"(?P<label>[^:\t\[]{1,64}?)(?P<mark>: ?| [-–—=] |\t| \((?=[^()]*(?:\([^()]*\)[^()]*)*\)$))(.+)")
_NUMBERED = pattern(r"^(?:(?:team|pair) ?#?(?:\d+|[a-z]|one|two|three|four)\b|#?\d+$)\W*|^team(?: name)?(?::|$) ?")
_NOBODY = pattern(r"(?:any|some)(?:one|body)|(?:an?|looking) .+|team .+|myself|partner|friend|(?:team-?)?mate|pleasure")
_DASHES = ("-", "–", "—")
_OR_NOTE = "This could be a team, or one name and a note."
_UNCLEAR = "It is unclear which of these words are the members."


def _parts(text: str, between: re.Pattern[str]) -> list[str]:
    cuts = [0, *(at for mark in between.finditer(text) if mark[1] for at in mark.span()), len(text)]
    return [part for start, end in zip(cuts[::2], cuts[1::2], strict=True) if (part := text[start:end].strip())]


def member_texts(text: str) -> list[str]:
    """Each member with their note: `Ann (1712) and Bo, 1650` is two."""
    parts = _parts(text, _JOINER)
    if len(parts) == 1:
        parts = _parts(text, _LOOSE_JOINER)
    members: list[str] = []
    for part in parts:
        if members and only_details(part):
            members[-1] += f" ({part.strip('()[]')})"
        elif not is_empty_slot(part):
            members.append(part)
    return members


def own_name(label: str) -> str:
    """`Team 3` only counts the teams."""
    return _NUMBERED.sub("", label.strip(": ")).strip('"“” ')


def one_team_a_line(lines: list[PastedLine], size: int) -> list[PastedLine]:
    """The lines with each team's members alone on one, and its name taken off like a number."""
    if size == 1:
        return lines
    found: list[PastedLine] = []
    lines = list(_gathered(lines, size))
    for line, after in zip_longest(lines, lines[1:]):
        heading, _, rest = line.text.partition(":")
        if section_of(heading) in ("players", "reserves") and len(member_texts(rest)) > 1:
            found.append(replace(line, text=f"{heading}:"))
            line = replace(line, text=rest.strip(), lead="", styled=False, apart=False)
        teams = _parts(line.text, _BETWEEN_TEAMS)
        whole = all(len(member_texts(each)) == size and _joiner(each) not in _DASHES for each in teams)
        if not (teams and whole) or ":" in teams[0]:
            teams = [line.text]
        among_named = (found and found[-1].team and not line.apart) or (after and named(after).team and not after.apart)
        for at, text in enumerate(teams):
            found.append(named(replace(line, text=text, apart=line.apart and not at), bool(among_named)))
    return found


def team_of(people: list[Entry], name: str) -> Entry:
    team = Entry.team(people, name)
    if any(TALK.match(word) or _NOBODY.fullmatch(word) for each in people for word in each.names[:1]):
        team.question_intent("One of these words may be no player's name.")
    return team


def named(line: PastedLine, among_named: bool = False) -> PastedLine:
    """The line with any name of the team's own taken off its front."""
    if line.struck and not line.text:
        return replace(line, struck=named(replace(line, text=line.struck, struck="")).text)
    text = re.sub(r"(?i)\b(?:me|myself) (?=\[player\])", "", line.text)
    text = re.sub(r"(?i)^(?:team|pair) ?#?\d+[.):]? ?[-–]? (?=\S.*[&+/,:])", "", text)
    lead = line.lead.strip()
    if lead and "[" not in lead and re.match(rf"{re.escape(lead)} (?!and |with |w/|\d[,.]?\d\d)[\w@\[]", text):
        text = f"{lead.rstrip(':')}:{text.removeprefix(lead)}"
    text = re.sub(r'^["“]([^"”]+)["”] (?=[\w@\[])', r"\1: ", text)
    before, tag, rest = text.partition(" [player]")
    if tag and line.mark and is_name(before) and not re.search(rf"(?i)[\[(:,]|^{RANK}$", before):
        text = f"{before}:{tag}{rest}"
    if labelled := _LABEL.fullmatch(text):
        label, mark, rest = labelled.groups()
        members = member_texts(rest := rest.removesuffix(")") if "(" in mark else rest)
        is_heading = section_of(label) and not (line.mark or among_named)
        alone = mark.startswith(":") or len(_parts(label, _JOINER)) == 1
        if len(members) > 1 and alone and not (is_heading or only_details(members[0]) or "\t" in rest):
            # In `Ann - Canada, Bo - Spain` the first word is no team's name.
            note = rest.partition(mark)[2]
            unclear = bool((section_of(label) and not line.mark) or (note and is_name(note) and not only_details(note)))
            return replace(line, text=rest, team=own_name(label), unclear=unclear, styled=False)
    return replace(line, text=text)


def _gathered(lines: list[PastedLine], size: int) -> Iterator[PastedLine]:
    """Puts on one line each of several teams that stand as a heading above their members."""

    def is_one(line: PastedLine) -> bool:
        return len(member_texts(line.text or line.struck)) == 1 and not section_of(line.text)

    def style(line: PastedLine) -> tuple[bool, ...]:
        labelled = line.text.endswith(":") or bool(re.match(r"(?i)team\b", line.text))
        return labelled, line.styled, line.title, bool(line.mark), line.number is None

    groups: list[list[PastedLine]] = []
    for line in lines:
        top, *members = groups[-1] if groups else [line]
        alike = style(line) == style(members[0]) and not line.apart if members else style(line) != style(top)
        title = own_name(top.text)
        heads = any(style(top)[:4]) and is_one(top) and (not title or is_name(title)) and not line.text.endswith(":")
        if groups and heads and alike and not section_of(line.text) and line.quoted == top.quoted:
            groups[-1].append(line)
        else:
            groups.append([line])
    sizes = [[len(member_texts(line.text or line.struck)) for line in members] for _, *members in groups]
    several = sum(each in ([size], [1] * size) for each in sizes) > 1
    for at, ((top, *members), counts) in enumerate(zip(groups, sizes, strict=True)):
        if not (several and members and (len(members) == 1 or max(counts) == 1)):
            yield from (top, *members)
        else:
            text = AND.join(line.text for line in members)
            raw = " ".join(line.raw.strip() for line in (top, *members))
            struck = ", ".join(line.struck for line in members if line.struck)
            apart = top.apart and not (at and len(groups[at - 1]) > 1)
            team = own_name(top.text)
            yield PastedLine(top.at, raw, text, struck, top.mark, top.number, top.quoted, apart=apart, team=team)


def as_teams(rows: list[tuple[PastedLine, list[Entry]]]) -> list[Entry]:
    """One team from each line's people. What joins them must be sure, or be what joins most of the others."""
    joiners = [_joiner(line.text) for line, _ in rows]
    counts, with_names = Counter(joiners), sum(bool(line.team) for line, _ in rows)
    # In `Owls Ann & Bo` above `Bats Cy & Di`, each line may begin with the team's name.
    spaces = [["".join(each.names[:1]).count(" ") for each in people] for line, people in rows if not line.team]
    run_on = len(spaces) > 1 and all(first > max(rest, default=first) for first, *rest in spaces)
    teams = []
    for (line, people), joiner in zip(rows, joiners, strict=True):
        *others, last = people
        if others and not any(re.search(r"\d{3}", each.note) for each in others):
            # One number after all the names may be the team's total.
            scores = re.findall(rf"(?=\d[,.]?\d\d){NUMBER}", last.note)
            last.note = re.sub(rf"(?=\d[,.]?\d\d){NUMBER}", "", last.note)
            for each, score in zip(people, scores if len(scores) == len(people) else (), strict=False):
                each.note += f" ({score})"
        team = team_of(people, line.team)
        usual = counts[joiner] > max(1, len(rows) / 2)
        odd = joiner == "," and not usual and max(counts.values()) > max(1, len(rows) / 2)
        if others and (odd or (joiner in (*_DASHES, "&", "+", "/") and not usual)):
            team.question_intent(_OR_NOTE)
        elif joiner in _DASHES:
            team.question(_OR_NOTE)
        if any(re.search(r"\w[&+/]\w", name) for each in people if not each.tagged for name in each.names[:1]):
            team.question("One of these names could be two.")
        noted = any(re.match(r":| [-–—=] ", each.note) and not only_details(each.note) for each in others)
        if run_on and not people[0].tagged:
            team.question("The first word could be the team's name.")
        if noted or line.unclear or (line.team and not line.mark and with_names * 2 < len(rows)):
            team.question_intent(_UNCLEAR)
        teams.append(team)
    return teams


def _joiner(text: str) -> str:
    """What joins the first two members. A sure one has its spaces."""
    sure = (mark[1] for mark in _JOINER.finditer(text) if mark[1])
    loose = (mark[1].strip() for mark in _LOOSE_JOINER.finditer(text) if mark[1])
    return next(sure, None) or next(loose, "")
