"""One thread that simulates odds, so that no page waits for them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue

from django.db import connections

from middleground.app.odds import Shown, give_up, shown, simulate_once
from middleground.app.stored import StoredTournament, load
from middleground.engine.errors import NotFound, Refusal
from middleground.web.logs import log

_queue: SimpleQueue[str] = SimpleQueue()
_queued: set[str] = set()
_in_hand: set[str] = set()
_lock = threading.Lock()
_stopping = threading.Event()


def odds_now_or_soon(stored: StoredTournament) -> Shown:
    found = shown(stored)
    if found.due:
        simulate_soon(stored.slug)
    return found


def simulate_soon(slug: str) -> None:
    with _lock:
        if slug not in _queued:
            _queued.add(slug)
            _queue.put(slug)


@contextmanager
def simulating() -> Iterator[None]:
    _stopping.clear()
    threading.Thread(target=_work, name="odds", daemon=True).start()
    try:
        yield
    finally:
        _stopping.set()
        for slug in list(_in_hand):
            with suppress(Refusal):
                give_up(slug)


def _work() -> None:
    while (slug := _queue.get()) and not _stopping.is_set():
        with _lock:
            _queued.discard(slug)
        _in_hand.add(slug)
        try:
            simulate_once(load(slug))  # the position now, so that a run of results costs one simulation
        except NotFound:
            pass  # deleted meanwhile
        except Exception:
            if not _stopping.is_set():  # Python gives a simulation no more threads once it is stopping
                log.exception("The odds for %s could not be worked out.", slug)
        finally:
            _in_hand.discard(slug)
            connections.close_all()
