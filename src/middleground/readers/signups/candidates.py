"""What reading a paste gives: its lines, and everyone in them who may be a player.

A *candidate* is a possible player, alone or as a team. One with a *doubt* is never entered unasked. Candidates that
share one doubt make an *offer*, which is taken or left as a whole. A line that gives no candidate is *passed over*.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from middleground.engine.errors import BadInput
from middleground.engine.model.player import MAX_SCORE, Entrant, joined
from middleground.engine.text import clean_name, name_key, plural, tidy
from middleground.readers.tables import spoiled

Choice = Literal["entered", "reserve", "out"]


class Text(NamedTuple):
    line: int
    text: str


class Offer(NamedTuple):
    """One answer to the question about the lines from `line` on. `reading` tells its answers apart."""

    line: int
    question: str
    reading: int = 0


@dataclass(frozen=True, slots=True)
class Candidate:
    """With a `doubt`, `choice` is only a suggestion, and a member's name is empty if none could be read."""

    members: tuple[Entrant, ...]
    line: int
    text: str
    choice: Choice = "entered"
    team: str = ""  # a name of the team's own
    doubt: str | None = None
    offer: Offer | None = None
    about_name: bool = False  # the doubt is only where the name ends, which the site can settle
    others: tuple[str, ...] = ()  # what else the name could be
    left: bool = False  # struck out, or under a heading for those who are out
    reserve: bool = False  # stands among the reserves, whatever the choice
    said: tuple[str, ...] = ()  # the notes, headings and messages that the organiser has to judge
    posted: bool = False  # some of those are messages
    more_lines: tuple[int, ...] = ()  # of repeats, messages and further members

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(member.name for member in self.members)

    @property
    def name(self) -> str:
        return self.team or joined(filter(None, self.names))

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(name_key(name) for name in self.names if name)

    @property
    def lines(self) -> tuple[int, ...]:
        return (self.line, *self.more_lines)

    @property
    def entrant(self) -> Entrant:
        if len(self.members) == 1:
            return replace(self.members[0], reserve=self.choice == "reserve")
        return Entrant.team(self.members, self.team, self.choice == "reserve")

    def asked(self, doubt: str, *said: str) -> "Candidate":
        """With a doubt of its own, which the site can't settle."""
        return replace(self, doubt=doubt, offer=None, about_name=False, said=(*self.said, *said))

    def offered(self, offer: Offer) -> "Candidate":
        return replace(self, doubt=offer.question, offer=offer)

    def as_reserve(self) -> "Candidate":
        return replace(self, reserve=True, choice="out" if self.choice == "out" else "reserve")

    def unticked(self) -> "Candidate":
        return replace(self, choice="out")

    def as_left(self, doubt: str) -> "Candidate":
        return replace(self.asked(doubt), left=True, choice="out")

    def as_team_of(self, size: int) -> "Candidate":
        if len(self.members) == size or self.left or (self.posted and self.doubt):
            return self
        wrong = self.asked(f"This has {plural(len(self.members), 'name')}, and a team has {size}.")
        return wrong if self.posted else wrong.unticked()

    def checked(self) -> "Candidate":
        """With a doubt in place of any name or score that can't be stored."""
        found, members = self, []
        for member in self.members:
            if (member.score or 0) > MAX_SCORE:
                found = found.asked(f"The score {member.score:,} is higher than any on the site.")
                member = replace(member, score=None)
            if "\ufffd" in member.name:
                found = found.asked("A letter of the name was lost when the file was saved.")
            fault = _fault(member.name)
            if fault and (member.name or not found.doubt):
                found = replace(found.asked(fault), choice="out")
            members.append(replace(member, name="" if fault else clean_name(member.name)))
        if self.team and _fault(self.team):
            found = replace(found.asked(_fault(self.team)), team="")
        others = tuple(name for name in self.others if not _fault(name))
        return replace(found, members=tuple(members), others=others)


def _fault(name: str) -> str:
    if spoiled(name):
        return f"In place of the name there is {spoiled(name)}."
    try:
        clean_name(name)
    except BadInput as error:
        return error.message
    return ""


@dataclass(frozen=True, slots=True)
class Doubt:
    """One question, about one candidate or about all those of a pattern."""

    line: int
    text: str
    reason: str
    guess: str | None  # the likeliest of `names`, if one is
    names: tuple[str, ...]
    lines: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SignupList:
    lines: tuple[Text, ...] = ()  # every filled line of the paste
    candidates: tuple[Candidate, ...] = ()
    unsure: tuple[Text, ...] = ()  # the lines in which the site may find accounts, without their markup
    ignored_columns: tuple[str, ...] = ()
    why_nobody: str = "No line of it reads as a name."

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(each.entrant for each in self.candidates if not each.doubt)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(map(doubt_about, by_question(self.candidates)))

    @property
    def passed_over(self) -> tuple[Text, ...]:
        used: set[int] = set()
        for each in self.candidates:
            used.update(each.lines)
        return tuple(each for each in self.lines if each.line not in used)


def by_question(candidates: Iterable[Candidate]) -> list[list[Candidate]]:
    """The candidates that are in doubt, with those of one question together."""
    questions: dict[object, list[Candidate]] = {}
    for index, each in enumerate(candidates):
        if each.doubt:
            questions.setdefault((each.offer.line, each.doubt) if each.offer else index, []).append(each)
    return list(questions.values())


def doubt_about(candidates: list[Candidate]) -> Doubt:
    first = candidates[0]
    names: dict[str, None] = {}
    lines: set[int] = set()
    for each in candidates:
        names |= dict.fromkeys(filter(None, (each.name, *each.others)))
        lines.update(each.lines)
    text = "\n".join({each.line: each.text for each in candidates}.values())
    guess = first.name if first.name and len(candidates) == 1 else None
    return Doubt(first.line, text, first.doubt or "", guess, tuple(names), tuple(sorted(lines)))


def shown(text: str) -> str:
    """One line, fit to be printed."""
    return "".join(character if character.isprintable() else "?" for character in tidy(text))
