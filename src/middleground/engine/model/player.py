"""A player, its members, and whether they may enter (F1, R13, R18). A lone player is a team of one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from middleground.engine.model.rules import MAX_TEAM, Rules
from middleground.engine.text import MAX_NAME, name_key

PlayerId = int
Listing = Literal["entered", "waiting", "left_out", "removed", "replaced"]
Eligibility = Literal["passed", "waived", "unchecked", "fails"]

MAX_SCORE = 100_000
AND = " & "
MAX_JOINED_NAME = MAX_TEAM * (MAX_NAME + len(AND))  # of a team that is called by its members

_WORST_FIRST: tuple[Eligibility, ...] = ("fails", "unchecked", "waived", "passed")


def joined(names: Iterable[str]) -> str:
    """R18: what a team with no name of its own is called."""
    return AND.join(names)


@dataclass(frozen=True, slots=True)
class Entrant:
    """Someone who asks to play, or a team of such `members`. A score or membership of None is unknown.

    Give `site_id` only if the score and membership were read from the site. Without it they count as claims (R13).
    """

    name: str
    score: int | None = None
    premium: bool | None = None
    reserve: bool = False
    site_id: int | None = None
    members: "tuple[Entrant, ...]" = ()

    @classmethod
    def team(cls, members: Sequence["Entrant"], name: str = "", reserve: bool = False) -> "Entrant":
        """A team, called by its members unless it has a `name`."""
        return cls(name or joined(member.name for member in members), reserve=reserve, members=tuple(members))


class MemberId(NamedTuple):
    player: PlayerId
    number: int


@dataclass(frozen=True, slots=True)
class Member:
    """One site account in a team."""

    player: PlayerId
    number: int  # within the team, from 0. Whoever takes another's place gets the next one
    name: str
    score: int | None = None
    premium: bool | None = None
    passed: bool = False  # R13: a pass that stands whatever the score becomes
    waiver: str | None = None
    site_id: int | None = None
    former_names: tuple[str, ...] = ()
    score_from_site: bool = False
    unknown_to_site: bool = False
    played_as: tuple[str, ...] = ()  # the former names that this account's games may show

    @property
    def id(self) -> MemberId:
        return MemberId(self.player, self.number)

    @property
    def is_misspelt(self) -> bool:
        """Whether the name is known to be nobody's, so that a new one puts it right and is not another account."""
        return self.unknown_to_site and self.site_id is None


@dataclass(frozen=True, slots=True)
class Player:
    """One seat in the ring."""

    id: PlayerId
    name: str
    listing: Listing
    members: tuple[Member, ...]  # in seat order
    former_members: tuple[Member, ...] = ()  # replaced since the ring was seated (R20)
    former_names: tuple[str, ...] = ()
    reserve: bool = False  # waiting by choice, and not just for room

    @property
    def has_own_name(self) -> bool:
        return self.name != joined(member.name for member in self.members)

    @property
    def is_listed(self) -> bool:
        """Whether it is entered or may yet be. The members of any other are free to join another team."""
        return self.listing not in ("removed", "replaced")

    @property
    def all_members(self) -> tuple[Member, ...]:
        return self.members + self.former_members

    @property
    def names(self) -> list[str]:
        """Every name that means this player: its own and its members'."""
        return [self.name, *(member.name for member in self.all_members)]

    @property
    def earlier_names(self) -> list[str]:
        names = list(self.former_names)
        for member in self.all_members:
            names += member.former_names
        return names

    @property
    def score(self) -> int | None:
        """The mean of the members' scores, as far as they are known."""
        known = [member.score for member in self.members if member.score is not None]
        return round(sum(known) / len(known)) if known else None

    @property
    def premium(self) -> bool | None:
        """Whether every member is premium; None if that is not known."""
        memberships = {member.premium for member in self.members}
        if False in memberships:
            return False
        if None in memberships:
            return None
        return True

    @property
    def unknown_to_site(self) -> list[str]:
        """The members whom the site doesn't know."""
        return [member.name for member in self.members if member.unknown_to_site]

    def member(self, number: int) -> Member:
        return {member.number: member for member in self.all_members}[number]

    def member_called(self, name: str) -> Member | None:
        """Find a member by their name, or else by a former one."""
        by_key: dict[str, Member] = {}
        for member in self.all_members:
            by_key |= dict.fromkeys(map(name_key, member.former_names), member)
        by_key |= {name_key(member.name): member for member in self.all_members}
        return by_key.get(name_key(name))


def shortfall(rules: Rules, score: int | None, premium: bool | None) -> str | None:
    """Why these details fail F1, as far as they are known."""
    reasons = []
    if rules.premium_required and premium is False:
        reasons.append("has no premium membership")
    if score is not None and score < rules.min_score:
        reasons.append(f"has a score of {score}, below {rules.min_score}")
    return " and ".join(reasons) or None


def passes(rules: Rules, score: int | None, premium: bool | None) -> bool:
    known = (score is not None or not rules.min_score) and (premium is not None or not rules.premium_required)
    return known and not shortfall(rules, score, premium)


def eligibility(rules: Rules, who: Player | Member) -> Eligibility:
    """How a member stands with F1: by their present details, unless their pass stands. A team stands as its worst."""
    if isinstance(who, Player):
        return min((eligibility(rules, member) for member in who.members), key=_WORST_FIRST.index)
    if who.passed or passes(rules, who.score, who.premium):
        return "passed"
    if who.waiver:
        return "waived"
    return "fails" if shortfall(rules, who.score, who.premium) else "unchecked"


def failing(rules: Rules, player: Player) -> list[Member]:
    return [member for member in player.members if eligibility(rules, member) == "fails"]


def why_not(rules: Rules, player: Player) -> str | None:
    """Why a player fails F1: `has no premium membership`, or for a team `Bo has no premium membership`."""
    reasons = []
    for member in failing(rules, player):
        who = "" if member.name == player.name else f"{member.name} "
        reasons.append(f"{who}{shortfall(rules, member.score, member.premium)}")
    return "; ".join(reasons) or None
