"""Playing a batch of tournaments to their ends, and many batches on all cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple, TypeVar

import numpy as np

from middleground.engine.model.rules import MAX_ROUND, Rules
from middleground.forecast.simulation.draws import Draws
from middleground.forecast.simulation.limits import MAX_ROUNDS_AHEAD
from middleground.forecast.simulation.seats import Mask, Numbers, count, narrowest
from middleground.forecast.simulation.steps import Results, Rings, break_ties, clear_finished, play_games, settle

Job = TypeVar("Job")
Done = TypeVar("Done")

# Seats × runs in a batch. It never depends on the machine, as the figures would then too.
BATCH_CELLS = 400_000
MAX_THREADS = 8  # each holds a batch in memory
# Finished runs are carried along for this many rounds, which keeps each run's draws in its own column.
_ROUNDS_IN_STEP = 8


@dataclass(frozen=True, slots=True)
class RoundsAhead:
    """The rounds that lie ahead."""

    rules: Rules
    first: int
    final: int

    @classmethod
    def from_round(cls, rules: Rules, first: int, is_final: bool = False) -> "RoundsAhead":
        if is_final:
            return cls(rules, first, first)
        return cls(rules, first, rules.round_limit or MAX_ROUND)

    @property
    def numbers(self) -> range:
        return range(self.first, min(self.final + 1, self.first + MAX_ROUNDS_AHEAD))

    def rings(self, land: Sequence[int], alive: Sequence[bool], runs: int, most_land: int) -> Rings:
        """The same starting ring for every run, in integers wide enough for all that can be won and lost."""
        largest = most_land + 2 * len(self.numbers) + self.rules.attrition + len(land) + 2
        return Rings(
            np.repeat(np.array(land, narrowest(largest))[:, None], runs, axis=1),
            np.repeat(np.array(alive)[:, None], runs, axis=1),
            np.empty((0, runs), narrowest(len(land))),
        )


@dataclass(frozen=True, slots=True)
class PlayedRound:
    """One round of a batch."""

    number: int
    runs: Numbers | slice  # which of the batch's runs these columns are
    before: Rings
    results: Results
    after: Rings
    leaders: Mask


@dataclass(frozen=True, slots=True)
class Ending:
    champions: Numbers  # a seat for each run
    tied: Mask  # for each run, whether it needed a tie-break
    cut_short: int  # runs that were stopped at MAX_ROUNDS_AHEAD


def play_out(
    rounds_ahead: RoundsAhead,
    rings: Rings,
    draws: Draws,
    watch: Callable[[PlayedRound], None] | None = None,
    first_results: Results | None = None,
    returning: Numbers | None = None,
) -> Ending:
    """Play every run to its champion. `first_results` and `returning` are of a round already under way."""
    leaders = np.zeros_like(rings.alive)
    runs: Numbers | slice = slice(None)
    cut_short, draws_left = 0, draws
    for number in rounds_ahead.numbers:
        results = first_results or play_games(rounds_ahead.rules, rings, draws_left.at(f"round {number}"))
        last = number == rounds_ahead.numbers[-1]
        after, ahead = settle(rounds_ahead.rules, rings, results, last, returning)
        first_results = returning = None
        leaders[:, runs] |= ahead
        if watch:
            watch(PlayedRound(number, runs, rings, results, after, ahead))
        going = count(after.alive) > 1
        if last and number < rounds_ahead.final:
            cut_short = int(np.count_nonzero(going))
        if last or not going.any():
            break
        if number - rounds_ahead.first + 1 < _ROUNDS_IN_STEP:
            rings = after if going.all() else clear_finished(after, going)
        else:
            kept = np.flatnonzero(going)
            rings = Rings(after.land.take(kept, 1), after.alive.take(kept, 1), after.holders.take(kept, 1))
            runs, draws_left = np.arange(draws.runs)[runs][kept], draws_left.only(kept)
    champions = break_ties(leaders, draws, rounds_ahead.rules.heat_size)
    return Ending(champions, count(leaders) > 1, cut_short)


class Batch(NamedTuple):
    seed: str
    runs: int


def batches(runs: int, seats: int, seed: str) -> Iterator[Batch]:
    """Split the runs into batches of nearly equal size, each with a seed of its own."""
    number = ceil(runs * seats / BATCH_CELLS)
    size, larger = divmod(runs, number)
    for each in range(number):
        yield Batch(f"{seed}|{each}", size + 1 if each < larger else size)


def on_all_cores(work: Callable[[Job], Done], jobs: Iterable[Job], threads: int | None = None) -> Iterator[Done]:
    """Each job's result, in order. Only a few are taken ahead, so memory doesn't grow and Ctrl-C is prompt."""
    threads = min(threads or _cores(), MAX_THREADS)
    # Once it has freed a block this large, glibc keeps smaller ones for reuse. Otherwise it hands each array's pages
    # back to the system, and fetching them again takes two fifths of the time.
    np.empty(30_000_000, np.uint8)
    with ThreadPoolExecutor(threads) as pool:
        waiting: deque[Future[Done]] = deque()
        for job in jobs:
            waiting.append(pool.submit(work, job))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
