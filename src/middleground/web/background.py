"""One thread that simulates odds, so that no page waits for them."""

import threading
from queue import SimpleQueue

from django.db import connections

from middleground.engine.errors import NotFound
from middleground.services.actions import Desk, Record
from middleground.services.prospects import Shown, shown, simulate_once
from middleground.web.logs import log

_queue: SimpleQueue[str] = SimpleQueue()
_queued: set[str] = set()
_lock = threading.Lock()


def odds_now_or_soon(record: Record) -> Shown:
    found = shown(record)
    with _lock:
        if found.due and record.slug not in _queued:
            _queued.add(record.slug)
            _queue.put(record.slug)
    return found


def start_simulating() -> None:
    threading.Thread(target=_work, name="odds", daemon=True).start()


def _work() -> None:
    while slug := _queue.get():
        with _lock:
            _queued.discard(slug)
        try:
            simulate_once(Desk(slug, "").load())  # the position now, so that a run of results costs one simulation
        except NotFound:
            pass  # deleted meanwhile
        except Exception:
            log.exception("The odds for %s could not be worked out.", slug)
        finally:
            connections.close_all()
