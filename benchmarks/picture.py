"""What the map costs: `python -m benchmarks.picture [ANOTHER_CHECKOUT]`. Linux only.

First, building its SVG for 24 and 240 players. Then `map -o ring.png` as a whole process, beside the other checkout's.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.commands import Checkout, compare
from benchmarks.common import played, show
from middleground.present.picture import ring_svg
from middleground.present.picture.layout import layout_of

FILL = """
from benchmarks.common import connect, locate, played, web_settings
connect(locate(), web_settings(locate()))
from django.db import connections
from tests.support.stored import stored
for players in (16, 240):
    stored(played(players, 2), slug=f"p{players}")
connections.close_all()
"""


def building() -> None:
    tournaments = {f"{players} players": played(players, 2).t for players in (24, 240)}
    times: dict[str, list[float]] = {name: [] for name in tournaments}
    for _ in range(9):
        for name, t in tournaments.items():
            layout_of.cache_clear()
            began = time.process_time()
            ring_svg(t)
            times[name].append(1000 * (time.process_time() - began))
    show("Building the map, in processor time", {name: median(each) for name, each in times.items()})


def main() -> None:
    building()
    with tempfile.TemporaryDirectory(prefix="middleground-bench-") as folder:
        scratch = Path(folder)
        checkouts = [Checkout(Path(other).resolve(), scratch, "other") for other in sys.argv[1:2]]
        checkouts.append(Checkout(Path(__file__).parents[1], scratch, "this"))
        checkouts[0].fill(FILL)
        for checkout in checkouts[1:]:
            shutil.copy(checkouts[0].database, checkout.database)
        draw = ["map", "-o", str(scratch / "ring.png"), "-t"]
        for checkout in checkouts:  # compiles the modules, and migrates the copy
            checkout.run([*draw, "p16"])
        for players in (16, 240):
            compare(f"map, a PNG of {players} players", [*draw, f"p{players}"], checkouts)


if __name__ == "__main__":
    main()
