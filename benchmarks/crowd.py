"""A small tournament's pages, while strangers ask for a large one's uncached pictures: `python -m benchmarks.crowd`."""

import sys
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import httpx

from benchmarks.common import played, scratch_database
from middleground.engine.model import commands as c
from tests.support.commands import start_process
from tests.support.server import Server, serving

STRANGERS, SECONDS, MOST_TIMES_IDLE = 12, 8, 10
PAGES = {"its console": "/t/small/console/", "its public page": "/t/small/", "its ring": "/t/small/map.svg"}
CROWDS = {
    "PNGs": ["map.png", "chart.png", "round/1/map.png"],
    "PNGs and SVGs": ["map.png", "map-light.svg", "map-dark-small.svg", "chart-dark.svg", "round/1/map.svg"],
}


def visit(client: httpx.Client, seconds: float) -> dict[str, list[float]]:
    times, ends = defaultdict(list), time.monotonic() + seconds
    while time.monotonic() < ends or min(map(len, times.values())) < 2:
        for name, address in PAGES.items():
            began = time.perf_counter()
            client.get(address).raise_for_status()
            times[name].append(1000 * (time.perf_counter() - began))
            time.sleep(0.02)
    return times


def under_a_crowd(server: Server, client: httpx.Client, pictures: list[str]) -> tuple[dict[str, list[float]], int]:
    """The small pages' times, and how many pictures the crowd got."""
    from middleground.app.commands import execute

    over = threading.Event()

    def keep_changing() -> None:
        while not over.wait(0.5):
            execute("large", c.SetOptions(name=f"Large {time.time()}"), "benchmark")

    def ask(number: int) -> int:
        got = 0
        with server.client(verify=False) as stranger:
            while not over.is_set():
                stranger.get(f"/t/large/{pictures[number % len(pictures)]}", timeout=300).raise_for_status()
                got += 1
        return got

    with ThreadPoolExecutor(STRANGERS + 1) as pool:
        changing, strangers = pool.submit(keep_changing), pool.map(ask, range(STRANGERS))
        try:
            time.sleep(1)
            times = visit(client, SECONDS)
        finally:
            over.set()
    changing.result()
    return times, sum(strangers)


def main() -> None:
    with scratch_database() as folder:
        from tests.support.stored import stored

        stored(played(240, until_round=2), slug="large")
        stored(played(8, until_round=2), slug="small").run(c.SetOptions(odds=False))
        worst = 0.0
        with serving(folder / "log", start=start_process) as server, server.client(follow_redirects=True) as client:
            client.get(server.sign_in)
            for kinds, pictures in CROWDS.items():
                idle = visit(client, 2)
                busy, got = under_a_crowd(server, client, pictures)
                print(f"8 players, while {STRANGERS} strangers got {got} {kinds} of 240 players")
                for name in PAGES:
                    before, during = median(idle[name]), median(busy[name])
                    slow = quantiles(busy[name], n=20, method="inclusive")[-1]
                    worst = max(worst, during / before)
                    print(
                        f"  {name:18}idle {before:5.1f} ms, in the crowd {during:6.1f} ms {during / before:5.1f}x, "
                        f"95% within {slow:.0f} ms"
                    )
    if worst > MOST_TIMES_IDLE:
        sys.exit(f"A small page took more than {MOST_TIMES_IDLE} times its idle time.")


if __name__ == "__main__":
    main()
