from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from middleground.forecast.exact import ceiling
from middleground.forecast.exact.ceiling import Limit, can_be_met

SWINGS = [(-1, 1)] * 4 + [(0,), (0, 1), (-1, 0), (-1, 0, 1)]


def by_trying_everything(limits, middles, hits):
    for swings, winners in product(product(*(each.ahead for each in limits.values())), product(*middles)):
        held = limits | {winner: middle[winner] for winner, middle in zip(winners, middles, strict=True)}
        needed = [max(0, swings[seat] - swings[seat - 1] - limit.room) for seat, limit in held.items()]
        if sum(needed) <= hits and all(needed[seat] <= limit.most_hits for seat, limit in held.items()):
            return True
    return False


@pytest.mark.slow
def test_the_search_agrees_with_trying_everything_in_tight_fields():
    answers = Counter()
    for seed in range(400):
        chance = Random(seed)
        seats, hits = chance.randint(2, 8), chance.randint(0, 3)
        sets = [chance.choice(SWINGS) for _ in range(seats)]
        limits = {
            seat: Limit(
                sorted(-swing for swing in sets[seat - 1]),
                sets[seat],
                room=chance.randint(-1, 2),
                most_hits=hits - (seat < hits),
            )
            for seat in range(seats)
        }
        drawn, groups, cost = chance.sample(range(seats), seats), chance.randint(1, seats // 2), chance.randint(1, 2)
        middles = [
            {seat: replace(limits[seat], room=limits[seat].room - cost) for seat in drawn[group::groups]}
            for group in range(groups)
        ]
        answer = can_be_met(limits, middles, hits)
        assert answer == by_trying_everything(limits, middles, hits), seed
        answers[answer] += 1
    assert min(answers[True], answers[False]) > 100


def test_a_search_that_is_cut_short_rules_nothing_out(monkeypatch):
    limits = {seat: Limit((0,), (0,), room=0, most_hits=0) for seat in range(2)}
    middles = [{seat: replace(limit, room=-1) for seat, limit in limits.items()}]
    assert not can_be_met(limits, middles, hits=0)
    monkeypatch.setattr(ceiling, "MAX_SEARCH", -1)
    assert can_be_met(limits, middles, hits=0)
