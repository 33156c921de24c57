"""The simulator beside a plain loop, in one run: `python -m benchmarks.simulator`. Linux only."""

import os
import resource
import time
from collections.abc import Callable
from random import Random
from statistics import median

import middleground as mg
from benchmarks.baseline import champions
from benchmarks.processes import command
from middleground.engine.decisions.practice import sample_entrants
from middleground.forecast.simulation.odds import odds
from middleground.forecast.simulation.size import simulate

PLAYERS = 24
LOOP_RUNS = 10_000
RUNS = 500_000
COMMAND_RUNS = 2_000_000
REPEATS = int(os.environ.get("REPEATS", "5"))


def seated(players: int) -> mg.Tournament:
    t = mg.apply(mg.Tournament(), mg.create("Benchmark", mg.Rules()))
    t = mg.apply(t, mg.sign_up(t, sample_entrants(players, Random(1))))
    return mg.apply(t, mg.start(t, "benchmark"))


def seconds_a_run(runs: int, play: Callable[[int], object]) -> tuple[float, float]:
    """By the clock, and of processor time on all cores together."""
    clock, processor = time.perf_counter(), time.process_time()
    play(runs)
    return (time.perf_counter() - clock) / runs, (time.process_time() - processor) / runs


def seconds_a_run_of_the_command() -> tuple[float, float]:
    """Likewise, with start-up, for each of the two tournaments that a run plays."""
    cost = command("simulate", "--players", str(PLAYERS), "--runs", str(COMMAND_RUNS))
    return cost.clock / (2 * COMMAND_RUNS), cost.processor / (2 * COMMAND_RUNS)


def peak_memory() -> str:
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB"


def main() -> None:
    t = seated(PLAYERS)
    cases: dict[str, Callable[[], tuple[float, float]]] = {
        "plain loop": lambda: seconds_a_run(LOOP_RUNS, lambda runs: champions(PLAYERS, runs)),
        "odds --equal": lambda: seconds_a_run(RUNS, lambda runs: odds(t, runs, exponent=0)),
        "odds": lambda: seconds_a_run(RUNS, lambda runs: odds(t, runs)),
        "simulate": lambda: seconds_a_run(RUNS, lambda played: simulate(PLAYERS, t.rules, played // 2)),  # two a run
        "the whole command": seconds_a_run_of_the_command,
    }
    # In turns, so that a busy spell on the machine falls on all alike.
    turns = [[case() for case in cases.values()] for _ in range(REPEATS)]
    medians = [[median(times) for times in zip(*case, strict=True)] for case in zip(*turns, strict=True)]
    loop_clock, loop_processor = medians[0]

    print(f"{PLAYERS} players, whole tournaments, {os.cpu_count()} cores, median of {REPEATS}")
    print(f"{'':18}{'played a second':>15}{'times the loop':>16}{'in processor time':>19}")
    for name, (clock, processor) in zip(cases, medians, strict=True):
        print(f"{name:18}{1 / clock:15,.0f}{loop_clock / clock:16.1f}{loop_processor / processor:19.1f}")
    print(f"Peak memory of the process: {peak_memory()}")
    odds(seated(256))
    print(f"And after odds for 256 players: {peak_memory()}")


if __name__ == "__main__":
    main()
