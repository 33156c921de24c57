"""Comparing a holder's targets on the same runs, and dropping those that are out of contention."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import hypot

import numpy as np

from middleground.engine.model.player import PlayerId
from middleground.forecast.simulation.figures import Option
from middleground.forecast.simulation.margins import mean_margin
from middleground.forecast.simulation.seats import Mask

# A lead that isn't worth more runs: a fifth of the smallest step in which chances are shown.
NEGLIGIBLE = 0.0002


class Comparison:
    """The cases are a miss, and then a hit on each of `targets`: those that have not been dropped."""

    def __init__(self, chance_of_hit: Mapping[PlayerId, float]) -> None:
        self.targets = list(chance_of_hit)
        self.runs = 0
        self._chance_of_hit = chance_of_hit
        self._together = np.zeros((len(self.targets) + 1,) * 2)  # runs won in both of two cases
        self._dropped: list[tuple[PlayerId, Option]] = []  # each as it stood behind the leader at the time

    def add(self, won: Sequence[Mask]) -> None:
        """For each case, which runs of a batch the holder won."""
        packed = np.packbits(won, axis=1)
        self._together += [np.bitwise_count(packed & row).sum(axis=1) for row in packed]
        self.runs += len(won[0])

    def drop_losers(self) -> None:
        """Drop each target that, allowing for its margin, can't be better than the leader by anything that matters."""
        leader, *others = self._in_contention()
        losers = {each.target: each for each in others if each.behind_margin - each.behind < NEGLIGIBLE}
        self._dropped += [(leader.target, each) for each in losers.values()]
        cases = [0, *(case for case, target in enumerate(self.targets, 1) if target not in losers)]
        self._together = self._together[np.ix_(cases, cases)]
        self.targets = [target for target in self.targets if target not in losers]

    def options(self) -> tuple[Option, ...]:
        """Every target, best first. One that was dropped keeps its distance from the leader that it lost to."""
        options = {each.target: each for each in self._in_contention()}
        for lost_to, then in reversed(self._dropped):
            leader = options[lost_to]
            gap = min(then.behind, leader.win)
            options[then.target] = replace(
                then,
                win=leader.win - gap,
                behind=leader.behind + gap,
                behind_margin=hypot(leader.behind_margin, then.behind_margin),
            )
        return tuple(sorted(options.values(), key=lambda each: -each.win))

    def _in_contention(self) -> list[Option]:
        """Best first."""
        hit = np.array([self._chance_of_hit[target] for target in self.targets])
        mixes = np.column_stack([1 - hit, np.diag(hit)])  # for each target, the weight of each case
        means = self._together.diagonal() / self.runs
        covariance = self._together / self.runs - np.outer(means, means)
        wins = (mixes * means).sum(axis=1)
        order = sorted(range(len(wins)), key=lambda each: -wins[each])

        def margin(mix: np.ndarray, comparisons: int = 1) -> float:
            # As if one more run had come out differently: what never came up may still be possible.
            variance = float((covariance * np.outer(mix, mix)).sum() + (mix**2).sum() / self.runs)
            return mean_margin(variance, self.runs, comparisons)

        best, rivals = order[0], max(1, len(self._chance_of_hit) - 1)
        return [
            Option(
                self.targets[each],
                float(wins[each]),
                margin(mixes[each]),
                float(wins[best] - wins[each]),
                margin(mixes[best] - mixes[each], rivals),
                self.runs,
            )
            for each in order
        ]
