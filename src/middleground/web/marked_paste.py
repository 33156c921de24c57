"""The preview of sign-ups: the paste itself, in order, with each name marked in place.

A line that holds a candidate has a *control* for it: the name to edit, and what to do with them. A *stretch* is a run
of lines, which is folded if it is long and holds nobody. A poster's messages are gathered at their first post.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple
from zlib import crc32

from middleground.app.signup.answers import signed_up
from middleground.app.signup.rows import Row
from middleground.app.signup.tick_list import PossibleList, TickList
from middleground.engine.model.player import why_not
from middleground.engine.model.tournament import Tournament
from middleground.present.views.entrants import entry_words
from middleground.readers.signups.candidates import Candidate, Offer

LONGEST_UNFOLDED = 3


class Piece(NamedTuple):
    text: str
    row: int | None = None  # whose name it is


class Message(NamedTuple):
    byline: str
    text: str


@dataclass(frozen=True, slots=True)
class Control:
    index: int | str
    found: Candidate | None
    fields: list[tuple[str, str]]
    team: str = ""
    choice: str = "entered"
    entered_as: str = "✓ Entered"  # what entering them comes to
    remark: str = ""
    question: str = ""  # the field of the question that it is part of
    found_on_site: bool = False
    picked_from: int | str = ""
    messages: Sequence[Message] = ()


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    text: str
    answer: str
    lists: list[PossibleList] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class MarkedLine:
    number: int
    pieces: list[Piece]
    controls: list[Control]
    questions: list[Question]

    @property
    def holds_somebody(self) -> bool:
        return bool(self.controls or self.questions) or len(self.pieces) > 1


class Stretch(NamedTuple):
    lines: list[MarkedLine]
    folded: bool


class MarkedPaste(NamedTuple):
    stretches: list[Stretch]
    accounts: PossibleList | None
    row_count: int
    blank: Control  # for the script to copy
    asks: bool


def question_field(offer: Offer) -> str:
    return f"list-{offer.line}-{crc32(offer.question.encode())}"


def name_fields(sent: Mapping[str, Any], row: int | str, names: Sequence[str], size: int) -> list[tuple[str, str]]:
    """A field and its value for each member that a team needs."""
    fields = []
    for at, name in enumerate([*names, *[""] * (size - len(names))]):
        key = f"name-{row}-{at}" if at else f"name-{row}"
        fields.append((key, sent.get(key, name).strip()))
    return fields


def marked_paste(ticks: TickList, before: Tournament, after: Tournament, sent: Mapping[str, Any]) -> MarkedPaste:
    """`sent` is the form, if it is coming back with an error."""
    controls = defaultdict(list)
    names: dict[int, list[tuple[str, int]]] = defaultdict(list)
    gathered: set[int] = set()
    known = after.by_name()
    for index, row in enumerate(ticks.rows):
        found = row.candidate
        player = signed_up(after, known, found.names)
        remark, entered_as = "", "✓ Entered"
        if player:
            remark = f"{'signed up earlier' if player.id in before.players else 'new'}: {entry_words(after, player)}"
            if player.listing == "left_out" and why_not(after.rules, player):
                entered_as = "Left out"
            elif player.listing == "waiting" and not player.reserve:
                entered_as = "Waits for room"
        controls[found.line].append(_control(ticks, index, row, sent, remark, entered_as))
        for line in found.lines:
            names[line] += [(name, index) for name in found.names if name]
        if found.posted:
            gathered.update(found.more_lines)
    lists = ticks.possible_lists()
    questions = _questions(ticks, lists, sent)
    lines = [
        MarkedLine(number, _pieces(text, names[number]), controls[number], questions[number])
        for number, text in ticks.lines
        if controls[number] or number not in gathered
    ]
    stretches = []
    for holds_somebody, group in groupby(lines, lambda line: line.holds_somebody):
        stretch = list(group)
        stretches.append(Stretch(stretch, folded=not holds_somebody and len(stretch) > LONGEST_UNFOLDED))
    accounts = next((each for each in lists if not each.offer), None)
    blank = Control("ROW", None, name_fields({}, "ROW", (), ticks.team_size), picked_from="LINE")
    return MarkedPaste(stretches, accounts, len(ticks.rows), blank, any(row.candidate.doubt for row in ticks.rows))


def _control(ticks: TickList, index: int, row: Row, sent: Mapping[str, Any], remark: str, entered_as: str) -> Control:
    found = row.candidate
    said = [each.partition("\n") for each in found.said if "\n" in each]
    return Control(
        index,
        found,
        name_fields(sent, index, found.names, ticks.team_size),
        sent.get(f"team-{index}", found.team),
        sent.get(f"as-{index}", "" if row.must_choose else found.choice),
        entered_as,
        remark or ("not known to the site" if row.unknown_to_site and found.choice != "out" else ""),
        question_field(found.offer) if found.offer and found.doubt else "",
        row.found_on_site and bool(found.doubt),
        found.line if f"line-{index}" in sent else "",
        [Message(byline, text) for byline, _, text in said],
    )


def _questions(ticks: TickList, lists: list[PossibleList], sent: Mapping[str, Any]) -> dict[int, list[Question]]:
    """By the line above which each is asked."""
    by_name: dict[str, Question] = {}
    by_line = defaultdict(list)
    for each in lists:
        if each.offer:
            name = question_field(each.offer)
            if name not in by_name:
                by_name[name] = Question(name, each.offer.question, sent.get(name, ""))
                by_line[ticks.rows[each.rows[0]].candidate.line].append(by_name[name])
            by_name[name].lists.append(each)
    return by_line


def _pieces(text: str, names: list[tuple[str, int]]) -> list[Piece]:
    """The text, cut where each name begins and ends. Of names that overlap, the first is marked."""
    places: list[tuple[int, int, int]] = []
    for name, row in names:
        for match in re.finditer(rf"(?i)(?<![^\W_]){re.escape(name)}(?![^\W_])", text):
            if all(match.end() <= start or end <= match.start() for start, end, _ in places):
                places.append((match.start(), match.end(), row))
                break
    pieces, done = [], 0
    for start, end, row in sorted(places):
        pieces += [Piece(text[done:start]), Piece(text[start:end], row)]
        done = end
    return [*pieces, Piece(text[done:])]
