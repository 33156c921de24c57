"""A sync in the background. Any page or process can see how far it has got, and what came of it."""

import threading
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from middleground import app
from middleground.app import worker
from middleground.app.site.last_sync import SNAPSHOT, RecordSync
from middleground.app.stored import now
from middleground.engine.errors import Refusal
from middleground.store.notes import TournamentNote

# Every agenda reads the latest sync, so what only syncing needs is reached through `app`, which loads it on first use.
if TYPE_CHECKING:
    from middleground.app.site.sync import Synced


@dataclass(frozen=True, slots=True)
class SyncJob:
    """How the latest sync is going, or how it ended. Beside `at`, one field is filled."""

    at: datetime
    doing: str = ""
    recorded: str = ""
    error: str = ""
    to_preview: RecordSync | None = None  # fetched, and not recorded

    @property
    def running(self) -> bool:
        return bool(self.doing)


JOB = TournamentNote(
    "sync-job", SyncJob, if_lost="The report of the last sync was damaged, and is dropped. Sync again."
)
_ASKING = "Asking the site"


def syncing_job(by: str = "", only_preview: bool = False) -> worker.Job:
    """Syncing, with what it records put down to `by`."""
    return worker.Job("syncing", partial(_sync, by=by, only_preview=only_preview))


def start_sync(slug: str, by: str, only_preview: bool = False) -> threading.Thread | None:
    """Begin a sync, and give its thread. None if one is running already."""
    return worker.start(syncing_job(by, only_preview), slug)


def current_job(slug: str) -> SyncJob | None:
    """The latest sync, unless one by another way has overtaken what it held or the error that it met."""
    running = worker.is_running(syncing_job(), slug)
    job = JOB.get(slug)
    if running:
        return job if job and job.doing else SyncJob(now(), _ASKING)
    if job is None:
        return None
    if job.to_preview or job.error:
        last = SNAPSHOT.get(slug)
        if last and last.at > job.at:
            return None
    return replace(job, doing="")  # a process that was killed leaves its last words behind


def record_or_hold(slug: str, by: str, fetched: "Synced", only_preview: bool = False) -> None:
    """Record what was fetched, or hold it for a preview.

    The first sync that would record something is always held, since the site may have been misread.
    """
    first = not any(action.command == RecordSync.verb for action in fetched.outcome.before.log)
    if only_preview or (first and fetched.outcome.changed):
        JOB.put(slug, SyncJob(now(), to_preview=fetched.command))
    else:
        outcome = app.commands.execute(slug, fetched.command, by)
        JOB.put(slug, SyncJob(now(), recorded=replace(fetched, outcome=outcome).summary))


def _sync(slug: str, by: str, only_preview: bool) -> None:
    JOB.put(slug, SyncJob(now(), _ASKING))
    try:
        client = app.site.sync.site_client(progress=lambda doing: JOB.put(slug, SyncJob(now(), doing)))
        record_or_hold(slug, by, app.site.sync.sync(slug, by, client, dry_run=True), only_preview)
    except Refusal as refusal:
        JOB.put(slug, SyncJob(now(), error=refusal.message))
    except Exception:
        JOB.put(slug, SyncJob(now(), error="The sync failed. The details are in the server's log."))
        raise
