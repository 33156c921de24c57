"""Every change to a tournament, as a value. `app/commands` decides, previews and executes them.

They are plain data, and live here, so that a refusal or a sync finding can suggest one.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Literal

from middleground.engine.model.events import Step
from middleground.engine.model.player import Entrant
from middleground.engine.model.position import Position
from middleground.engine.model.rules import Rules

BLANK = ""  # in a suggestion: for the organiser to fill in


@dataclass(frozen=True)
class Command:
    """`verb` is its name in the log, in the terminal and in addresses. Keyword-only fields are options there."""

    verb: ClassVar[str]


@dataclass(frozen=True)
class ChangeRules(Command):
    verb = "rules"
    rules: Rules


@dataclass(frozen=True, kw_only=True)
class SetOptions(Command):
    """None keeps a value, and empty text clears it."""

    verb = "set"
    name: str | None = None
    site_name: str | None = None
    picture: str | None = None
    intro: str | None = None
    odds: bool | None = None
    post_odds: bool | None = None
    exponent: float | None = None
    export_folder: str | None = None
    thread: str | None = None


@dataclass(frozen=True)
class MarkDone(Command):
    """The directors have granted the privileges, or the last checklist has been gone through."""

    verb = "done"
    step: Step


@dataclass(frozen=True)
class Introduce(Command):
    """Empty text removes the introduction."""

    verb = "intro"
    text: str


@dataclass(frozen=True)
class Note(Command):
    """Empty text removes the note."""

    verb = "note"
    text: str
    round: int | None = field(default=None, kw_only=True)  # None: the one being played or about to open


@dataclass(frozen=True)
class Answer:
    """What the organiser said of one line of a list. It applies also to someone who has already signed up."""

    question: str  # tells the line again in a later paste
    name: str
    choice: Literal["entered", "reserve", "out"]
    signed_up_as: str | None = None  # if the answer puts right the name of someone who has signed up
    members: tuple[str, ...] = ()  # without them, `name` is the only one


@dataclass(frozen=True)
class SignUp(Command):
    verb = "signup"
    entrants: tuple[Entrant, ...]
    in_doubt: tuple[str, ...] = ()  # names that the list may also hold
    answers: tuple[Answer, ...] = ()
    unknown_to_site: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class _WithDetails(Command):
    score: int | None = None
    premium: bool | None = None
    waiver: str | None = None


@dataclass(frozen=True)
class Add(_WithDetails):
    verb = "add"
    player: str  # or a team: by its own name, or as `Ann & Bo`
    reserve: bool = field(default=False, kw_only=True)
    member: tuple[str, ...] = field(default=(), kw_only=True)  # of a team with a name of its own


@dataclass(frozen=True)
class Edit(_WithDetails):
    verb = "edit"
    player: str
    new_name: str | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Replace(_WithDetails):
    """One account for another in a team (R20), or a whole player or team for another (R15)."""

    verb = "replace"
    old: str
    new: str
    member: tuple[str, ...] = field(default=(), kw_only=True)  # of a new team with a name of its own


@dataclass(frozen=True)
class Remove(Command):
    verb = "remove"
    player: str


@dataclass(frozen=True)
class MakeReserve(Command):
    verb = "reserve"
    player: str


@dataclass(frozen=True)
class Rename(Command):
    verb = "rename"
    player: str
    new_name: str


@dataclass(frozen=True)
class Waive(Command):
    verb = "waive"
    player: str
    reason: str = field(kw_only=True)


@dataclass(frozen=True, kw_only=True)
class Start(Command):
    verb = "start"
    seed: str | None = None  # None: a random one
    keep_order: bool = False


@dataclass(frozen=True)
class TakeOver(Command):
    verb = "start"
    position: Position
    settings: Mapping[str, Any] = field(default_factory=dict)  # of the rules, where they differ
    seed: str | None = None  # as typed: it takes the place of the carried one
    carried_seed: str | None = None  # the position's own


@dataclass(frozen=True, kw_only=True)
class Open(Command):
    verb = "open"
    final: bool = False


@dataclass(frozen=True)
class Close(Command):
    verb = "close"


@dataclass(frozen=True)
class Bombard(Command):
    verb = "bombard"
    holder: str
    target: str | None = None
    _: KW_ONLY
    draw: bool = False
    waive: bool = False
    round: int | None = None  # if given, a request that is sent again later can't aim the next bombardment


@dataclass(frozen=True)
class ChooseOwnTarget(Command):
    """A holder, by their private link, may do less than the organiser."""

    verb = "bombard"
    holder: int
    target: str
    round: int | None = None


@dataclass(frozen=True)
class RecordResult(Command):
    """A forfeit may name a set by its label, and is then of all its open games."""

    verb = "result"
    game: str
    winner: str
    _: KW_ONLY
    forfeit: bool = False
    number: int | None = None


@dataclass(frozen=True)
class RecordScore(Command):
    """A set's score for `player`, with the results already in. `against` or `match` says which of their sets."""

    verb = "score"
    player: str
    won: int
    lost: int
    _: KW_ONLY
    against: str | None = None
    match: str | None = None


@dataclass(frozen=True)
class NumberGames(Command):
    """`text` is copied from the site's game finder, or lists numbers in the order that the games were created."""

    verb = "numbers"
    text: str


@dataclass(frozen=True)
class RecordResults(Command):
    """All or none."""

    verb = "results"
    by_line: Mapping[int, RecordResult | RecordScore]


@dataclass(frozen=True)
class Link(Command):
    verb = "link"
    game: str
    number: int
    move: bool = field(default=False, kw_only=True)  # first take the number off the game that has it


@dataclass(frozen=True)
class Unlink(Command):
    verb = "unlink"
    game: str


@dataclass(frozen=True)
class Remake(Command):
    verb = "remake"
    game: str
    _: KW_ONLY
    reason: str
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Void(Command):
    verb = "void"
    game: str
    reason: str = field(kw_only=True)


@dataclass(frozen=True)
class InviteAgain(Command):
    """R23: a second invitation, sent just now, to the games that a player or a team's member hasn't joined."""

    verb = "invited"
    player: str


@dataclass(frozen=True)
class Extend(Command):
    """R23: more time to join games, or to name a target."""

    verb = "extend"
    player: str
    hours: int = field(kw_only=True)


@dataclass(frozen=True)
class MarkAsked(Command):
    """Notes that a player has been asked for their target. Like a tick, it is kept beside the log."""

    verb = "asked"
    player: str


@dataclass(frozen=True)
class Forfeit(Command):
    """R14, for each game that the last sync found the player had not joined in time."""

    verb = "forfeit"
    player: str


@dataclass(frozen=True)
class Withdraw(Command):
    verb = "withdraw"
    player: str


@dataclass(frozen=True)
class Accept(Command):
    verb = "accept"
    numbers: tuple[int, ...]
    always: bool = field(default=False, kw_only=True)  # their faults, on every game from now on


@dataclass(frozen=True)
class Unaccept(Command):
    """Stops accepting a fault on every game. Results that were recorded meanwhile stand."""

    verb = "unaccept"
    fault: str


@dataclass(frozen=True)
class Placing:
    """Which match a site game is of."""

    number: int
    match: str | None  # None: it is no part of the tournament
    replaces: int | None = None  # the site game that it was made in place of


@dataclass(frozen=True)
class Settle(Command):
    """Answers a sync's doubts, all or none."""

    verb = "settle"
    placings: tuple[Placing, ...]


@dataclass(frozen=True)
class Ignore(Command):
    verb = "ignore"
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class Correct(Command):
    verb = "correct"
    game: str
    winner: str | None = None
    _: KW_ONLY
    void: bool = False
    clear: bool = False
    forfeit: bool = False
    reason: str


@dataclass(frozen=True)
class Ruling(Command):
    verb = "ruling"
    player: str | None = None
    _: KW_ONLY
    give: int = 0
    take: int = 0
    return_with: int = 0
    reason: str


@dataclass(frozen=True)
class Undo(Command):
    verb = "undo"
    keep_syncs: bool = field(default=False, kw_only=True)  # take back the last action that was no sync


@dataclass(frozen=True)
class MarkCreated(Command):
    """Ticks matches or games as created on the site. A tick is kept beside the log, so no undo takes it away."""

    verb = "created"
    labels: tuple[str, ...]
    undo: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class PlayByChance(Command):
    """Finishes the open round's games, in a practice tournament."""

    verb = "practice"


Place = Literal[
    "list", "new", "signup", "status", "games", "sync", "post", "post update", "post final", "notifications", "publish"
]


@dataclass(frozen=True)
class GoTo:
    """A suggestion to look at something, or to begin something that takes more than a few words."""

    verb: Place
