"""Which thread serves a request, so that readers never hold up an organiser or another tournament's readers.

Each kind of public picture, other public reads and everything else have threads of their own. In a public lane, one
tournament's requests are served one at a time, and wait without holding a thread. So whatever a crowd asks for is
computed for the first of them, and the rest find it in the cache.
"""

import re
import threading
from collections import deque
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from waitress.channel import HTTPChannel

from middleground.web.logs import log

THREADS = {"png": 2, "svg": 2, "gif": 1, "pages": 4, "organisers": 6}

_PUBLIC = re.compile(r"/+(?:t|api/v1/tournaments)/(?P<slug>[^/]+)(?:/(?!console/).*?(?:\.(?P<picture>png|svg|gif))?)?")


class _Place(NamedTuple):
    lane: str
    party: Hashable  # within a lane, the parties take turns


class Lanes:
    """Takes the place of waitress's task dispatcher."""

    def __init__(self) -> None:
        self._pools = {lane: ThreadPoolExecutor(threads, lane) for lane, threads in THREADS.items()}
        self._queues: dict[_Place, deque[HTTPChannel]] = {}  # the first of each is being served
        self._lock = threading.Lock()
        self._stopping = False

    def add_task(self, channel: HTTPChannel) -> None:
        place = _place_of(channel)
        with self._lock:
            self._queues.setdefault(place, deque()).append(channel)
            if len(self._queues[place]) == 1:
                self._submit(place)

    def shutdown(self) -> None:
        """Start no more requests."""
        with self._lock:
            self._stopping = True

    def finish(self) -> None:
        """After `shutdown`, wait for the requests in hand, however long they take."""
        for pool in self._pools.values():
            pool.shutdown()

    def _submit(self, place: _Place) -> None:
        if not self._stopping:
            self._pools[place.lane].submit(self._serve, place)

    def _serve(self, place: _Place) -> None:
        queue = self._queues[place]
        try:
            queue[0].service()
        except Exception:
            log.exception("A request could not be served.")
        with self._lock:
            queue.popleft()
            if queue:
                self._submit(place)  # behind the other tournaments that are waiting
            else:
                del self._queues[place]


def _place_of(channel: HTTPChannel) -> _Place:
    """Where a request waits."""
    request: Any = channel.requests[0]  # its published types lack the path
    if not request.error and request.command in ("GET", "HEAD"):
        public = _PUBLIC.fullmatch(request.path)
        if public:
            return _Place(public["picture"] or "pages", public["slug"])
    return _Place("organisers", channel)
