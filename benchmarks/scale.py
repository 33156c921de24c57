"""Ten times the players: `python -m benchmarks.scale`."""

import tracemalloc
from collections.abc import Callable
from functools import partial

from django.core.cache import cache
from django.test import Client

from benchmarks.common import forget_logs, in_turns, played, scratch_database, show

ROUND = 2  # everyone is still in the ring, so the pages and the picture are at their largest


def allocated(case: Callable[[], object]) -> float:
    tracemalloc.start()
    case()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    with scratch_database():
        from middleground.app.agenda.tasks import status
        from middleground.app.stored import load
        from middleground.present.picture.layout import layout_of
        from middleground.web.pages import pictures
        from tests.support.stored import stored

        client = Client(headers={"host": "127.0.0.1"})

        def fresh_status(slug: str) -> None:
            forget_logs()
            status(load(slug))

        def fresh(page: str, slug: str) -> None:
            forget_logs()
            cache.clear()
            pictures._png.cache_clear()
            layout_of.cache_clear()
            assert client.get(f"/t/{slug}/{page}").status_code == 200

        jobs = {
            "status": fresh_status,
            "public page": partial(fresh, ""),
            "picture, SVG": partial(fresh, "map.svg"),
            "picture, PNG": partial(fresh, "map.png"),
        }
        for round in (ROUND, 8):
            slugs = {
                f"{players} players": stored(played(players, round), slug=f"p{players}-r{round}").slug
                for players in (24, 240)
            }
            for name, job in jobs.items():
                cases = {size: partial(job, slug) for size, slug in slugs.items()}
                show(f"Round {round}: {name}", in_turns(cases, 3 if "PNG" in name else 15))
                show("  Python's peak allocation", {size: allocated(case) for size, case in cases.items()}, "MB")


if __name__ == "__main__":
    main()
