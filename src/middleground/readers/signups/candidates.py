"""What is found in a list of sign-ups: everyone who may be a player, and what is left to ask."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, product
from typing import Literal

from middleground.engine.errors import BadInput
from middleground.engine.model.player import MAX_SCORE, Entrant, joined
from middleground.engine.text import clean_name, name_key, quoted
from middleground.readers.tables import spoiled

Choice = Literal["entered", "reserve", "out"]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A possible player: one member, or a team of them.

    With a `doubt`, `choice` is only a suggestion, and a member's name is empty if none could be read.
    """

    members: tuple[Entrant, ...]
    line: int
    text: str
    choice: Choice
    doubt: str | None = None
    left: bool = False  # struck out or withdrawn
    reserve: bool = False  # stands among the reserves, whatever the choice
    about_intent: bool = False  # the doubt is whether they mean to play, which no look-up of the name settles
    as_written: str = ""  # a place in the list that doesn't read as a name, though it may be an account
    team: str = ""  # a name of the team's own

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
    def entrant(self) -> Entrant:
        if len(self.members) == 1:
            return replace(self.members[0], reserve=self.choice == "reserve")
        return Entrant.team(self.members, self.team, self.choice == "reserve")


@dataclass(frozen=True, slots=True)
class Doubt:
    line: int
    text: str
    reason: str
    guess: str | None = None  # the likeliest of `names`
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PossibleList:
    line: int
    heading: str
    names: tuple[str, ...]  # the first few
    all_names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SignupList:
    candidates: tuple[Candidate, ...] = ()
    ignored_columns: tuple[str, ...] = ()
    blocks: tuple[PossibleList, ...] = ()  # if several could be the list; there are then no candidates

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(each.entrant for each in self.candidates if not each.doubt)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        if self.blocks:
            reason = f"{len(self.blocks)} parts of the text could each be the list of players."
            names = tuple(dict.fromkeys(name for block in self.blocks for name in block.all_names))
            return (Doubt(self.blocks[0].line, ", ".join(self.blocks[0].names), reason, None, names),)
        lines = groupby(self.candidates, lambda each: (each.line, each.text, each.doubt))
        offers = [(*key, tuple(each.name for each in group if each.name)) for key, group in lines]
        return tuple(Doubt(at, text, why, next(iter(names), None), names) for at, text, why, names in offers if why)


@dataclass(slots=True)
class Entry:
    """One place in a list, while it is being read. `names` are the ways to read it, the likeliest first."""

    line: int
    text: str
    names: list[str]
    note: str = ""
    tagged: bool = False
    score: int | None = None
    premium: bool | None = None
    reserve: bool = False
    left: bool = False
    doubt: str | None = None
    likely: bool = True
    about_intent: bool = False
    as_written: str = ""
    members: "list[Entry]" = field(default_factory=list)  # of a team
    own_name: str = ""

    @classmethod
    def team(cls, members: "list[Entry]", own_name: str = "") -> "Entry":
        names = [joined("".join(each.names[:1]) for each in members)]
        team = cls(members[0].line, members[0].text, names, members=members, own_name=own_name)
        team.tagged = all(each.tagged for each in members)
        team.likely = len(members) > 1 and all(each.likely for each in members)
        return team

    def question(self, doubt: str, likely: bool = True) -> "Entry":
        self.doubt, self.likely = self.doubt or doubt, self.likely and likely
        self.as_written = self.as_written if likely else ""
        return self

    def question_intent(self, doubt: str) -> "Entry":
        self.about_intent = True
        return self.question(doubt)

    def candidates(self) -> Iterator[Candidate]:
        """One for each reading of a lone name. A team has one, with the doubts of all its members."""
        people = self.members or [self]
        for each in people:
            if (each.score or 0) > MAX_SCORE:
                each.question(f"The score {each.score:,} is higher than any on the site.").score = None
        doubt = next(filter(None, (each.doubt for each in (*people, self))), None)
        left, reserve = any(each.left for each in (self, *people)), any(each.reserve for each in (self, *people))
        about_intent = any(each.about_intent for each in (self, *people))
        team, team_fault = _usable(self.own_name) if self.own_name else ("", None)
        readings = product(*((each.names[:1] if self.members else each.names) or [""] for each in people))
        for at, reading in enumerate(readings):
            names, faults = zip(*map(_usable, reading), strict=True)
            members = tuple(Entrant(name, each.score, each.premium) for name, each in zip(names, people, strict=True))
            choice: Choice = "reserve" if reserve else "entered"
            if at or left or not self.likely or not all(names):
                choice = "out"
            why = next(filter(None, (doubt, *faults, team_fault)), None)
            written = "" if at or left else self.as_written
            yield Candidate(
                members, self.line, shown(self.text), choice, why, left, reserve, about_intent, written, team
            )


def _usable(name: str) -> tuple[str, str | None]:
    if kind := spoiled(name):
        return "", f"In place of the name there is {kind}."
    try:
        return clean_name(name), "A letter of the name was lost when the file was saved." if "\ufffd" in name else None
    except BadInput as error:
        return "", error.message


def shown(text: str) -> str:
    """The start of a line, fit to be printed."""
    return quoted(" ".join(text[:400].split()), 199)[1:-1]
