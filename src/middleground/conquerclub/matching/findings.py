"""What a sync can't settle by itself, and the commands that do."""

from dataclasses import dataclass
from typing import Literal

from middleground.engine.text import shell_quote

FindingKind = Literal[
    "settings",  # wrong settings
    "map",  # a wrong map
    "outsider",  # someone in a seat who doesn't belong there
    "seats",  # too few seats, or too many
    "extra",  # a fourth game in a set
    "doubt",  # more than one reading
    "stray",  # no game of ours calls for it
    "disagreement",  # the site's winner is not the one on our record
    "undone",  # the site's result is one that was taken back
    "unclear",  # finished, with no winner that we can record
    "missing",  # the site has no game of that number
    "renamed",  # a new name that we can't take
]
Act = Literal["accept", "ignore", "remake", "link", "result", "correct", "rename", "bombard"]


@dataclass(frozen=True, slots=True)
class Remedy:
    """One way to settle a finding: as a command without the program's name, and as its parts."""

    action: Act
    command: str
    game: str | None = None
    number: int | None = None
    player: str | None = None  # the winner, the holder, or whoever is renamed
    new_name: str | None = None
    reason: str | None = None
    target: str | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    kind: FindingKind
    message: str
    game: str | None = None
    number: int | None = None
    remedies: tuple[Remedy, ...] = ()


def accept(number: int) -> Remedy:
    return Remedy("accept", f"accept {number}", number=number)


def ignore(number: int) -> Remedy:
    return Remedy("ignore", f"ignore {number}", number=number)


def link(game: str, number: int) -> Remedy:
    return Remedy("link", f"link {game} {number}", game, number)


def remake(game: str, reason: str) -> Remedy:
    return Remedy("remake", f"remake {game} --reason {shell_quote(reason)}", game, reason=reason)


def result(game: str, winner: str) -> Remedy:
    return Remedy("result", f"result {game} {shell_quote(winner)}", game, player=winner)


def correct(game: str, winner: str, reason: str) -> Remedy:
    command = f"correct {game} {shell_quote(winner)} --reason {shell_quote(reason)}"
    return Remedy("correct", command, game, player=winner, reason=reason)


def rename(name: str, new_name: str) -> Remedy:
    return Remedy("rename", f"rename {shell_quote(name)} {shell_quote(new_name)}", player=name, new_name=new_name)


def bombard(holder: str, target: str) -> Remedy:
    return Remedy("bombard", f"bombard {shell_quote(holder)} {shell_quote(target)}", player=holder, target=target)
