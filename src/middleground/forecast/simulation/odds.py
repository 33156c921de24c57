"""Each player's chances from here, and a holder's chances with each target."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import NamedTuple

import numpy as np

from middleground.engine.decisions.bombardment import waive_bombardment
from middleground.engine.decisions.options import check_exponent
from middleground.engine.errors import AgainstRules, BadInput
from middleground.engine.history.apply import apply
from middleground.engine.model.commands import Close
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import possible_targets
from middleground.engine.model.tournament import Tournament
from middleground.forecast.exact.needs import needs
from middleground.forecast.outlook import in_play
from middleground.forecast.simulation.comparison import Comparison
from middleground.forecast.simulation.draws import Draws
from middleground.forecast.simulation.figures import DEFAULT_EXPONENT, DEFAULT_RUNS, Advice, Chance, Odds
from middleground.forecast.simulation.limits import check_runs, check_work
from middleground.forecast.simulation.margins import share_margin
from middleground.forecast.simulation.playout import Batch, batches, on_all_cores
from middleground.forecast.simulation.resume import FromRound, FromTiebreak
from middleground.forecast.simulation.seats import Mask, Numbers

# Targets × runs × players × rounds, if no target is dropped.
_ADVICE_WORK = 500_000_000
_MOST_ADVICE_RUNS = 400_000


@dataclass(frozen=True, slots=True)
class _Scores:
    of: Mapping[PlayerId, float]
    weighted: bool
    unscored: int


class _Tally(NamedTuple):
    """What one batch adds to the odds."""

    wins: Numbers  # by seat
    survivals: list[int]  # by seat
    cut_short: int


class _Case(NamedTuple):
    """One batch of advice, played with a miss or with a hit on one target."""

    won: Mask  # the runs in which the holder is champion
    cut_short: int


def odds(
    t: Tournament,
    runs: int = DEFAULT_RUNS,
    seed: str = "0",
    exponent: float = DEFAULT_EXPONENT,
    progress: Callable[[int], None] | None = None,
    threads: int | None = None,
) -> Odds:
    """Each player's chances. An exponent of 0 makes them equal. `progress` is told each batch's runs as it ends."""
    t.require("ready", "playing", "finished")
    check_runs(runs)
    scores = _scores(t, exponent)
    t = in_play(t)
    if not t.current:
        certain = (Chance(each, float(each == t.winner), float(t.board.is_in(each)), 0.0, 0.0) for each in t.seats)
        return Odds(runs, scores.weighted, exponent, tuple(certain), scores.unscored)

    start = FromTiebreak(t, scores.of, exponent) if t.current.stage else FromRound(t, scores.of, exponent)
    seats = len(start.players)
    check_work(runs, seats * start.rounds)

    def play(batch: Batch) -> _Tally:
        sample = start.sample(Draws.seated(start.model, *batch))
        through = [int(np.count_nonzero(row)) for row in sample.through]
        return _Tally(np.bincount(sample.ending.champions, minlength=seats), through, sample.ending.cut_short)

    wins = np.zeros(seats, np.int64)
    survivals = np.zeros(seats, np.int64)
    cut_short = 0
    for tally in on_all_cores(play, batches(runs, seats, seed), threads):
        wins += tally.wins
        survivals += tally.survivals
        cut_short += tally.cut_short
        if progress:
            progress(int(tally.wins.sum()))

    # What is already certain has no margin.
    exact = needs(t)
    in_doubt = {need.player for need in exact if need.fate == "depends"}
    can_win = set(start.players) - {need.player for need in exact if need.fate == "out" or need.title == "gone"}

    def chance(player: PlayerId) -> Chance:
        if player not in start.seat:
            return Chance(player, 0.0, 0.0, 0.0, 0.0)
        win = int(wins[start.seat[player]]) / runs
        survive = int(survivals[start.seat[player]]) / runs
        win_margin = share_margin(win, runs) if player in can_win and len(can_win) > 1 else 0.0
        survive_margin = share_margin(survive, runs) if player in in_doubt else 0.0
        return Chance(player, win, survive, win_margin, survive_margin)

    return Odds(runs, scores.weighted, exponent, tuple(map(chance, t.seats)), scores.unscored, cut_short / runs)


def advice(
    t: Tournament,
    holder: str,
    seed: str = "0",
    exponent: float = DEFAULT_EXPONENT,
    runs: int | None = None,
    threads: int | None = None,
) -> Advice:
    """A holder's chance of the title with each target. Refused unless they can still name one, or change it.

    A bombardment either hits or misses. So the same draws are played once with a miss and once with a hit on each
    target, and each pair is weighed by the chance of that hit. Unless `runs` is given, a target is played no further
    once it is out of contention.
    """
    missed = apply(t, waive_bombardment(t, holder))
    player, scores = t.player(holder).id, _scores(t, exponent)
    missed = in_play(missed)
    targets = possible_targets(missed, player)
    if player not in missed.board.holders or not missed.current or not targets:
        raise AgainstRules("Nobody is left to bombard.", Close())
    start = FromRound(missed, scores.of, exponent)
    seat, seats = start.seat[player], len(start.players)
    sifting = runs is None
    if runs is None:
        runs = _advice_runs(start, len(targets) + 1)
    else:
        check_runs(runs)
        check_work(runs, (len(targets) + 1) * seats * start.rounds)

    def play(draws: Draws, hit: PlayerId | None) -> _Case:
        ending = start.sample(draws, hit).ending
        return _Case(ending.champions == seat, ending.cut_short)

    comparison = Comparison({target: float(start.model.game[seat, start.seat[target]]) for target in targets})
    cut_short = played = 0
    for batch in batches(runs, seats, seed):
        if sifting and comparison.runs:
            comparison.drop_losers()
        draws = Draws.seated(start.model, *batch).keeping()
        done = list(on_all_cores(partial(play, draws), [None, *comparison.targets], threads))
        comparison.add([case.won for case in done])
        cut_short += sum(case.cut_short for case in done)
        played += draws.runs * len(done)
    return Advice(player, runs, scores.weighted, exponent, comparison.options(), scores.unscored, cut_short / played)


def _advice_runs(start: FromRound, cases: int) -> int:
    """How many runs to play: from the size of the job and never from a clock, so that advice can be repeated."""
    rules, seats = start.rounds_ahead.rules, len(start.players)
    rounds = min(start.rounds, 10 + 2 * start.most_land // rules.attrition) if rules.attrition else start.rounds
    many_middles = 1 + seats / rules.group_size / 20
    runs = int(round(_ADVICE_WORK / (cases * seats * rounds * many_middles), -2))
    if not runs:
        raise BadInput(
            f"Too many players and rounds are left for advice to mean anything within its limit of {_ADVICE_WORK:,} "
            "targets × runs × players × rounds. Ask again in a later round."
        )
    return min(runs, _MOST_ADVICE_RUNS)


def _scores(t: Tournament, exponent: float) -> _Scores:
    """The scores to play by. An unknown one is the median, so with fewer than two known the players are equal."""
    check_exponent(exponent)
    scores = {player: t.players[player].score for player in t.seats}
    known = {player: score for player, score in scores.items() if score is not None}
    if not exponent or len(known) < 2:
        return _Scores(dict.fromkeys(t.seats, 1), False, 0)
    return _Scores(dict.fromkeys(t.seats, median(known.values())) | known, True, len(t.seats) - len(known))
