"""Measuring a whole process, with its children, from start-up to exit. Linux only."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

THIS_CHECKOUT = Path(__file__).parents[1]


class Cost(NamedTuple):
    clock: float  # seconds
    processor: float
    megabytes: float  # at the peak


def measure(*arguments: str, checkout: Path = THIS_CHECKOUT, database: Path | None = None) -> Cost:
    """Run Python with these arguments. Compiled modules are kept, as on a user's computer."""
    compiled = Path(tempfile.gettempdir(), "middleground-bench-compiled")
    environment = os.environ | {"PYTHONPATH": str(checkout / "src"), "PYTHONPYCACHEPREFIX": str(compiled)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    if database:
        environment["MIDDLEGROUND_DB"] = str(database)
    with tempfile.TemporaryFile("w+") as output:
        before, began, peak = os.times(), time.perf_counter(), 0.0
        command = [sys.executable, *arguments]
        process = subprocess.Popen(command, stdout=output, stderr=output, cwd=checkout, env=environment)
        while process.poll() is None:
            peak = max(peak, _megabytes(process.pid))
            time.sleep(0.01)
        clock, after = time.perf_counter() - began, os.times()
        if process.returncode:
            output.seek(0)
            sys.exit(f"{arguments} failed: {output.read()}")
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(clock, processor, peak)


def command(*arguments: str) -> Cost:
    return measure("-m", "middleground", *arguments)


def compare(title: str, cases: Mapping[str, Callable[[], Cost]], repeats: int) -> None:
    """Show the median costs of each case, and their ratios to the first's. A turn that isn't counted comes first."""
    costs: dict[str, list[Cost]] = {name: [] for name in cases}
    for _ in range(int(os.environ.get("REPEATS", repeats)) + 1):
        for name, case in cases.items():
            costs[name].append(case())
    medians = {name: Cost(*map(median, zip(*each[1:], strict=True))) for name, each in costs.items()}
    first = next(iter(medians.values()))
    print(title)
    for name, cost in medians.items():
        print(
            f"  {name:42}{cost.clock:6.2f} s ({cost.clock / first.clock:.2f}), "
            f"processor {cost.processor:6.2f} s ({cost.processor / first.processor:.2f}), "
            f"{cost.megabytes:4.0f} MB ({cost.megabytes / first.megabytes:.2f})",
            flush=True,
        )


def _megabytes(pid: int) -> float:
    """In memory now, for a process and its children."""
    total = 0.0
    with suppress(OSError):  # it has just ended
        total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
        command = Path(f"/proc/{pid}/cmdline").read_bytes()
        for thread in Path(f"/proc/{pid}/task").iterdir():
            for child in (thread / "children").read_text().split():
                if Path(f"/proc/{child}/cmdline").read_bytes() != command:  # until then it shares its parent's memory
                    total += _megabytes(int(child))
    return total
