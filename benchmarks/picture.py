"""What a PNG of the map costs: `python -m benchmarks.picture [ANOTHER_CHECKOUT]`. Linux only.

With another checkout, the two take turns on copies of one database, which that one makes.
"""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.processes import THIS_CHECKOUT, Cost, compare, measure

FILL = """
from benchmarks.common import connect, locate, played, web_settings
connect(locate(), web_settings(locate()))
from django.db import connections
from tests.support.stored import stored
for players in (16, 240):
    stored(played(players, 2), slug=f"p{players}")
connections.close_all()
"""


def draw(checkout: Path, database: Path, players: int) -> Cost:
    picture = database.with_name("ring.png")
    picture.unlink(missing_ok=True)  # or `map` would ask before replacing another tournament's
    arguments = ["-m", "middleground", "map", "-o", str(picture), "-t", f"p{players}"]
    return measure(*arguments, checkout=checkout, database=database)


def main() -> None:
    checkouts = {"this": THIS_CHECKOUT}
    if len(sys.argv) > 1:
        checkouts = {"other": Path(sys.argv[1]).resolve()} | checkouts
    with tempfile.TemporaryDirectory(prefix="middleground-bench-") as folder:
        filled = Path(folder, "filled.sqlite3")
        measure("-c", FILL, checkout=next(iter(checkouts.values())), database=filled)
        cases = {}
        for name, checkout in checkouts.items():
            database = Path(shutil.copy(filled, Path(folder, f"{name}.sqlite3")))
            for players in (16, 240):
                cases[f"{players} players, {name} checkout"] = partial(draw, checkout, database, players)
        compare("map -o ring.png, as round 2 opens", cases, repeats=5)


if __name__ == "__main__":
    main()
