"""Each player's chances from here, and a holder's chances with each target."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from statistics import median

import numpy as np

from middleground.engine.decisions.bombardment import waive_bombardment
from middleground.engine.errors import AgainstRules, BadInput
from middleground.engine.history.apply import apply
from middleground.engine.model.commands import Close
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import possible_targets
from middleground.engine.model.tournament import Tournament
from middleground.forecast.exact.needs import needs
from middleground.forecast.outlook import in_play
from middleground.forecast.simulation.figures import DEFAULT_EXPONENT, DEFAULT_RUNS, Advice, Chance, Odds, Option
from middleground.forecast.simulation.limits import check_exponent, check_runs, check_work
from middleground.forecast.simulation.margins import mean_margin, share_margin
from middleground.forecast.simulation.playout import batches, on_all_cores
from middleground.forecast.simulation.resume import FromRound, FromTiebreak
from middleground.forecast.simulation.seats import Mask, Numbers

# Targets × runs × players × rounds: about five seconds on two cores.
_ADVICE_WORK = 500_000_000
_MOST_ADVICE_RUNS = 400_000


@dataclass(frozen=True, slots=True)
class _Scores:
    of: Mapping[PlayerId, float]
    weighted: bool
    unscored: int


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

    def play(batch: tuple[str, int]) -> tuple[Numbers, list[int], int]:
        sample = start.sample(*batch)
        through = [int(np.count_nonzero(row)) for row in sample.through]
        return np.bincount(sample.ending.champions, minlength=seats), through, sample.ending.cut_short

    wins, survivals, cut_short = np.zeros(seats, np.int64), np.zeros(seats, np.int64), 0
    for won, through, cut in on_all_cores(play, batches(runs, seats, seed), threads):
        wins, survivals, cut_short = wins + won, survivals + through, cut_short + cut
        if progress:
            progress(int(won.sum()))

    # What is already certain has no margin.
    exact = needs(t)
    in_doubt = {need.player for need in exact if need.fate == "depends"}
    can_win = set(start.players) - {need.player for need in exact if need.fate == "out" or need.title == "gone"}

    def chance(player: PlayerId) -> Chance:
        if player not in start.seat:
            return Chance(player, 0.0, 0.0, 0.0, 0.0)
        win, survive = (int(times[start.seat[player]]) / runs for times in (wins, survivals))
        win_margin = share_margin(win, runs) if player in can_win and len(can_win) > 1 else 0.0
        return Chance(player, win, survive, win_margin, share_margin(survive, runs) if player in in_doubt else 0.0)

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
    target, and each pair is weighed by the chance of that hit.
    """
    missed = apply(t, waive_bombardment(t, holder))
    player, scores = t.player(holder).id, _scores(t, exponent)
    missed = in_play(missed)
    targets = possible_targets(missed, player)
    if player not in missed.board.holders or not missed.current or not targets:
        raise AgainstRules("Nobody is left to bombard.", Close())
    start = FromRound(missed, scores.of, exponent)
    seat, seats = start.seat[player], len(start.players)
    cases = [None, *targets]
    if runs is None:
        runs = _advice_runs(start, len(cases))
    else:
        check_runs(runs)
        check_work(runs, len(cases) * seats * start.rounds)

    def play(job: tuple[str, int, PlayerId | None]) -> tuple[Mask, int]:
        ending = start.sample(*job).ending
        return ending.champions == seat, ending.cut_short

    jobs = ((*batch, case) for batch in batches(runs, seats, seed) for case in cases)
    done = on_all_cores(play, jobs, threads)
    together, cut_short = np.zeros((len(cases), len(cases))), 0  # runs won in both of two cases
    while batch := list(islice(done, len(cases))):
        won = np.packbits([each for each, _ in batch], axis=1)
        together += [np.bitwise_count(won & row).sum(axis=1) for row in won]
        cut_short += sum(cut for _, cut in batch)

    hit = start.model.game[seat, [start.seat[target] for target in targets]]
    options = _options(targets, np.column_stack([1 - hit, np.diag(hit)]), together / runs, runs)
    return Advice(player, runs, scores.weighted, exponent, options, scores.unscored, cut_short / runs / len(cases))


def _options(targets: list[PlayerId], mixes: np.ndarray, together: np.ndarray, runs: int) -> tuple[Option, ...]:
    """The targets, best first. `mixes` has a row for each, with the weight of the miss and of each hit."""
    means = together.diagonal()
    covariance = together - np.outer(means, means)
    wins = (mixes * means).sum(axis=1)
    order = sorted(range(len(targets)), key=lambda each: -wins[each])

    def margin(mix: np.ndarray, comparisons: int = 1) -> float:
        # As if one more run had come out differently: what never came up may still be possible.
        variance = float((covariance * np.outer(mix, mix)).sum() + (mix**2).sum() / runs)
        return mean_margin(variance, runs, comparisons)

    best, rivals = order[0], max(1, len(targets) - 1)
    return tuple(
        Option(
            targets[each],
            float(wins[each]),
            margin(mixes[each]),
            float(wins[best] - wins[each]),
            margin(mixes[best] - mixes[each], rivals),
        )
        for each in order
    )


def _advice_runs(start: FromRound, cases: int) -> int:
    """How many runs to play: from the size of the job and never from a clock, so that advice can be repeated."""
    rules, seats = start.rounds_ahead.rules, len(start.players)
    rounds = min(start.rounds, 10 + 2 * start.most_land // rules.attrition) if rules.attrition else start.rounds
    many_middles = 1 + seats / rules.middle_seats / 20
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
    known = {player: score for player in t.seats if (score := t.players[player].score) is not None}
    if not exponent or len(known) < 2:
        return _Scores(dict.fromkeys(t.seats, 1), False, 0)
    return _Scores(dict.fromkeys(t.seats, median(known.values())) | known, True, len(t.seats) - len(known))
