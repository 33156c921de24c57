"""Whether the open games can keep every player under a limit at once.

Someone must win each set and each middle, and only the bombardments with no target yet can be spent at will.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import inf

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
        return 0 if over <= 0 else over if over <= self.most_hits else inf

    @cached_property
    def hit_estimates(self) -> tuple[float, ...]:
        """Two estimates, never too high when added over everyone, of the hits needed.

        The gains from sets add up to nothing, so any price may be put on them.
        """
        gains = {behind + ahead for behind in self.behind for ahead in self.ahead}
        return tuple(min(self.hits_needed(gain) - price * gain for gain in gains) for price in _PRICES)


Limits = Mapping[PlayerId, Limit]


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
        likeliest = dict(next(iter(middle.items())) for middle in middles)
        return _fewest_hits({**limits, **likeliest}.values()) <= hits or any(
            search({**limits, winner: limit}, middles[1:]) for winner, limit in middles[0].items()
        )

    def cost(winner: tuple[PlayerId, Limit]) -> tuple[float, float]:
        player, limit = winner
        return limit.hit_estimates[0] - limits[player].hit_estimates[0], -limit.room

    if _at_least(limits, ()) > hits:
        return False
    ranked = [sorted(middle.items(), key=cost) for middle in middles]
    return search(limits, [dict(each) for each in sorted(ranked, key=lambda each: cost(each[0]), reverse=True)])


def _at_least(limits: Limits, middles: Sequence[Limits]) -> float:
    """A quick floor under the hits needed, whoever wins these middles."""
    floors = []
    for price in range(len(_PRICES)):
        own = {player: limit.hit_estimates[price] for player, limit in limits.items()}
        extra = [min(won.hit_estimates[price] - own[player] for player, won in group.items()) for group in middles]
        floors.append(sum(own.values()) + sum(extra))
    return max(floors)


def _fewest_hits(limits: Collection[Limit]) -> float:
    """The fewest hits that keep all within their limits: once round the ring for each result of its closing set."""
    ring = [limit for limit in limits if limit.has_sets]
    fewest = inf if ring else 0
    for joining in ring[0].behind if ring else ():
        cheapest: dict[int, float] = {joining: 0}  # by what the set behind brings the next player
        for limit in ring:
            cheapest = {
                -ahead: min([hits + limit.hits_needed(behind + ahead) for behind, hits in cheapest.items()])
                for ahead in limit.ahead
            }
        fewest = min(fewest, cheapest[joining])
    return fewest + sum(limit.hits_needed(0) for limit in limits if not limit.has_sets)
