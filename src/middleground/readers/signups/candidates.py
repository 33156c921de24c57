"""What is found in a list of sign-ups: everyone who may be a player, and what is left to ask."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from middleground.engine.errors import BadInput
from middleground.engine.model.player import MAX_SCORE, Entrant
from middleground.engine.text import clean_name, quoted
from middleground.readers.tables import spoiled

Choice = Literal["entered", "reserve", "out"]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A possible player. With a `doubt`, `choice` is only a suggestion, and `name` is empty if none could be read."""

    name: str
    score: int | None
    premium: bool | None
    line: int
    text: str
    choice: Choice
    doubt: str | None = None
    left: bool = False  # struck out or withdrawn
    reserve: bool = False  # stands among the reserves, whatever the choice
    about_intent: bool = False  # the doubt is whether they mean to play, which no look-up of the name settles
    as_written: str = ""  # a place in the list that doesn't read as a name, though it may be an account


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
        return tuple(Entrant(e.name, e.score, e.premium, e.reserve) for e in self.candidates if not e.doubt)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        if self.blocks:
            reason = f"{len(self.blocks)} parts of the text could each be the list of players."
            names = tuple(dict.fromkeys(name for block in self.blocks for name in block.all_names))
            return (Doubt(self.blocks[0].line, ", ".join(self.blocks[0].names), reason, None, names),)
        lines = groupby(self.candidates, lambda each: (each.line, each.text, each.doubt))
        offers = [(*key, tuple(each.name for each in group if each.name)) for key, group in lines]
        return tuple(Doubt(at, text, why, next(iter(names), None), names) for at, text, why, names in offers if why)

    @property
    def guesses(self) -> list[str]:
        return [doubt.guess for doubt in self.doubts if doubt.guess]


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

    def question(self, doubt: str, likely: bool = True) -> "Entry":
        self.doubt, self.likely = self.doubt or doubt, self.likely and likely
        self.as_written = self.as_written if likely else ""
        return self

    def question_intent(self, doubt: str) -> "Entry":
        self.about_intent = True
        return self.question(doubt)

    def candidates(self) -> Iterator[Candidate]:
        if (self.score or 0) > MAX_SCORE:
            self.question(f"The score {self.score:,} is higher than any on the site.").score = None
        for at, written in enumerate(self.names or [""]):
            name, fault = _usable(written)
            choice: Choice = "reserve" if self.reserve else "entered"
            if at or self.left or not self.likely or not name:
                choice = "out"
            doubt, text = self.doubt or fault, shown(self.text)
            yield Candidate(
                name,
                self.score,
                self.premium,
                self.line,
                text,
                choice,
                doubt,
                self.left,
                self.reserve,
                self.about_intent,
                "" if at or self.left else self.as_written,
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
