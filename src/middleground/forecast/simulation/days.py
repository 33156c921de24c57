"""How many days a round takes. The model is a guess, stated in `figures`: nobody has figures for real games."""

from math import comb, log
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from middleground.engine.model.rules import GameSettings, Rules
from middleground.forecast.simulation.figures import DAYS_TO_BEGIN, GAME_DAYS_SPREAD, USUAL_GAME_DAYS
from middleground.forecast.simulation.seats import Numbers

LOTS = 256
TIE_BREAK_SET = 3  # games (R11)
_DAYS = range(1, 201)  # all but one game in a thousand million is over by the last

Shares = NDArray[np.float64]  # for each of `_DAYS`, the share that are over by its end


class Slowest:
    """The days until the last of several matches is decided, if they all begin together."""

    def __init__(self, decided: Shares, most_matches: int) -> None:
        chances = (np.arange(LOTS) + 0.5) / LOTS
        self._days = np.zeros((most_matches + 1, LOTS), np.int16)
        for matches in range(1, most_matches + 1):
            self._days[matches] = _DAYS.start + np.searchsorted(decided**matches, chances)

    def of(self, matches: Numbers, lots: NDArray[np.uint8]) -> Numbers:
        days: Numbers = self._days.take(matches.astype(np.intp) * LOTS + lots)
        return days


class RoundLengths:
    """One draw gives the slowest of any number of games, so that days cost the simulator next to nothing."""

    def __init__(self, rules: Rules, players: int) -> None:
        duel = _games_over(rules.one_v_one, sides=2)
        self._borders = Slowest(_sets_decided(duel, rules.games_per_border), players)
        self._middles = Slowest(_games_over(rules.middle, sides=min(players, rules.heat_size)), players)
        self._bombardments = Slowest(duel, players)
        self._tie_break = Slowest(_sets_decided(duel, TIE_BREAK_SET), 1)

    def round(self, borders: Numbers, middles: Numbers, bombardments: Numbers, chance: np.random.Generator) -> Numbers:
        """For each run, from its numbers of matches. A run that has none takes no time."""
        lots = chance.integers(LOTS, size=(3, len(borders)), dtype=np.uint8)
        days = np.maximum(self._borders.of(borders, lots[0]), self._middles.of(middles, lots[1]))
        return _with_beginning(np.maximum(days, self._bombardments.of(bombardments, lots[2])))

    def tie_break(self, tied: NDArray[np.bool_], chance: np.random.Generator) -> Numbers:
        """Any tie-break is taken to last as long as the usual one, a set between two."""
        lots = chance.integers(LOTS, size=len(tied), dtype=np.uint8)
        return _with_beginning(self._tie_break.of(tied.astype(np.int8), lots))


def _with_beginning(days: Numbers) -> Numbers:
    whole: Numbers = days + DAYS_TO_BEGIN * (days > 0)
    return whole


def _games_over(settings: GameSettings, sides: int) -> Shares:
    """A game can't outlast its round limit at a day a turn. In freestyle the sides take their turns together."""
    length = NormalDist(log(USUAL_GAME_DAYS), GAME_DAYS_SPREAD)
    over = np.array([length.cdf(log(day)) for day in _DAYS])
    if settings.round_limit:
        turns = 1 if settings.play_order == "freestyle" else sides
        over[settings.round_limit * turns - _DAYS.start :] = 1
    over[-1] = 1
    return over


def _sets_decided(over: Shares, games: int) -> Shares:
    """Between equals. A set is decided once one side has won most of its games, whatever still runs (R6)."""
    decided = np.zeros_like(over)
    for ended in range(games // 2 + 1, games + 1):
        so_many_ended = comb(games, ended) * over**ended * (1 - over) ** (games - ended)
        one_has_most = 2 * sum(comb(ended, wins) for wins in range(games // 2 + 1, ended + 1)) / 2**ended
        decided += so_many_ended * one_has_most
    return decided
