"""Ten times the players: `python -m benchmarks.scale`. Each case begins by reading its log."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from django.core.cache import caches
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
        from middleground.app.agenda.tasks import tasks_of
        from middleground.app.stored import load
        from middleground.present.picture import ring_svg
        from middleground.present.picture.layout import atoll_of, layout_of
        from middleground.present.report.rounds import report_now
        from middleground.present.views.story import story
        from middleground.web.templatetags.maps import _layer_of_everyone
        from tests.support.stored import stored

        client = Client(headers={"host": "127.0.0.1"})

        def agenda(slug: str) -> None:
            forget_logs()
            tasks_of(load(slug))

        def report(slug: str) -> None:
            forget_logs()
            t = load(slug).t
            story(t, report_now(t))

        def ring(slug: str) -> None:
            forget_logs()
            layout_of.cache_clear()
            atoll_of.cache_clear()
            ring_svg(load(slug).t)

        def public_page(slug: str) -> None:
            forget_logs()
            for each in caches.all():
                each.clear()
            _layer_of_everyone.cache_clear()
            layout_of.cache_clear()
            atoll_of.cache_clear()
            assert client.get(f"/t/{slug}/").status_code == 200

        jobs = {"the agenda": agenda, "the report": report, "the map, as SVG": ring, "the public page": public_page}
        for round in (ROUND, 8):
            slugs = {
                f"{players} players": stored(played(players, round), slug=f"p{players}-r{round}").slug
                for players in (24, 240)
            }
            for name, job in jobs.items():
                cases = {size: partial(job, slug) for size, slug in slugs.items()}
                show(f"Round {round}: {name}, in processor time", in_turns(cases, 9, time.process_time))
                show("  Python's peak allocation", {size: allocated(case) for size, case in cases.items()}, "MB")


if __name__ == "__main__":
    main()
