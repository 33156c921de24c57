"""Who is likely to win a game: a player's chance is proportional to their strength."""

from collections.abc import Mapping, Sequence
from math import comb

import numpy as np
from numpy.typing import NDArray

from middleground.engine.model.player import PlayerId
from middleground.forecast.outlook import OpenSet
from middleground.forecast.simulation.seats import Numbers

LOTS = 1 << 16  # every random draw is one of this many
SEAT_BITS = 8
_PERFORMANCE_UNIT = 1 << 15

# Add Gumbel noise to the logarithms of the strengths, and each is the greatest in proportion to its strength.
# So one draw for each player, their performance, settles a game between any of them.
_GUMBEL = -np.log(-np.log((np.arange(LOTS) + 0.5) / LOTS))
PERFORMANCE_BY_LOT = np.rint((_GUMBEL - _GUMBEL[0] + 1) * _PERFORMANCE_UNIT).astype(np.int32) << SEAT_BITS


class WinModel:
    """Strength is score to the power of `exponent`. Players are numbered in the order of their scores here."""

    def __init__(self, scores: Sequence[float], exponent: float) -> None:
        logs = exponent * np.log(np.maximum(scores, 1))
        self.players = len(scores)
        self.equal = bool(logs.min() == logs.max())
        self.game: NDArray[np.float64] = 1 / (1 + np.exp(logs[None, :] - logs[:, None]))  # the row beats the column
        self.advantage: Numbers = np.rint((logs - logs.min()) * _PERFORMANCE_UNIT).astype(np.int32) << SEAT_BITS
        self._lots: dict[int, NDArray[np.uint16]] = {}

    def winning_lots(self, games: int) -> NDArray[np.uint16]:
        """How many of the lots give a set of so many games to one player, at `one * players + other`."""
        if games not in self._lots:
            chance = sum(_exactly(wins, games, self.game) for wins in range(games // 2 + 1, games + 1))
            self._lots[games] = np.rint(chance * LOTS).clip(0, LOTS - 1).astype(np.uint16).ravel()
        return self._lots[games]

    def chance_of(self, swing: int, played: OpenSet, seat: Mapping[PlayerId, int]) -> float:
        """The chance that a half-played set brings its first player this swing."""
        game = self.game[seat[played.first], seat[played.second]]
        giving_it = [wins for wins in range(played.open + 1) if played.swing(wins) == swing]
        return float(sum(_exactly(wins, played.open, game) for wins in giving_it))


def _exactly(wins: int, games: int, chance: NDArray[np.float64]) -> NDArray[np.float64]:
    return comb(games, wins) * chance**wins * (1 - chance) ** (games - wins)
