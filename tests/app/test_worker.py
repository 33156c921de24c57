"""The one runner of background work, and its claims."""

import subprocess
import sys
import threading
import time
from queue import SimpleQueue

import pytest

from middleground.app import worker
from middleground.app.worker import Job
from middleground.engine.errors import Conflict
from middleground.store import claims
from middleground.store.database import connected
from middleground.store.models import ClaimRow

pytestmark = pytest.mark.usefixtures("any_database")
SOON = 30  # seconds: only a failure waits this long


@pytest.fixture(autouse=True)
def _looks_often(monkeypatch):
    monkeypatch.setattr(worker, "LOOK_SECONDS", 0.01)


class Slow:
    """Work that goes on until it is released."""

    def __init__(self):
        self.begun, self.released, self.done = threading.Event(), threading.Event(), []

    def __call__(self, slug):
        self.begun.set()
        self.released.wait(SOON)
        self.done.append(slug)


def test_a_job_is_not_done_twice_at_once_for_one_tournament():
    slow, done = Slow(), []
    thread = worker.start(Job("job", slow), "ring")
    assert worker.start(Job("job", done.append), "ring") is None
    assert not worker.run(Job("job", done.append), "ring")
    assert worker.run(Job("job", done.append), "other")
    slow.released.set()
    thread.join()
    assert worker.run(Job("job", done.append), "ring")
    assert done == ["other", "ring"]


def test_tournaments_can_share_one_claim():
    job = Job("job", print, one_for_all=True)
    with claims.take(job.claim_key("ring")):
        assert not worker.run(job, "other")


def test_a_slow_job_holds_up_no_other_kind():
    slow, done = Slow(), SimpleQueue()
    publishing, syncing = Job("publishing", slow), Job("syncing", done.put)
    with worker.working(publishing, syncing):
        worker.ask(publishing, "ring")
        assert slow.begun.wait(SOON)
        worker.ask(syncing, "ring")
        assert done.get(timeout=SOON) == "ring"
        assert slow.done == []
        slow.released.set()


def test_asking_often_while_it_is_busy_costs_one_more_run():
    slow = Slow()
    job = Job("job", slow)
    with worker.working(job):
        worker.ask(job, "ring")
        assert slow.begun.wait(SOON)
        for slug in ("ring", "ring", "ring", "last"):
            worker.ask(job, slug)
        slow.released.set()
        deadline = time.monotonic() + SOON
        while "last" not in slow.done and time.monotonic() < deadline:
            time.sleep(0.01)
    assert slow.done == ["ring", "ring", "last"]


def test_stopping_finishes_the_work_in_hand_and_begins_no_more():
    slow = Slow()
    with worker.working(Job("job", slow, due=lambda: ["first", "second"])):
        assert slow.begun.wait(SOON)
        threading.Timer(0.2, slow.released.set).start()
    assert slow.done == ["first"]
    assert not ClaimRow.objects.exists()


@pytest.mark.parametrize("error", [Conflict("No."), ValueError("No.")])
def test_a_failure_is_logged_and_the_next_tournament_is_still_served(error, caplog):
    done = SimpleQueue()

    def work(slug):
        if slug == "broken":
            raise error
        done.put(slug)

    with worker.working(Job("syncing", work, due=lambda: ["broken", "ring"])):
        assert done.get(timeout=SOON) == "ring"
    assert "Syncing failed." in caplog.text


def test_what_another_process_did_since_the_look_is_not_done_again():
    answers, done = [["done elsewhere", "ring"]], SimpleQueue()
    with worker.working(Job("job", done.put, due=lambda: answers.pop() if answers else ["ring"])):
        assert done.get(timeout=SOON) == "ring"


def test_a_claim_lasts_as_long_as_its_work(monkeypatch):
    monkeypatch.setattr(claims, "RENEW_SECONDS", 0.01)
    with claims.take("job"):
        first, deadline = ClaimRow.objects.get().until, time.monotonic() + SOON
        while ClaimRow.objects.get().until == first and time.monotonic() < deadline:
            time.sleep(0.01)
        assert ClaimRow.objects.get().until > first


@pytest.mark.slow
def test_the_claim_of_a_process_that_died_holds_until_it_lapses():
    code = (
        "import sys; from middleground.store.database import connect; from middleground.store.location import locate;"
        "connect(locate(sys.argv[1])); from middleground.store import claims; claims.take('job')"
    )
    subprocess.run([sys.executable, "-c", code, str(connected().path or connected().url)], check=True)
    assert claims.take("job") is None
    ClaimRow.objects.update(until=time.time() - 1)
    assert claims.take("job")


def test_a_holder_whose_claim_lapsed_leaves_its_successors_alone():
    with claims.take("job"):
        ClaimRow.objects.update(until=time.time() - 1)
        claims.take("job")
    assert claims.is_claimed("job")


def test_a_clock_that_is_put_back_blocks_nothing():
    ClaimRow.objects.create(key="job", until=time.time() + 3600)
    assert claims.take("job")
