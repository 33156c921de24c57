"""Whether the open games can end so that nobody finishes above a given ceiling.

That decides whether a player can still lead, and whether a round can put everyone out. It is hard because someone must
win each set and each middle: holding one player down lifts another. Only the bombardments that have no target yet can
be aimed at will, and here they are called *hits*. So the question is whether some outcome needs no more hits than
there are.

- A player's *room* is what they may gain from their open sets and still be under the ceiling. Each territory past it
  takes one hit.
- `_fewest_hits` is the exact answer once the middles' winners are chosen.
- `_at_least` is a quick lower bound, which cuts short the search among those winners.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product
from math import inf
from typing import NamedTuple

from middleground.engine.model.player import PlayerId

# Choosing the middles' winners is a search. Past this many players looked at, it stops and rules nothing out.
MAX_SEARCH = 30_000
_PRICES = (0.5, 1)  # in hits; a half suits sets, which swing by two


@dataclass(frozen=True)
class Limit:
    # What the open set on each side can bring the player.
    behind: Sequence[int]
    ahead: Sequence[int]
    room: float  # what they may gain without being hit
    most_hits: int  # R5: no holder is their own target

    @property
    def has_sets(self) -> bool:
        return len(self.behind) + len(self.ahead) > 2

    def hits_needed(self, gain: int) -> float:
        over = gain - self.room
        if over <= 0:
            return 0
        if over > self.most_hits:
            return inf
        return over

    @cached_property
    def hit_estimates(self) -> tuple[float, ...]:
        """This player's share of a lower bound on the hits needed, once for each of `_PRICES`.

        Each player takes their cheapest result as if the others didn't matter, with a discount of `price` hits for each
        territory gained. One player's gain is another's loss, so in any real outcome the discounts add up to 0, and the
        sum of the shares can't be more than the hits that it needs.
        """
        gains = {behind + ahead for behind, ahead in product(self.behind, self.ahead)}
        estimates = []
        for price in _PRICES:
            estimates.append(min(self.hits_needed(gain) - price * gain for gain in gains))
        return tuple(estimates)


Limits = Mapping[PlayerId, Limit]


class _Cost(NamedTuple):
    """What it costs to let a player win a middle. It only orders the search."""

    extra_hits: float
    tightness: float


def can_be_met(limits: Limits, middles: Sequence[Limits], hits: int) -> bool:
    """Whether so many hits can keep all within their `limits`, given in seat order.

    Each of `middles` has the tighter limit of each of its players, should they win it.
    """
    looked_at = count(step=len(limits))

    def search(limits: Limits, middles: Sequence[Limits]) -> bool:
        if next(looked_at) > MAX_SEARCH:
            return True
        if _at_least(limits, middles) > hits or _fewest_hits(limits.values()) > hits:
            return False
        if not middles:
            return True
        cheapest_winners = dict(next(iter(middle.items())) for middle in middles)
        if _fewest_hits({**limits, **cheapest_winners}.values()) <= hits:
            return True
        return any(search({**limits, winner: limit}, middles[1:]) for winner, limit in middles[0].items())

    def cost(winner: tuple[PlayerId, Limit]) -> _Cost:
        player, limit = winner
        return _Cost(extra_hits=limit.hit_estimates[0] - limits[player].hit_estimates[0], tightness=-limit.room)

    if _at_least(limits, ()) > hits:
        return False
    # Try each middle's cheapest winner first, and begin with the dearest middle, which fails soonest.
    ranked = [sorted(middle.items(), key=cost) for middle in middles]
    ranked.sort(key=lambda winners: cost(winners[0]), reverse=True)
    return search(limits, [dict(winners) for winners in ranked])


def _at_least(limits: Limits, middles: Sequence[Limits]) -> float:
    """A quick floor under the hits needed, whoever wins these middles."""
    floors = []
    for price in range(len(_PRICES)):
        own = {player: limit.hit_estimates[price] for player, limit in limits.items()}
        extra = [min(won.hit_estimates[price] - own[player] for player, won in group.items()) for group in middles]
        floors.append(sum(own.values()) + sum(extra))
    return max(floors)


def _fewest_hits(limits: Collection[Limit]) -> float:
    """The fewest hits that keep all within their limits.

    It fixes the result of the set that joins the last seat to the first, and then goes round the ring, keeping the
    fewest hits so far for each result of the next set.
    """
    ring = [limit for limit in limits if limit.has_sets]
    outside_the_ring = sum(limit.hits_needed(0) for limit in limits if not limit.has_sets)
    if not ring:
        return outside_the_ring
    fewest = inf
    for joining in ring[0].behind:
        cheapest: dict[int, float] = {joining: 0}  # by what the set behind brings the next player
        for limit in ring:
            cheapest = {
                -ahead: min([hits + limit.hits_needed(behind + ahead) for behind, hits in cheapest.items()])
                for ahead in limit.ahead
            }
        fewest = min(fewest, cheapest[joining])
    return fewest + outside_the_ring
