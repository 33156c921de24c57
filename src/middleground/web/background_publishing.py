"""One thread that publishes whatever is due, so that the tournament never waits for a git host."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connections

from middleground.app.publishing.publisher import next_due, publish
from middleground.engine.errors import Refusal
from middleground.store.database import require_the_same_file
from middleground.web.logs import log
from middleground.web.static_site import render_site

LOOK_SECONDS = 3  # it looks rather than being told, since the terminal changes tournaments too


@contextmanager
def publishing() -> Iterator[None]:
    stopped = threading.Event()
    threading.Thread(target=_work, args=[stopped], name="publishing", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _work(stopped: threading.Event) -> None:
    while not stopped.wait(LOOK_SECONDS):
        try:
            require_the_same_file()
        except Refusal:
            continue  # every page says so
        try:
            if slug := next_due():
                publish(slug, render_site)
        except Refusal as refusal:
            log.warning("Publishing failed. %s", refusal.message)
        except Exception:
            log.exception("Publishing failed.")
        finally:
            connections.close_all()
