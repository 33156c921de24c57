"""Claims, by which the processes on one database agree who does a piece of work.

A claim is a row with a key and a deadline. Its holder keeps moving the deadline on, so work may take as long as it
needs, and yet the claim of a process that was killed lapses soon.
"""

import threading
import time
from contextlib import suppress

from django.db import connections
from django.db.models import QuerySet

from middleground.store.database import exclusively
from middleground.store.errors import StoreError, explained
from middleground.store.models import ClaimRow

LAPSE_SECONDS = 45.0
RENEW_SECONDS = 10.0


class Claim:
    """A claim that has been taken. It is renewed while the `with` block runs, and given up at its end."""

    def __init__(self, row: ClaimRow) -> None:
        self._id = row.pk  # not the key: once this claim has lapsed, another process may hold that
        self._done = threading.Event()

    def __enter__(self) -> None:
        threading.Thread(target=self._renew, name="claim", daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self._done.set()
        with suppress(StoreError), explained():  # it lapses by itself, and the work's own error matters more
            ClaimRow.objects.filter(pk=self._id).delete()

    def _renew(self) -> None:
        while not self._done.wait(RENEW_SECONDS):
            with suppress(StoreError), explained():  # the next try comes before it lapses
                ClaimRow.objects.filter(pk=self._id).update(until=time.time() + LAPSE_SECONDS)
            connections.close_all()


def take(key: str, wait: float = 0) -> Claim | None:
    """Claim the key. Gives None if someone else still holds it after `wait` seconds."""
    deadline = time.monotonic() + wait
    while True:
        if not is_claimed(key):  # a read, so that waiting holds up no writer
            with exclusively(f"claim {key}"):
                if not is_claimed(key):
                    ClaimRow.objects.filter(key=key).delete()
                    return Claim(ClaimRow.objects.create(key=key, until=time.time() + LAPSE_SECONDS))
        if time.monotonic() >= deadline:
            return None
        time.sleep(0.1)


def is_claimed(key: str) -> bool:
    with explained():
        return _live().filter(key=key).exists()


def _live() -> QuerySet[ClaimRow]:
    now = time.time()
    # A deadline far ahead means that the clock was put back.
    return ClaimRow.objects.filter(until__range=(now, now + 2 * LAPSE_SECONDS))
