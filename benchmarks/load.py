"""Two servers on one PostgreSQL database, one killed halfway: `python -m benchmarks.load`."""

import os
import sys
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random
from statistics import median, quantiles

import httpx

from benchmarks.common import in_turns, played, scratch_database, show
from middleground.engine.model.events import Recorded
from middleground.engine.model.tournament import Tournament
from tests.support.cluster import cluster, create_database, postgres_programs
from tests.support.commands import start_process
from tests.support.server import Server, serving

TOURNAMENTS, READERS, WRITERS, SECONDS = 1000, 50, 8, 60
BUSY = 80  # the tournaments that are written to; each writer has them all, so that writers collide
PAUSE = 0.5  # a reader's, between pages


@dataclass
class Run:
    servers: list[Server]
    t: Tournament  # what each of the tournaments is at the start
    tokens: dict[str, str]
    ends: float = field(default_factory=lambda: time.monotonic() + SECONDS)
    statuses: list[tuple[int, int | str]] = field(default_factory=list)
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    acknowledged: list[tuple[str, str, str, bool]] = field(default_factory=list)

    def ask(
        self, clients: list[httpx.Client], chance: Random, kind: str, *request: str, **options: object
    ) -> httpx.Response | None:
        """As a proxy would: either server, and the same request to the other if that one is gone."""
        for index in chance.sample(range(2), 2):
            began = time.perf_counter()
            try:
                reply = clients[index].request(*request, **options)
            except httpx.TransportError:
                self.statuses.append((index, "no reply"))
                continue
            self.statuses.append((index, reply.status_code))
            self.times[kind].append(1000 * (time.perf_counter() - began))
            return reply
        return None

    def read(self, number: int) -> None:
        chance, clients = Random(number), [server.client(verify=False) for server in self.servers]
        while time.monotonic() < self.ends:
            slug = f"t{chance.randrange(BUSY if chance.random() < 0.5 else TOURNAMENTS)}"
            pages = {
                "list": "/",
                "public page": f"/t/{slug}/",
                "ring": f"/t/{slug}/map.svg",
                "API": f"/api/v1/tournaments/{slug}",
            }
            kind = chance.choice(list(pages))
            self.ask(clients, chance, kind, "GET", pages[kind])
            time.sleep(PAUSE)

    def write(self, number: int) -> None:
        chance, clients = Random(-1 - number), [server.client(verify=False) for server in self.servers]
        while time.monotonic() < self.ends:
            slug, game = chance.choice(list(self.tokens)), chance.choice(self.t.games_of(self.t.current))
            body = {"game": game.id, "winner": self.t.name_of(chance.choice(game.players))}
            bearer = {"authorization": f"Bearer {self.tokens[slug]}"}
            reply = self.ask(
                clients, chance, "write", "POST", f"/api/v1/tournaments/{slug}/results", json=body, headers=bearer
            )
            if reply and reply.status_code == 200:
                self.acknowledged.append((slug, game.id, body["winner"], reply.json()["changed"]))


def fill() -> tuple[Tournament, dict[str, str]]:
    from middleground.app.access import accounts, tokens
    from middleground.store.log import find
    from tests.support.stored import stored

    table = played(16, until_round=2)
    for number in range(TOURNAMENTS):
        stored(table, slug=f"t{number}")
    slugs = [f"t{number}" for number in range(BUSY)]
    return table.t, {slug: tokens.text_of(tokens.issue("api", accounts.owner(), find(slug))) for slug in slugs}


def judge(run: Run) -> bool:
    from middleground.app.stored import load

    records = {slug: load(slug) for slug in run.tokens}
    winners = {
        (slug, id): game.result and each.t.name_of(game.winner)
        for slug, each in records.items()
        for id, game in each.t.games.items()
    }
    lost = sum(winners[slug, id] != winner for slug, id, winner, _ in run.acknowledged)
    stored = Counter(
        (slug, event.game)
        for slug, each in records.items()
        for action in each.log
        for event in action.events
        if isinstance(event, Recorded)
    )
    told = Counter((slug, id) for slug, id, _, changed in run.acknowledged if changed)
    doubled = sum(count > 1 for counter in (stored, told) for count in counter.values())
    survivor = Counter(status for index, status in run.statuses if index == 1)
    errors = sum(count for status, count in survivor.items() if status == "no reply" or status >= 500)

    for kind, times in sorted(run.times.items()):
        slow = quantiles(times, n=20)[-1]
        print(f"  {kind:12}{len(times):6} requests, median {median(times):5.0f} ms, 95% within {slow:5.0f} ms")
    print(f"  The killed server's replies: {dict(Counter(status for index, status in run.statuses if index == 0))}")
    print(f"  The survivor's replies: {dict(survivor)}, of which {errors} are errors")
    print(f"  {len(run.acknowledged)} writes acknowledged: {lost} lost, {doubled} doubled")
    return bool(run.acknowledged) and not (lost or doubled or errors)


def main() -> None:
    if not (programs := postgres_programs()):
        sys.exit("This benchmark needs PostgreSQL's server programs.")
    with cluster(programs) as address, scratch_database(create_database(address, "load")) as folder:
        t, tokens = fill()
        with (
            serving(folder / "first", start=start_process) as first,
            serving(folder / "second", start=start_process) as second,
        ):
            with second.client() as client:
                cases = {
                    "one tournament's status": lambda: client.get("/api/v1/tournaments/t0"),
                    f"the list of {TOURNAMENTS:,}": lambda: client.get("/"),
                }
                show("Before the load", in_turns(cases, 20))
            print(f"{READERS} readers and {WRITERS} writers for {SECONDS} s, on {os.cpu_count()} cores shared by all")
            run = Run([first, second], t, tokens)
            threading.Timer(SECONDS / 2, first.process.kill).start()
            with ThreadPoolExecutor(READERS + WRITERS) as pool:
                jobs = [pool.submit(run.read, each) for each in range(READERS)]
                jobs += [pool.submit(run.write, each) for each in range(WRITERS)]
            for job in jobs:
                job.result()
        if not judge(run):
            sys.exit("The load broke a promise.")


if __name__ == "__main__":
    main()
