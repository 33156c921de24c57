"""Tournaments to measure, and timing in turns."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median

from django.db import connections

import middleground as mg
from middleground.engine.decisions.practice import sample_entrants
from middleground.store.codec import load_events
from middleground.store.database import connect
from middleground.store.location import locate
from middleground.web.settings import web_settings
from tests.support.play import Table


def played(players: int, until_round: int | None = None) -> Table:
    """The longest likely log: every game played, each its own action with a site number. Stops as that round opens."""
    chance = Random(1)
    table = Table().do(mg.sign_up, sample_entrants(players, chance)).do(mg.start, "benchmark")
    while table.t.phase != "finished":
        table.open()
        for holder in table.t.names(mg.silent_holders(table.t)):
            table.do(mg.draw_target, holder)
        if table.t.round == until_round:
            break
        for game in table.t.games_of(table.t.current):
            winner = table.t.name_of(chance.choice(game.players))
            table.do(mg.record, game.id, winner, number=14_000_000 + len(table.log))
        table.close()
    return table


@contextmanager
def scratch_database(url: str | None = None) -> Iterator[Path]:
    """Connected, and in the environment for subprocesses. Gives a scratch folder."""
    with tempfile.TemporaryDirectory(prefix="middleground-bench-") as folder:
        os.environ.update(
            MIDDLEGROUND_DB=url or str(Path(folder, "db.sqlite3")),
            MIDDLEGROUND_SITE_URL="http://127.0.0.1:1/api.php",
            MIDDLEGROUND_SECRET_KEY=os.urandom(32).hex(),
        )
        connect(locate(), web_settings(locate()))
        try:
            yield Path(folder)
        finally:
            connections.close_all()


def forget_logs() -> None:
    """So that the next load does all its work, as in a new process."""
    from middleground.app.stored import _recent

    _recent.clear()
    load_events.cache_clear()


def in_turns(
    cases: Mapping[str, Callable[[], object]], repeats: int, clock: Callable[[], float] = time.perf_counter
) -> dict[str, float]:
    """The median milliseconds of each. Taking turns spreads a busy spell over all alike."""
    times: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(repeats + 1):
        for name, case in cases.items():
            began = clock()
            case()
            times[name].append(1000 * (clock() - began))
    return {name: median(each[1:]) for name, each in times.items()}


def show(title: str, times: Mapping[str, float], unit: str = "ms") -> None:
    """Each figure, and its ratio to the first."""
    print(title)
    first = next(iter(times.values()))
    for name, value in times.items():
        print(f"  {name:44}{value:9.1f} {unit}{value / first:8.1f}x")
