"""A result and a public page, beside a constant view on the same server: `python -m benchmarks.pages`."""

import sys
import time
from collections import defaultdict
from itertools import cycle
from statistics import median

import httpx
from django.http import HttpResponse
from django.urls import path

import middleground as mg
from benchmarks.common import played, scratch_database, show
from middleground.engine.model import commands as c
from middleground.store.database import connect
from middleground.store.location import locate
from middleground.web.settings import web_settings
from tests.support.commands import start_process
from tests.support.server import serving

REPEATS = 30


def serve_with_a_constant_view() -> None:
    connect(locate(), web_settings(locate()))
    from middleground.cli import main
    from middleground.web import urls

    urls.urlpatterns.insert(0, path("constant", lambda _: HttpResponse("constant")))
    main()


def measure(client: httpx.Client, round: int) -> None:
    from middleground.app.odds import shown
    from tests.support.stored import stored

    saved = stored(played(24, until_round=round), slug=f"round-{round}")
    page, t, times = f"/t/{saved.slug}/", saved.load().t, defaultdict(list)
    # A different result each time, or the server would have kept every part of the page that follows.
    results = cycle((game.id, t.name_of(game.players[seat])) for seat in (0, 1) for game in mg.needed_games(t))

    def timed(name: str, method: str, address: str, **options: object) -> httpx.Response:
        began = time.perf_counter()
        reply = client.request(method, address, **options)
        times[name].append(1000 * (time.perf_counter() - began))
        return reply.raise_for_status()

    def record(name: str) -> None:
        game, winner = next(results)
        form = {"pick": f"{game} {winner}", "csrfmiddlewaretoken": client.cookies["middleground_csrf"]}
        recorded = timed(name, "POST", f"{page}console/do/pick/", data=form, headers={"hx-request": "true"})
        assert f"{game}: won by" in recorded.text

    for _ in range(REPEATS):
        timed("a constant view", "GET", "/constant")
        record("a result after an undo, with its page")
        timed("the public page, fresh", "GET", page)
        while shown(saved.load()).due:  # the simulation that the visit began would slow the next timing
            time.sleep(0.1)
        timed("the public page, fresh, with odds", "GET", page)
        timed("the public page, unchanged", "GET", page)
        record("a result after a result, with its page")
        saved.run(c.Undo())
        saved.run(c.Undo())
    title = f"24 players in round {round}, {len(t.board.ring)} still in, over HTTP"
    show(title, {name: median(each) for name, each in times.items()})


def main() -> None:
    with (
        scratch_database() as folder,
        serving(folder / "log", start=start_process, program=["-m", "benchmarks.pages"]) as server,
        server.client(follow_redirects=True) as client,
    ):
        client.get(server.sign_in)
        for round in (8, 2):
            measure(client, round)


if __name__ == "__main__":
    serve_with_a_constant_view() if "serve" in sys.argv else main()
