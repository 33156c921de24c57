"""The ways in which a player can stay in, as a structure and then in words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from middleground.engine.model.player import PlayerId
from middleground.engine.text import join_words, plural
from middleground.forecast.exact.reach import Stake
from middleground.forecast.outlook import OpenSet


@dataclass(frozen=True, slots=True)
class Way:
    """Enough to keep a territory through the end-of-round loss."""

    at_least: tuple[int | None, ...]  # for each open set: 1 to win it, 0 not to lose it, None if it doesn't matter
    most_hits: int | None  # from bombardments still to come; None if they can't matter


@dataclass(frozen=True, slots=True)
class Condition:
    """The player stays in if, and only if, one of the ways, the middle or the wipeout comes true."""

    player: PlayerId
    sets: tuple[OpenSet, ...]
    threats: tuple[PlayerId, ...]
    ways: tuple[Way, ...]
    middle: bool  # F8
    wipeout: bool  # F15: everyone is put out, and nobody had more


def condition(player: PlayerId, stake: Stake, attrition: int, wipeout: bool) -> Condition:
    swings = [each.swings(player) for each in stake.sets]
    # For each result of the sets, the hits that the player could take and keep a territory.
    spare = {each: min(len(stake.threats), stake.land + sum(each) - attrition - 1) for each in product(*swings)}
    ways = [
        Way(
            tuple(None if swing == possible[0] else swing for swing, possible in zip(result, swings, strict=True)),
            None if hits == len(stake.threats) else hits,
        )
        for result, hits in spare.items()
        if hits >= 0 and not any(spare[other] == hits and _asks_less(other, result) for other in spare)
    ]
    ways.sort(key=lambda way: way.most_hits is not None)
    return Condition(player, tuple(stake.sets), tuple(stake.threats), tuple(ways), stake.may_hold, wipeout)


def _asks_less(one: Sequence[int], other: Sequence[int]) -> bool:
    return one != other and all(a <= b for a, b in zip(one, other, strict=True))


def in_words(needed: Condition, name_of: Callable[[PlayerId], str]) -> str:
    """`stays in by winning either set, or the middle`."""
    means = list(dict.fromkeys(_way(needed, way, name_of) for way in needed.ways))
    clauses = [f"by {each}" for each in means]
    if needed.middle:
        one_win = len(means) == 1 and means[0].startswith("winning") and _is_one_demand(needed.ways[0])
        clauses.append("the middle" if one_win else "by winning the middle")
    if needed.wipeout:
        clauses.append("if the round puts everyone out and nobody had more")
    return f"stays in {'' if means else 'only '}{', or '.join(clauses)}"


def _is_one_demand(way: Way) -> bool:
    return way.most_hits is None and 0 not in way.at_least


def _way(needed: Condition, way: Way, name_of: Callable[[PlayerId], str]) -> str:
    parts = _sets(needed, way, name_of)
    if way.most_hits:
        parts.append(f"taking at most {plural(way.most_hits, 'hit')}")
    elif way.most_hits == 0:
        few = len(needed.threats) <= 2
        parts.append(f"not being hit by {join_words(map(name_of, needed.threats), 'or') if few else 'any bombardment'}")
    return join_words(parts)


def _sets(needed: Condition, way: Way, name_of: Callable[[PlayerId], str]) -> list[str]:
    if len(needed.sets) == 2 and Way(way.at_least[::-1], way.most_hits) in needed.ways:
        # It makes no difference which set is which, so a way and its mirror image share their words.
        return _EITHER_WAY_ROUND[frozenset(way.at_least)].copy()
    same_opponent = len({each.opponent(needed.player) for each in needed.sets}) < len(needed.sets)  # F10
    return [
        f"{'winning' if swing else 'not losing'} "
        + (f"set {each.label}" if same_opponent else f"the set against {name_of(each.opponent(needed.player))}")
        for each, swing in zip(needed.sets, way.at_least, strict=True)
        if swing is not None
    ]


_EITHER_WAY_ROUND: dict[frozenset[int | None], list[str]] = {
    frozenset({1}): ["winning both sets"],
    frozenset({1, 0}): ["winning one set", "not losing the other"],
    frozenset({1, None}): ["winning either set"],
    frozenset({0}): ["losing neither set"],
    frozenset({0, None}): ["not losing both sets"],
    frozenset({None}): [],
}
