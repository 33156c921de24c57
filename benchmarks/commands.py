"""The commands that one waits for, as whole processes: `python -m benchmarks.commands [ANOTHER_CHECKOUT]`. Linux only.

With another checkout, such as the last release, the two take turns on copies of one database, which that one makes.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

REPEATS = int(os.environ.get("REPEATS", "3"))

FILL = """
from benchmarks.common import connect, locate, played, web_settings
connect(locate(), web_settings(locate()))
from django.db import connections
from tests.support.stored import stored
stored(played(240, 2), slug="large")
t = stored(played(24, 2), slug="small").load().t
print(*t.names(t.board.holders), sep="\\n")
connections.close_all()
"""


class Checkout:
    def __init__(self, root: Path, scratch: Path, name: str) -> None:
        self.name, self.database = name, scratch / f"{name}.sqlite3"
        environment = os.environ | {
            "PYTHONPATH": str(root / "src"),
            "PYTHONPYCACHEPREFIX": str(scratch / "compiled"),
            "MIDDLEGROUND_DB": str(self.database),
            "MIDDLEGROUND_SITE_URL": "http://127.0.0.1:1/api.php",
        }
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.picture = scratch / "ring.png"
        self.options = {"cwd": root, "env": environment, "text": True}

    def fill(self, script: str = FILL) -> list[str]:
        """Gives the lines that the script prints: by default, the holders of the small tournament."""
        return subprocess.check_output([sys.executable, "-c", script], **self.options).splitlines()

    def run(self, arguments: list[str]) -> tuple[tuple[float, float, float], str]:
        """Its seconds by the clock, processor seconds and peak megabytes, with its children's; and its output."""
        self.picture.unlink(missing_ok=True)  # or `map` would ask before replacing another tournament's
        with tempfile.TemporaryFile("w+") as output:
            before, began, peak = os.times(), time.perf_counter(), 0.0
            process = subprocess.Popen(
                [sys.executable, "-m", "middleground", *arguments], stdout=output, **self.options
            )
            while process.poll() is None:
                peak = max(peak, megabytes(process.pid))
                time.sleep(0.005)
            clock, after = time.perf_counter() - began, os.times()
            if process.returncode:
                sys.exit(f"{arguments} failed.")
            output.seek(0)
            return (clock, sum(after[2:4]) - sum(before[2:4]), peak), output.read()


def megabytes(pid: int) -> float:
    """In memory now, for a process and its children."""
    total = 0.0
    with suppress(OSError):  # it has just ended
        total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
        command = Path(f"/proc/{pid}/cmdline").read_bytes()
        for thread in Path(f"/proc/{pid}/task").iterdir():
            for child in (thread / "children").read_text().split():
                if Path(f"/proc/{child}/cmdline").read_bytes() != command:  # until then it shares its parent's memory
                    total += megabytes(int(child))
    return total


def compare(title: str, arguments: list[str], checkouts: list[Checkout]) -> None:
    turns = [[checkout.run(arguments) for checkout in checkouts] for _ in range(REPEATS)]
    print(title)
    first = None
    for checkout, runs in zip(checkouts, zip(*turns, strict=True), strict=True):
        figures = [median(each) for each in zip(*(measured for measured, _ in runs), strict=True)]
        line = "  {:7}{:6.2f} s, processor {:6.2f} s, {:4.0f} MB".format(checkout.name, *figures)
        if first:
            line += "  ratios " + " ".join(f"{ours / theirs:.2f}" for ours, theirs in zip(figures, first, strict=True))
        if arguments[0] == "advise":
            options = json.loads(runs[0][1])["options"]
            close = sum(each["within_noise"] for each in options)
            line += f"  {options[0]['target']} at {options[0]['win']:.2%}; {close} within the noise"
        print(line, flush=True)
        first = first or figures


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="middleground-bench-") as folder:
        scratch = Path(folder)
        checkouts = [Checkout(Path(other).resolve(), scratch, "other") for other in sys.argv[1:2]]
        checkouts.append(Checkout(Path(__file__).parents[1], scratch, "this"))
        holders = checkouts[0].fill()
        for checkout in checkouts[1:]:
            shutil.copy(checkouts[0].database, checkout.database)
        for checkout in checkouts:  # compiles the modules, and migrates the copy
            checkout.run(["--help"])
            checkout.run(["status", "-t", "small"])
            checkout.run(["odds", "-t", "small", "--runs", "100"])
            checkout.run(["map", "-t", "small", "-o", str(scratch / "ring.png")])
        cases = {
            "--help": ["--help"],
            "status, 24 players": ["status", "-t", "small"],
            "map, 24 players": ["map", "-t", "small", "-o", str(scratch / "ring.png")],
            "map, 240 players": ["map", "-t", "large", "-o", str(scratch / "ring.png")],
            "odds, 24 players": ["odds", "-t", "small"],
            **{f"advise {holder}, 24 players": ["advise", holder, "-t", "small", "--json"] for holder in holders},
            "simulate, 24 players": ["simulate", "--players", "24"],
        }
        for title, arguments in cases.items():
            compare(title, arguments, checkouts)


if __name__ == "__main__":
    main()
