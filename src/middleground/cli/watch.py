"""Keeping watch without the web app."""

import signal
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from middleground import app
from middleground.cli.agenda import PANEL
from middleground.cli.app import command
from middleground.cli.context import chosen, chosen_slug, open_database
from middleground.cli.output import local_time, say
from middleground.engine.errors import Refusal

if TYPE_CHECKING:
    from middleground.app.watching.watch import Looked


@command(PANEL, "watch --once")
def watch(once: Annotated[bool, typer.Option("--once", help="Do it all now, and stop: for a timer.")] = False) -> None:
    """Sync every hour, publish what changed, and notify you when you are needed, as the web app does while it runs.

    It watches every tournament, unless -t names one. It never closes a round, forfeits or posts.
    """
    open_database(create=False, pages=True)
    only = app.stored.load(chosen_slug(pages=True)).slug if chosen.tournament else None
    if once:
        _watch_once(only)
    else:
        _keep_watching(only)


@command(PANEL, "test-notification")
def test_notification() -> None:
    """Send a test to the address that `set --notify` was given."""
    slug = chosen_slug()
    say(app.watching.notifying.send_test(app.stored.load(slug)))


def _watch_once(only: str | None) -> None:
    """Sync, notify and publish now. Trouble with one step or tournament holds up no other, and is told at the end."""
    from middleground.web.static_site import render_site

    troubles = []
    slugs = _among(app.watching.watch.watched(), only)
    for slug in slugs:
        try:
            looked = app.watching.watch.look_now(slug)
            _show(slug, looked)
            troubles += [f"{slug}: {trouble}" for trouble in _troubles(looked)]
            print(f"{slug}: Next: {app.agenda.tasks.tasks_of(app.stored.load(slug))[0].text}")
        except Refusal as refusal:
            troubles.append(f"{slug}: {refusal.message}")
    to_publish = _among(app.publishing.publisher.due_for_publishing(pause=False), only)
    for slug in to_publish:
        try:
            if app.publishing.publisher.publish(slug, render_site):
                print(f"{slug}: Published.")
        except Refusal as refusal:
            troubles.append(f"{slug}: Publishing failed. {refusal.message}")
    if not slugs and not to_publish:
        say("There is nothing to watch: no round is open, and notifications are off.")
    if troubles:
        raise Refusal("\n".join(troubles))


def _keep_watching(only: str | None) -> None:
    from middleground.app.worker import ask, working
    from middleground.web.logs import start_logging
    from middleground.web.static_site import render_site

    def look(slug: str) -> None:
        looked, label = app.watching.watch.look(slug), f"{local_time(app.stored.now())} {slug}"
        _show(label, looked)
        for trouble in _troubles(looked):
            say(f"{label}: {trouble}")

    watching, publishing = app.watching.watch.WATCHING, app.publishing.publisher.publishing_job(render_site)
    start_logging(requests=False)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with working(
        replace(watching, work=look, due=lambda: _among(watching.due(), only)),
        replace(publishing, due=lambda: _among(publishing.due(), only)),
    ):
        say("Watching. To stop, press Ctrl+C or close this window.")
        for slug in _among(watching.due(), only):
            ask(watching, slug)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(3600)


def _among(slugs: Collection[str], only: str | None) -> list[str]:
    return [slug for slug in slugs if only in (None, slug)]


def _show(label: str, looked: "Looked") -> None:
    if looked.sync and looked.sync.recorded:
        print(f"{label}: Synced: {looked.sync.recorded}.", flush=True)
    if looked.sync and looked.sync.to_preview:
        print(f"{label}: The site was read, and nothing is recorded until you have looked and synced.", flush=True)
    for task in looked.told:
        print(f"{label}: Notified: {task.text}", flush=True)


def _troubles(looked: "Looked") -> list[str]:
    troubles = []
    if looked.sync and looked.sync.error:
        troubles.append(f"The sync failed. {looked.sync.error}")
    if looked.failure:
        troubles.append(f"The notification was not sent. {looked.failure}")
    return troubles
