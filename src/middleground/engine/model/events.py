"""What can happen to a tournament. Events hold outcomes, so loading a log never needs the rules.

Field names are the stored format: add to them, with defaults, and never rename. Each class has a tag in store/codec.py.
"""

from dataclasses import dataclass
from typing import Any, Literal

from middleground.engine.model.board import Naming
from middleground.engine.model.game import Match, Result
from middleground.engine.model.player import Listing, PlayerId
from middleground.engine.model.rules import Rules
from middleground.engine.model.settlement import Settlement
from middleground.engine.model.verdict import Verdict

Order = Literal["drawn", "kept", "position"]
SeedSource = Literal["random", "typed", "carried"]  # carried: it came with a position
Step = Literal["privileges", "medals"]  # what the organiser settles with the site's directors


@dataclass(frozen=True, slots=True)
class Created:
    name: str
    rules: Rules


@dataclass(frozen=True, slots=True)
class RulesChanged:
    rules: Rules


@dataclass(frozen=True, slots=True)
class Retitled:
    name: str
    site_name: str | None


@dataclass(frozen=True, slots=True)
class Introduced:
    text: str  # BBCode; empty removes it


@dataclass(frozen=True, slots=True)
class Noted:
    round: int
    text: str


@dataclass(frozen=True, slots=True)
class OptionsSet:
    """The options that changed. None is for one that didn't."""

    picture: str | None = None
    picture_shows: str | None = None  # a fingerprint of the ring at the time
    odds: bool | None = None
    post_odds: bool | None = None
    exponent: float | None = None
    export_folder: bool = False  # only that it changed: its path is private
    thread: str | None = None  # the forum thread's address
    done: Step | None = None

    @property
    def values(self) -> dict[str, Any]:
        """The new values, by the option's name."""
        names = ("picture", "picture_shows", "odds", "post_odds", "exponent")
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}


@dataclass(frozen=True, slots=True)
class Answered:
    """What the organiser made of a line of the sign-up list. The log is public, so it doesn't hold the line."""

    line: str  # a fingerprint
    choice: Literal["entered", "reserve", "out"]
    name: str = ""  # empty, as are the members, for a line that is no player's
    members: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class NewMember:
    name: str
    score: int | None
    premium: bool | None
    passed: bool
    site_id: int | None = None


@dataclass(frozen=True, slots=True)
class SignedUp:
    """A team's details are in its `members`. A lone player's stand beside their name."""

    player: PlayerId
    name: str
    listing: Listing
    score: int | None
    premium: bool | None
    passed: bool
    site_id: int | None = None
    reserve: bool = False
    members: tuple[NewMember, ...] = ()

    @classmethod
    def of(
        cls, player: PlayerId, name: str, listing: Listing, people: tuple[NewMember, ...], reserve: bool = False
    ) -> "SignedUp":
        if len(people) > 1:
            return cls(player, name, listing, None, None, False, None, reserve, people)
        (only,) = people
        return cls(player, name, listing, only.score, only.premium, only.passed, only.site_id, reserve)

    @property
    def people(self) -> tuple[NewMember, ...]:
        return self.members or (NewMember(self.name, self.score, self.premium, self.passed, self.site_id),)


@dataclass(frozen=True, slots=True)
class Checked:
    player: PlayerId
    score: int | None
    premium: bool | None
    site_id: int | None
    passed: bool
    score_from_site: bool = False
    member: int = 0  # by their number in the team


@dataclass(frozen=True, slots=True)
class LookedUp:
    """The site knows no player of this name, or after all it does."""

    player: PlayerId
    found: bool
    member: int = 0


@dataclass(frozen=True, slots=True)
class Listed:
    player: PlayerId
    listing: Listing
    reserve: bool = False


@dataclass(frozen=True, slots=True)
class Renamed:
    player: PlayerId
    name: str
    member: int | None = 0  # None: the team itself


@dataclass(frozen=True, slots=True)
class Waived:
    player: PlayerId
    reason: str
    member: int = 0


@dataclass(frozen=True, slots=True)
class MemberReplaced:
    player: PlayerId
    member: int
    number: int  # the newcomer's in the team, which is their old one if they are coming back
    newcomer: NewMember
    waiver: str | None
    begun: tuple[str, ...]  # the games in which the old member keeps their seat (R20)


@dataclass(frozen=True, slots=True)
class Seated:
    seed: str
    order: Order
    round: int  # the first to be opened
    ring: tuple[tuple[PlayerId, int], ...]
    holders: tuple[PlayerId, ...]
    names: tuple[str, ...]  # as every draw will spell them, in seat order
    seed_source: SeedSource | None = None  # None before format 3, and where an undone seating had fixed the seed


@dataclass(frozen=True, slots=True)
class Replaced:
    player: PlayerId
    newcomer: PlayerId
    name: str
    matches: tuple[Match, ...]  # in place of the player's own, in their order


@dataclass(frozen=True, slots=True)
class Opened:
    round: int
    stage: int
    final: bool
    matches: tuple[Match, ...]


@dataclass(frozen=True, slots=True)
class Targeted:
    holder: PlayerId
    target: PlayerId | None
    how: Naming
    match: Match | None  # None until the round opens, and when waived


@dataclass(frozen=True, slots=True)
class Linked:
    game: str
    number: int
    site_map: str | None


@dataclass(frozen=True, slots=True)
class Unlinked:
    game: str
    number: int


@dataclass(frozen=True, slots=True)
class Recorded:
    game: str
    result: Result
    number: int | None


@dataclass(frozen=True, slots=True)
class Remade:
    game: str
    reason: str
    without: tuple[PlayerId, ...]


@dataclass(frozen=True, slots=True)
class Swapped:
    """Two games of a set that was entered as a score exchange their results."""

    first: str
    second: str


@dataclass(frozen=True, slots=True)
class Accepted:
    """A site game stands as we have it, whatever the site shows."""

    number: int


@dataclass(frozen=True, slots=True)
class Excused:
    """One fault, such as "fog: no", doesn't hold a result back."""

    fault: str
    number: int | None  # None: on any game
    taken_back: bool = False


@dataclass(frozen=True, slots=True)
class Overruled:
    """R16: the organiser placed a site game otherwise than by the order of the site's numbers."""

    number: int
    proposed: str | None = None  # the match; None if it was to be ignored
    had_proposal: bool = False  # False if no sync had proposed anything


@dataclass(frozen=True, slots=True)
class Ignored:
    number: int


@dataclass(frozen=True, slots=True)
class Invited:
    """R23: a second invitation, sent at the time of its action."""

    player: PlayerId
    games: tuple[str, ...]
    member: int | None = None  # None: a lone player, or a whole team


@dataclass(frozen=True, slots=True)
class Extended:
    """R23: more time to join these games, and perhaps to name a target."""

    player: PlayerId
    hours: int
    games: tuple[str, ...]
    target: bool


@dataclass(frozen=True, slots=True)
class Withdrew:
    player: PlayerId
    repeats: int | None = None  # the number of the suspended drop-out that takes effect again


@dataclass(frozen=True, slots=True)
class Closed:
    round: int
    stage: int
    settlement: Settlement


@dataclass(frozen=True, slots=True)
class Decided:
    """A drop-out or a ruling changed the verdict with no round to close."""

    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Corrected:
    """Reopens the game's round, if it was closed, and suspends all that followed."""

    game: str
    result: Result | None
    reason: str
    exact: bool = False  # only format 1 lacks it

    @property
    def by_format_1(self) -> bool:
        """Whether it is applied in the old way: see `history/format_1.py`."""
        return not self.exact


@dataclass(frozen=True, slots=True)
class Ruled:
    reason: str
    player: PlayerId | None
    territories: int  # given, or taken if below zero
    effect: Literal["none", "returns", "out"]
    repeats: int | None = None  # the number of the suspended ruling that takes effect again


@dataclass(frozen=True, slots=True)
class Lapsed:
    """The point of a suspended drop-out or ruling has come, and it can't take effect."""

    number: int


Event = (
    Created
    | RulesChanged
    | Retitled
    | Introduced
    | Noted
    | OptionsSet
    | Answered
    | SignedUp
    | Checked
    | LookedUp
    | Listed
    | Renamed
    | Waived
    | MemberReplaced
    | Seated
    | Replaced
    | Opened
    | Targeted
    | Linked
    | Unlinked
    | Recorded
    | Remade
    | Swapped
    | Accepted
    | Excused
    | Overruled
    | Invited
    | Extended
    | Ignored
    | Withdrew
    | Closed
    | Decided
    | Corrected
    | Ruled
    | Lapsed
)
Events = tuple[Event, ...]
