"""What the readers of sign-ups find on a line: an entrant, or a doubt."""

from dataclasses import dataclass

from middleground.engine.errors import BadInput
from middleground.engine.model.player import Entrant
from middleground.engine.text import clean_name

MAX_SHOWN = 200


@dataclass(frozen=True, slots=True)
class Doubt:
    """A line for the organiser to settle. `guess` is the likeliest name on it."""

    line: int
    text: str
    reason: str
    guess: str | None = None


@dataclass(frozen=True, slots=True)
class Source:
    line: int
    text: str

    def doubt(self, reason: str, guess: str | None = None) -> Doubt:
        shown = " ".join(self.text[: MAX_SHOWN * 2].split())
        shown = shown if len(shown) <= MAX_SHOWN else f"{shown[: MAX_SHOWN - 1]}…"
        try:
            guess = clean_name(guess) if guess else None
        except BadInput:
            guess = None
        return Doubt(self.line, "".join(each if each.isprintable() else "?" for each in shown), reason, guess)

    def enter(self, name: str, details: "Details") -> "Finding":
        try:
            name = clean_name(name)
        except BadInput as error:
            return self.doubt(error.message)
        if "\ufffd" in name:
            return self.doubt("A letter of the name was lost when the file was saved.", name)
        if details.trouble:
            return self.doubt(details.trouble, name)
        return Sighting(self, Entrant(name, details.score, details.premium, details.reserve))


@dataclass(slots=True)
class Details:
    """What stands beside a name. `trouble` is a reason not to enter the player unasked."""

    score: int | None = None
    premium: bool | None = None
    reserve: bool = False
    trouble: str | None = None


@dataclass(frozen=True, slots=True)
class Sighting:
    source: Source
    entrant: Entrant


Finding = Sighting | Doubt
