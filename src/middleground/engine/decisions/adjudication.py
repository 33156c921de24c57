"""Settling one round that is written down by name, with no tournament around it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from middleground.engine.errors import AgainstRules
from middleground.engine.model.draws import group_sizes
from middleground.engine.model.position import Position
from middleground.engine.model.rules import Rules
from middleground.engine.model.settlement import Border, RoundResults, borders, settle
from middleground.engine.model.verdict import Outcome
from middleground.engine.text import plural


@dataclass(frozen=True, slots=True)
class Bombardment:
    """A holder's 1v1 game against their target, in a `Case`. `hit` is whether the holder won."""

    by: str
    target: str
    hit: bool


@dataclass(frozen=True, slots=True)
class Case:
    """One round written down by name, for `adjudicate`: the position before it, and who won what."""

    position: Position
    sets: tuple[str | None, ...]  # each border's winner, or None where nothing moves
    middle: tuple[str, ...]
    bombardments: tuple[Bombardment, ...] = ()
    withdrawn: tuple[str, ...] = ()
    rules: Rules = field(default_factory=Rules)
    final: bool = False  # with no round limit


@dataclass(frozen=True, slots=True)
class Adjudication:
    """How a `Case` ends: the survivors' territories, the new holders, and whether play goes on."""

    ring: tuple[tuple[str, int], ...]
    holders: tuple[str, ...]
    outcome: Outcome
    leaders: tuple[str, ...]


class _SetResult(NamedTuple):
    winner: int  # a seat
    loser: int


def adjudicate(case: Case) -> Adjudication:
    """Settle one round from its results alone, with no tournament around it. An impossible case is refused."""
    position, rules = case.position, case.rules
    position.check(rules)
    if case.final and position.round < rules.round_limit:
        raise AgainstRules(f"Round {rules.round_limit} is the final one, not round {position.round}.")
    names = [name for name, _ in position.ring]
    ring = {seat: land for seat, (_, land) in enumerate(position.ring)}
    results = RoundResults(
        ring,
        _sets(case, borders(rules, ring)),
        _hits(case),
        _middle(case),
        withdrawn={position.seat_of(name) for name in case.withdrawn},
        final=case.final or position.round == rules.round_limit,
    )
    settled = settle(rules, results)
    return Adjudication(
        tuple((names[seat], land) for seat, land in settled.ring),
        tuple(names[seat] for seat in settled.holders),
        settled.verdict.outcome,
        tuple(names[seat] for seat in settled.verdict.leaders),
    )


def _sets(case: Case, pairs: list[Border]) -> list[_SetResult]:
    if len(case.sets) != len(pairs):
        raise AgainstRules(f"The ring has {plural(len(pairs), 'border')}, but {len(case.sets)} are given in sets.")
    sets = []
    for name, (left, right) in zip(case.sets, pairs, strict=True):
        if name is not None:
            winner = case.position.seat_of(name)
            if winner not in (left, right):
                between = " and ".join(case.position.ring[seat][0] for seat in (left, right))
                raise AgainstRules(f"{name} can't win the set between {between}.")
            sets.append(_SetResult(winner, loser=right if winner == left else left))
    return sets


def _hits(case: Case) -> list[int]:
    unused = {case.position.seat_of(name) for name in case.position.holders}
    hits = []
    for bombardment in case.bombardments:
        by, target = case.position.seat_of(bombardment.by), case.position.seat_of(bombardment.target)
        if by not in unused:
            raise AgainstRules(f"{bombardment.by} can't bombard: each holder of the middle does so once (F5).")
        if by == target:
            raise AgainstRules(f"{bombardment.by} can't be their own target (R5).")
        unused.remove(by)
        if bombardment.hit:
            hits.append(target)
    return hits


def _middle(case: Case) -> set[int]:
    games = len(group_sizes(len(case.position.ring), case.rules.group_size))
    if len(case.middle) > games:
        raise AgainstRules(f"There are {len(case.middle)} middle winners, but {plural(games, 'middle game')} (R4).")
    winners = {case.position.seat_of(name) for name in case.middle}
    if len(winners) < len(case.middle):
        raise AgainstRules("A middle winner is named twice, but a player is in one middle game only (R4).")
    return winners
