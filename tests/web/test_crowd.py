"""The real server under readers who wait, and when it is told to stop."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from middleground.app.site.sync_job import JOB
from middleground.engine.model import commands as c
from middleground.store.log import locked
from middleground.web.lanes import Lanes
from middleground.web.pages import pictures
from tests.support.play import Table
from tests.support.stored import stored

CONSOLE = "/t/winter-ring/console/"


def test_readers_who_wait_hold_up_no_organiser_and_no_other_tournament():
    lanes, drawn, started, served = Lanes(), threading.Event(), [], threading.Semaphore(0)

    def ask(path, wait=False, method="GET"):
        def service():
            if wait:
                started.append(path)
                drawn.wait(60)
            served.release()

        lanes.add_task(Channel(SimpleNamespace(error=None, command=method, path=path), service))

    class Channel:
        def __init__(self, request, service):
            self.requests, self.service = [request], service

    slow = ["/t/large/map.png", "/t/large/round/1/map-dark.svg", "/api/v1/tournaments/large/log"]
    for path in slow * 50:
        ask(path, wait=True)
    for path in ("/", "/t/large/console/", "/t/small/", "/t/small/map.svg", "/t/small/map.png"):
        ask(path)
        assert served.acquire(timeout=30), path
    ask("/api/v1/tournaments/large/results", method="POST")
    assert served.acquire(timeout=30)
    assert sorted(started) == sorted(slow)
    drawn.set()
    assert all(served.acquire(timeout=30) for _ in slow * 50)
    lanes.shutdown()
    lanes.finish()


def test_a_picture_is_drawn_once_for_all_its_addresses_and_revisions(visitor):
    saved = stored(Table.seated(3).play_out(rounds=1).open())
    pictures._png.cache_clear()
    first = visitor().get("/t/winter-ring/round/1/map.png")
    saved.run(c.RecordResult("R2-M1", saved.load().t.name_of(saved.load().t.game("R2-M1").players[0])))
    again = visitor().get("/t/winter-ring/round/1/map.png")
    assert (again["ETag"] != first["ETag"], again.content, pictures._png.cache_info().misses) == (
        True,
        first.content,
        1,
    )


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_stop_signal_lets_a_slow_write_and_a_slow_sync_finish(server, site):
    saved, other = stored(Table.seated(3).open()), stored(Table(name="Other"))
    site.finish(
        site.create_for(saved.load().t, "R1-B1-1"), saved.load().t.names(saved.load().t.game("R1-B1-1").players)[0]
    )
    asked, answer = threading.Event(), threading.Event()
    site.mischief.append(lambda handler, body: (asked.set(), answer.wait(60), handler.send(body)))
    with server.client() as client, ThreadPoolExecutor() as pool:
        client.get(server.sign_in)
        form = {"csrfmiddlewaretoken": client.cookies["middleground_csrf"]}
        client.post(f"{CONSOLE}do/sync/", data=form | {"unasked": "1"})
        assert asked.wait(30)
        with locked(other.slug):
            write = pool.submit(client.post, "/t/other/console/do/set/", data=form | {"tournament": "Renamed"})
            assert not answer.wait(2)  # for the write to arrive
            server.process.terminate()
            assert not answer.wait(5.5)  # longer than waitress would wait by itself
        assert (write.result().status_code, server.process.poll()) == (302, None)
    answer.set()
    assert server.process.wait(60) == 0
    job = JOB.get(saved.slug)
    assert (other.load().t.name, job.error, bool(job.to_preview)) == ("Renamed", "", True)
