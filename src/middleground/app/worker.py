"""The one runner of background work, such as simulating odds, publishing and syncing.

A *job* is a kind of work that is done for one tournament at a time. It always runs under a claim in the database, so no
two threads or processes do the same job for the same tournament at once. There are four ways for it to begin:

- `working(*jobs)` gives each job a thread, which looks every few seconds for tournaments for which it is *due*;
- `ask` has that thread do it as soon as it is free;
- `start` does it at once in a new thread, for someone who has just clicked;
- `run` does it in the caller's own thread.

Jobs share no thread, so a slow git host holds up nothing but publishing. A new kind of work is one `Job`, named in the
call of `working`.
"""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import connections

from middleground.engine.errors import NotFound, Refusal
from middleground.store import claims
from middleground.store.database import require_the_same_file

LOOK_SECONDS = 3.0  # a job looks for work rather than being told, since other processes change tournaments too

log = logging.getLogger("middleground")


@dataclass(frozen=True, slots=True)
class Job:
    """A kind of background work.

    `due` gives the slugs for which the clock or a change calls for it. It is asked often, so it must be quick.
    `work` must leave a note that ends this, even when it fails, or it is done again at every look.
    """

    name: str
    work: Callable[[str], object]  # takes the tournament's slug
    due: Callable[[], Collection[str]] = tuple
    one_for_all: bool = False  # whether all tournaments share one claim
    every: float | None = None  # seconds between looks, if not the usual few

    def claim_key(self, slug: str) -> str:
        return self.name if self.one_for_all else f"{self.name} {slug}"


def run(job: Job, slug: str, wait: float = 0) -> bool:
    """Do the job in this thread. Gives False if someone else is still at it after `wait` seconds."""
    claim = claims.take(job.claim_key(slug), wait)
    if claim is None:
        return False
    with claim:
        job.work(slug)
    return True


def start(job: Job, slug: str) -> threading.Thread | None:
    """Do the job in a new thread, which is given. None if someone is at it already."""
    claim = claims.take(job.claim_key(slug))
    if claim is None:
        return None

    def work() -> None:
        with _logging_failure(job), claim:
            job.work(slug)

    return _new_thread(job, work)


def ask(job: Job, slug: str) -> None:
    """Have the job's thread, if it has one, do it soon. Asking again before it begins adds nothing."""
    lane = _lanes.get(job.name)
    if lane:
        lane.ask(slug)


def is_running(job: Job, slug: str) -> bool:
    """Whether any process is at it."""
    return claims.is_claimed(job.claim_key(slug))


@contextmanager
def working(*jobs: Job) -> Iterator[None]:
    """Do these jobs in the background while the block runs. Its end waits for all work in hand, and begins no more.

    A second stop signal interrupts that wait. The threads are daemons, so the process then ends at once.
    """
    for job in jobs:
        _lanes[job.name] = _Lane(job)
        _new_thread(job, _lanes[job.name].serve)
    try:
        yield
    finally:
        for job in jobs:
            _lanes.pop(job.name).stop()
        while _threads:
            time.sleep(0.02)  # on Windows, Ctrl+C can't interrupt a `join`


class _Lane:
    """What one job's thread has been asked to do, and its loop."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._asked: list[str] = []
        self._changed = threading.Condition()
        self._stopped = False

    def ask(self, slug: str) -> None:
        with self._changed:
            if slug not in self._asked:
                self._asked.append(slug)
                self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()

    def serve(self) -> None:
        every = self._job.every or LOOK_SECONDS
        next_look = time.monotonic() + every
        while not self._stopped:
            slug = self._next_asked(until=next_look)
            if slug:
                with _logging_failure(self._job):
                    run(self._job, slug)
            if time.monotonic() >= next_look:
                self._do_what_is_due()
                next_look = time.monotonic() + every

    def _next_asked(self, until: float) -> str | None:
        with self._changed:
            self._changed.wait_for(lambda: self._asked or self._stopped, until - time.monotonic())
            if self._asked and not self._stopped:
                return self._asked.pop(0)
        return None

    def _do_what_is_due(self) -> None:
        try:
            require_the_same_file()
        except Refusal:
            return  # every page says so
        with _logging_failure(self._job):
            for slug in self._job.due():
                if self._stopped:
                    return
                with _logging_failure(self._job):
                    self._do_if_still_due(slug)

    def _do_if_still_due(self, slug: str) -> None:
        claim = claims.take(self._job.claim_key(slug))
        if claim is None:
            return
        with claim:
            if slug in self._job.due():  # another process may have done it since we looked
                self._job.work(slug)


_lanes: dict[str, _Lane] = {}  # by the job's name
_threads: set[threading.Thread] = set()


def _new_thread(job: Job, target: Callable[[], None]) -> threading.Thread:
    def tracked() -> None:
        try:
            target()
        finally:
            _threads.discard(thread)

    thread = threading.Thread(target=tracked, name=job.name, daemon=True)
    _threads.add(thread)
    thread.start()
    return thread


@contextmanager
def _logging_failure(job: Job) -> Iterator[None]:
    """Nobody waits on a background thread for its error, and the next piece of work must still be done."""
    try:
        yield
    except NotFound:
        pass  # the tournament was deleted meanwhile
    except Refusal as refusal:
        log.warning("%s failed. %s", job.name.capitalize(), refusal.message)
    except Exception:
        log.exception("%s failed.", job.name.capitalize())
    finally:
        connections.close_all()
