"""Whole seasons with an organiser who comes only when called, beside one who looks in every three days.

It fails if a season of the first breaks one of the four conditions.
"""

import argparse
import os
from collections import Counter
from collections.abc import Sequence
from multiprocessing import get_context
from statistics import mean
from typing import TYPE_CHECKING, NamedTuple

from benchmarks.common import scratch_database

if TYPE_CHECKING:
    from benchmarks.seasons.play import Outcome

AIM = 25  # visits


class Pair(NamedTuple):
    """One seed, with each organiser."""

    called: "Outcome"
    looking_in: "Outcome"


def play(seeds: range) -> list[Pair]:
    """In a process of its own."""
    with scratch_database():
        from benchmarks.seasons.play import Season, Setting  # needs Django to be set up
        from benchmarks.seasons.world import DAY

        pairs = []
        for seed in seeds:
            called = Season(seed, Setting()).play()
            print(f"Season {seed}: {len(called.visits)} visits.", *called.faults.values(), flush=True)
            pairs.append(Pair(called, Season(seed, Setting(looks_in_every=3 * DAY)).play()))
        return pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seasons", type=int, default=50)
    parser.add_argument("--first", type=int, default=1, help="the first season's seed")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.seasons)
    shares = [seeds[each :: options.processes] for each in range(options.processes)]
    pairs: list[Pair] = []
    # Reading an outcome imports the app, which needs a database here too.
    with scratch_database(), get_context("spawn").Pool(options.processes, maxtasksperchild=1) as pool:
        for played in pool.map(play, shares, chunksize=1):
            pairs += played
    called, looking_in = [each.called for each in pairs], [each.looking_in for each in pairs]
    show("Comes when called", called)
    show("Looks in every three days", looking_in)
    show_conditions(called)
    print("Seasons that ended with the other organiser:", sum(each.ended for each in looking_in))
    if any(outcome.faults for outcome in called):
        raise SystemExit(1)


def show(title: str, outcomes: Sequence["Outcome"]) -> None:
    figures = {
        "visits": [len(each.visits) for each in outcomes],
        "with nothing to do": [each.visits.count([]) for each in outcomes],
        "forms on the site": [each.work["forms"] for each in outcomes],
        "commands": [each.work["commands"] for each in outcomes],
        "pastes": [each.work["pastes"] for each in outcomes],
        "days": [each.days for each in outcomes],
    }
    print(title)
    for name, values in figures.items():
        print(f"  {name:24}{mean(values):7.1f}   ({min(values):.0f} to {max(values):.0f})")


def show_conditions(called: Sequence["Outcome"]) -> None:
    from benchmarks.seasons.play import CONDITIONS

    causes: Counter[str] = Counter()
    for outcome in called:
        causes.update(done[0].kind for done in outcome.visits if done)
    print("Visits in a season, by their first task")
    for kind, visits in causes.most_common():
        print(f"  {kind:24}{visits / len(called):7.1f}")
    print(f"Of {len(called)} seasons")
    for condition in CONDITIONS:
        print(f"  {sum(condition not in each.faults for each in called):3}  {condition}")
    print(f"  {sum(len(each.visits) <= AIM for each in called):3}  {AIM} visits or fewer, which is the aim")
    print("The longest wait untold:", max(each.longest_untold for each in called))


if __name__ == "__main__":
    main()
