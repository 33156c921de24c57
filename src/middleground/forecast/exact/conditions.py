"""What a player must do to stay in, as a structure and then in words.

A *swing* is what a set brings a player: 1, 0 or -1. Their two sets have at most nine results, so each is tried, and
those that ask more than another for no gain are dropped. What is left are the *alternatives*.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from middleground.engine.model.player import PlayerId
from middleground.engine.text import join_words, plural
from middleground.forecast.exact.extremes import PlayerOutlook
from middleground.forecast.outlook import OpenSet


@dataclass(frozen=True, slots=True)
class Requirement:
    """Results that are together enough for a player to keep a territory through the end-of-round loss."""

    at_least: tuple[int | None, ...]  # for each open set: 1 to win it, 0 not to lose it, None if it doesn't matter
    most_hits: int | None  # from bombardments still to come; None if they can't matter


@dataclass(frozen=True, slots=True)
class Condition:
    """The player stays in if, and only if, one of the alternatives, the middle or the wipeout comes true."""

    player: PlayerId
    sets: tuple[OpenSet, ...]
    threats: tuple[PlayerId, ...]
    alternatives: tuple[Requirement, ...]
    middle: bool  # F8
    wipeout: bool  # F15: everyone is put out, and nobody had more


def condition(player: PlayerId, own: PlayerOutlook, attrition: int, wipeout: bool) -> Condition:
    swings = [each.swings(player) for each in own.sets]
    # For each result of the sets, the hits that the player could take and keep a territory.
    spare = {}
    for result in product(*swings):
        spare[result] = min(len(own.threats), own.land + sum(result) - attrition - 1)
    alternatives = []
    for result, hits in spare.items():
        if hits < 0 or any(spare[other] == hits and _asks_less(other, result) for other in spare):
            continue
        at_least = tuple(None if swing == open[0] else swing for swing, open in zip(result, swings, strict=True))
        alternatives.append(Requirement(at_least, None if hits == len(own.threats) else hits))
    alternatives.sort(key=lambda requirement: requirement.most_hits is not None)
    return Condition(player, tuple(own.sets), tuple(own.threats), tuple(alternatives), own.may_hold, wipeout)


def _asks_less(one: Sequence[int], other: Sequence[int]) -> bool:
    return one != other and all(a <= b for a, b in zip(one, other, strict=True))


def in_words(needed: Condition, name_of: Callable[[PlayerId], str]) -> str:
    """A condition as a sentence without its subject, such as "stays in by winning either set, or the middle"."""
    means = list(dict.fromkeys(_requirement_in_words(needed, each, name_of) for each in needed.alternatives))
    clauses = [f"by {each}" for each in means]
    if needed.middle:
        one_win = len(means) == 1 and means[0].startswith("winning") and _is_one_demand(needed.alternatives[0])
        clauses.append("the middle" if one_win else "by winning the middle")
    if needed.wipeout:
        clauses.append("if the round puts everyone out and nobody had more")
    return ("stays in " if means else "stays in only ") + ", or ".join(clauses)


def _is_one_demand(requirement: Requirement) -> bool:
    return requirement.most_hits is None and 0 not in requirement.at_least


def _requirement_in_words(needed: Condition, requirement: Requirement, name_of: Callable[[PlayerId], str]) -> str:
    parts = _sets_in_words(needed, requirement, name_of)
    if requirement.most_hits:
        parts.append(f"taking at most {plural(requirement.most_hits, 'hit')}")
    elif requirement.most_hits == 0:
        by = join_words(map(name_of, needed.threats), "or") if len(needed.threats) <= 2 else "any bombardment"
        parts.append(f"not being hit by {by}")
    return join_words(parts)


def _sets_in_words(needed: Condition, requirement: Requirement, name_of: Callable[[PlayerId], str]) -> list[str]:
    if len(needed.sets) == 2 and Requirement(requirement.at_least[::-1], requirement.most_hits) in needed.alternatives:
        # It makes no difference which set is which, so a requirement and its mirror image share their words.
        return _WHICHEVER_SET[frozenset(requirement.at_least)].copy()
    same_opponent = len({each.opponent(needed.player) for each in needed.sets}) < len(needed.sets)  # F10
    parts = []
    for each, swing in zip(needed.sets, requirement.at_least, strict=True):
        which = f"set {each.label}" if same_opponent else f"the set against {name_of(each.opponent(needed.player))}"
        if swing is not None:
            parts.append(f"winning {which}" if swing else f"not losing {which}")
    return parts


_WHICHEVER_SET: dict[frozenset[int | None], list[str]] = {
    frozenset({1}): ["winning both sets"],
    frozenset({1, 0}): ["winning one set", "not losing the other"],
    frozenset({1, None}): ["winning either set"],
    frozenset({0}): ["losing neither set"],
    frozenset({0, None}): ["not losing both sets"],
    frozenset({None}): [],
}
