"""How far a sampled figure may be from the true one."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import sqrt
from statistics import NormalDist

from middleground.forecast.simulation.figures import Spread

_Z = NormalDist().inv_cdf(0.975)


def share_margin(share: float, runs: int) -> float:
    """A share's margin: to the farther end of Wilson's interval, which isn't empty if something never came up."""
    weight = _Z**2 / runs
    half_width = sqrt(weight * share * (1 - share) + weight**2 / 4)
    return (half_width + weight * abs(0.5 - share)) / (1 + weight)


def mean_margin(variance: float, runs: int, comparisons: int = 1) -> float:
    """A mean's margin, wide enough for all of so many comparisons to hold at once (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / comparisons) * sqrt(max(0, variance) / runs)


def spread(seen: Counter[int]) -> Spread:
    runs, values = seen.total(), sorted(seen)
    mean = sum(value * seen[value] for value in values) / runs
    variance = sum((value - mean) ** 2 * seen[value] for value in values) / runs
    runs_up_to = list(accumulate(seen[value] for value in values))
    low, median, high = (values[bisect_left(runs_up_to, share * runs)] for share in (0.05, 0.5, 0.95))
    return Spread(mean, mean_margin(variance, runs), values[0], low, median, high, values[-1])
