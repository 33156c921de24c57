"""How long and how big a tournament would be, before anyone has signed up."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from middleground.engine.decisions.options import check_exponent
from middleground.engine.errors import BadInput
from middleground.engine.model.player import MAX_SCORE
from middleground.engine.model.rules import Rules
from middleground.forecast.simulation.days import RoundLengths
from middleground.forecast.simulation.draws import Draws
from middleground.forecast.simulation.figures import (
    DEFAULT_EXPONENT,
    DEFAULT_RUNS,
    DEFAULT_SCORES,
    Forecast,
    RoundReached,
)
from middleground.forecast.simulation.limits import check_players, check_runs, check_work
from middleground.forecast.simulation.margins import share_margin, spread
from middleground.forecast.simulation.model import WinModel
from middleground.forecast.simulation.playout import Batch, PlayedRound, RoundsAhead, batches, on_all_cores, play_out
from middleground.forecast.simulation.seats import NOBODY, Numbers, count, ones, times_named
from middleground.forecast.simulation.steps import Rings, with_borders


class _Matches(NamedTuple):
    """How many of each kind a round has, for each run."""

    borders: Numbers
    middles: Numbers
    bombardments: Numbers


@dataclass
class _Tally:
    # How many runs had each figure.
    rounds: Counter[int] = field(default_factory=Counter)
    games: Counter[int] = field(default_factory=Counter)
    games_at_once: Counter[int] = field(default_factory=Counter)
    days: Counter[int] = field(default_factory=Counter)
    starters: Counter[int] = field(default_factory=Counter)  # by round, over all the runs
    tiebreaks: int = 0
    cut_short: int = 0
    best_player_wins: int = 0

    def add(self, other: "_Tally") -> None:
        for name, figure in vars(other).items():
            setattr(self, name, getattr(self, name) + figure)


def simulate(
    players: int,
    rules: Rules,
    runs: int = DEFAULT_RUNS,
    seed: str = "0",
    scores: tuple[int, int] = DEFAULT_SCORES,
    exponent: float = DEFAULT_EXPONENT,
    progress: Callable[[int], None] | None = None,
    threads: int | None = None,
) -> Forecast:
    """Forecast a tournament's size. Each run is played by equal players, and again with `scores` evenly spaced."""
    check_players(players)
    check_runs(runs)
    check_exponent(exponent)
    if not 1 <= scores[0] <= scores[1] <= MAX_SCORE:
        raise BadInput(f"The scores must run from a lower to a higher one, within 1 to {MAX_SCORE:,}.")
    rounds_ahead = RoundsAhead.from_round(rules, 1)
    check_work(runs, players * len(rounds_ahead.numbers))
    equal, ranked = WinModel([1] * players, 0), WinModel(np.linspace(*scores, players).tolist(), exponent)
    lengths = RoundLengths(rules, players)

    def play(batch: Batch) -> _Tally:
        land = rules.starting_territories
        rings = rounds_ahead.rings([land] * players, [True] * players, batch[1], land)
        tally = _measure(rounds_ahead, rings, Draws.seated(equal, *batch), lengths)
        draws = Draws.seated(ranked, *batch).shuffled()
        champions = draws.player_in(play_out(rounds_ahead, rings, draws).champions[None])
        tally.best_player_wins = int(np.count_nonzero(champions == players - 1))
        return tally

    total = _Tally()
    for tally in on_all_cores(play, batches(runs, players, seed), threads):
        total.add(tally)
        if progress:
            progress(tally.rounds.total())

    reached = {round: sum(times for last, times in total.rounds.items() if last >= round) for round in total.starters}
    return Forecast(
        players=players,
        runs=runs,
        rounds=spread(total.rounds),
        games=spread(total.games),
        games_at_once=spread(total.games_at_once),
        days=spread(total.days),
        by_round=tuple(RoundReached(each, n / runs, total.starters[each] / n) for each, n in sorted(reached.items())),
        tiebreak_rate=total.tiebreaks / runs,
        tiebreak_margin=share_margin(total.tiebreaks / runs, runs),
        best_player_wins=total.best_player_wins / runs,
        best_player_margin=share_margin(total.best_player_wins / runs, runs),
        scores=scores,
        exponent=exponent,
        cut_short=total.cut_short / runs,
    )


def games_in(rules: Rules, played: PlayedRound) -> Numbers:
    """How many games a round has: every game of every set, the middle games and the bombardments."""
    matches = _matches_in(rules, played)
    return matches.borders * rules.games_per_border + matches.middles + matches.bombardments


def _matches_in(rules: Rules, played: PlayedRound) -> _Matches:
    borders = count(with_borders(rules, played.before)).astype(np.int32)
    return _Matches(borders, count(played.results.middle != NOBODY), count(played.results.targets != NOBODY))


def most_games_for_one(rules: Rules, played: PlayedRound) -> Numbers:
    before = played.before
    bombardments = times_named(np.vstack([before.holders, played.results.targets]), len(before.land))
    own = ones(with_borders(rules, before)) * (2 * rules.games_per_border) + ones(before.alive) + bombardments
    most: Numbers = own.max(axis=0)
    return most


def _measure(rounds_ahead: RoundsAhead, rings: Rings, draws: Draws, lengths: RoundLengths) -> _Tally:
    rounds, games, at_once, days = np.zeros((4, draws.runs), np.int32)
    chance = draws.generator("days")
    starters: Counter[int] = Counter()

    def watch(played: PlayedRound) -> None:
        alive = count(played.before.alive)
        starters[played.number] = int(alive.sum())
        rounds[played.runs] += alive > 0
        games[played.runs] += games_in(rounds_ahead.rules, played)
        days[played.runs] += lengths.round(*_matches_in(rounds_ahead.rules, played), chance)
        at_once[played.runs] = np.maximum(at_once[played.runs], most_games_for_one(rounds_ahead.rules, played))

    ending = play_out(rounds_ahead, rings, draws, watch)
    days += lengths.tie_break(ending.tied, chance)
    by_rounds, by_games, by_at_once, by_days = map(_frequencies, (rounds, games, at_once, days))
    return _Tally(by_rounds, by_games, by_at_once, by_days, starters, int(ending.tied.sum()), ending.cut_short)


def _frequencies(values: Numbers) -> Counter[int]:
    distinct, times = np.unique(values, return_counts=True)
    return Counter(dict(zip(distinct.tolist(), times.tolist(), strict=True)))
