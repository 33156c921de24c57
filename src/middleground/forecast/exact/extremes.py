"""How high and how low each player can finish the round, and how low the leader can be kept.

One number, a player's *merit*, orders everyone as `settle` does. A survivor's is their count, the middle included
(F13), so 1 or more. Anyone else's is 0 or less: what they had before the end-of-round loss, less that loss (F15).
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import inf

from middleground.engine.model.player import PlayerId
from middleground.forecast.exact.ceiling import Limit, can_be_met
from middleground.forecast.outlook import OpenSet, Outlook


@dataclass(slots=True)
class PlayerOutlook:
    """What is still open for one player."""

    land: int
    sets: list[OpenSet] = field(default_factory=list)
    aimed_at_by: list[PlayerId] = field(default_factory=list)
    threats: list[PlayerId] = field(default_factory=list)  # every holder who can still hit them
    holds: bool = False
    may_hold: bool = False
    # What the open set on each side can bring them.
    behind: Sequence[int] = (0,)
    ahead: Sequence[int] = (0,)


class Extremes:
    """Each player's best and worst merit. One's best and another's worst can happen together."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.players = _player_outlooks(outlook)
        self.best: dict[PlayerId, int] = {}
        self.worst: dict[PlayerId, int] = {}
        for player, own in self.players.items():
            most = own.land + own.behind[-1] + own.ahead[-1]
            least = own.land + own.behind[0] + own.ahead[0] - len(own.threats)
            self.best[player] = self._merit(most, own.holds or own.may_hold)
            self.worst[player] = self._merit(least, own.holds)
        self._top_two = sorted(self.best, key=self.best.__getitem__)[-2:]
        # A middle with a drop-out in it may end with no holder, so only the others must lift somebody.
        self._sure_middles = [group for group in outlook.middles if self.players.keys() >= set(group)]
        self._floor = max(*self.worst.values(), 1 if self._sure_middles else -inf)
        self._answers: dict[int, bool] = {}

    def best_rival(self, player: PlayerId) -> int:
        """The highest merit that anyone else can reach."""
        return max(self.best[each] for each in self._top_two if each != player)

    def can_lead(self, player: PlayerId) -> bool:
        # Turning a player's own games their way never lifts anyone else, so one search serves all with the same best.
        return self.can_keep_all_to(self.best[player])

    def can_keep_all_to(self, ceiling: int) -> bool:
        """Whether some outcome of the open games leaves nobody with more merit than this."""
        if ceiling < self._floor:
            return False
        if ceiling not in self._answers:
            limits = {player: self._limit(player, ceiling, own.holds) for player, own in self.players.items()}
            middles = []
            for group in self._sure_middles:
                if all(self.best[player] > ceiling for player in group):
                    middles.append({player: self._limit(player, ceiling, holds=True) for player in group})
            self._answers[ceiling] = can_be_met(limits, middles, len(self.outlook.silent))
        return self._answers[ceiling]

    def _merit(self, land: int, holds: bool) -> int:
        if holds:
            return max(0, land - self._loss(holds)) + 1
        return max(0, land) - self._loss(holds)

    def _loss(self, holds: bool) -> int:
        rules = self.outlook.rules
        return 0 if holds and rules.middle_spares_attrition else rules.attrition

    def _limit(self, player: PlayerId, ceiling: int, holds: bool) -> Limit:
        """What keeps a player's merit at or under `ceiling`, if the named bombardments hit."""
        own = self.players[player]
        room = ceiling - int(holds) + self._loss(holds) - own.land + len(own.aimed_at_by)
        unnamed = len(own.threats) - len(own.aimed_at_by)
        return Limit(own.behind, own.ahead, room if self._merit(0, holds) <= ceiling else -inf, unnamed)


def _player_outlooks(outlook: Outlook) -> dict[PlayerId, PlayerOutlook]:
    in_middle = set(chain.from_iterable(outlook.middles))
    players = {
        player: PlayerOutlook(land, holds=player in outlook.middle_winners, may_hold=player in in_middle)
        for player, land in outlook.land.items()
    }
    for each in outlook.sets:
        players[each.first].ahead = each.swings(each.first)
        players[each.second].behind = each.swings(each.second)
        players[each.first].sets.append(each)
        players[each.second].sets.append(each)
    for holder, target in outlook.aimed:
        players[target].aimed_at_by.append(holder)
    for player, own in players.items():
        own.threats = own.aimed_at_by + [holder for holder in outlook.silent if holder != player]
    return players
