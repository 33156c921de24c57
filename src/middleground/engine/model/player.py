"""A player, and whether they may enter (F1, R13)."""

from dataclasses import dataclass
from typing import Literal

from middleground.engine.model.rules import Rules

PlayerId = int
Listing = Literal["entered", "waiting", "left_out", "removed", "replaced"]
Eligibility = Literal["passed", "waived", "unchecked", "fails"]

MAX_SCORE = 100_000


@dataclass(frozen=True, slots=True)
class Entrant:
    """Someone who asks to play. A score or membership of None is unknown.

    Give `site_id` only if the score and membership were read from the site. Without it they count as claims (R13).
    """

    name: str
    score: int | None = None
    premium: bool | None = None
    reserve: bool = False
    site_id: int | None = None


@dataclass(frozen=True, slots=True)
class Player:
    id: PlayerId
    name: str
    listing: Listing
    score: int | None = None
    premium: bool | None = None
    passed: bool = False  # R13: a pass that stands whatever the score becomes
    waiver: str | None = None
    site_id: int | None = None
    former_names: tuple[str, ...] = ()
    score_from_site: bool = False
    unknown_to_site: bool = False
    reserve: bool = False  # waiting by choice, and not just for room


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


def eligibility(rules: Rules, player: Player) -> Eligibility:
    """How a player stands with F1. Unless their pass stands for good, they are judged by their present details."""
    if player.passed or passes(rules, player.score, player.premium):
        return "passed"
    if player.waiver:
        return "waived"
    return "fails" if shortfall(rules, player.score, player.premium) else "unchecked"
