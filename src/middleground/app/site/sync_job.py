"""A sync for the web app: it runs in a thread of its own, and any page or process can see how far it has got."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db import connections

from middleground.app.commands import execute
from middleground.app.site.last_sync import SNAPSHOT, RecordSync
from middleground.app.site.sync import Synced, site_client, sync
from middleground.app.stored import now
from middleground.engine.errors import NotFound, Refusal
from middleground.store.log import locked
from middleground.store.notes import TournamentNote

ABANDONED_AFTER = timedelta(minutes=2)  # with no progress, as when its process was killed


@dataclass(frozen=True, slots=True)
class SyncJob:
    at: datetime
    doing: str = ""
    recorded: str = ""
    error: str = ""
    to_preview: RecordSync | None = None  # fetched, and not recorded

    @property
    def running(self) -> bool:
        return bool(self.doing) and now() - self.at < ABANDONED_AFTER


JOB = TournamentNote(
    "sync-job", SyncJob, if_lost="The report of the last sync was damaged, and is dropped. Sync again."
)


def current_job(slug: str) -> SyncJob | None:
    """The last one, unless a sync by another way has overtaken what it held or the error that it met."""
    job = JOB.get(slug)
    if job and (job.to_preview or job.error) and (last := SNAPSHOT.get(slug)) and last.at > job.at:
        return None
    return job


def start_sync(slug: str, by: str, only_preview: bool = False) -> threading.Thread | None:
    """None if one is running already. The thread is no daemon, so the app finishes it before it stops."""
    with locked(slug):
        if (job := JOB.get(slug)) and job.running:
            return None
        JOB.put(slug, SyncJob(now(), "Asking the site"))
    client = site_client(progress=lambda doing: JOB.put(slug, SyncJob(now(), doing)))
    thread = threading.Thread(target=_work, args=(slug, by, lambda: sync(slug, by, client, dry_run=True), only_preview))
    thread.daemon = False
    thread.start()
    return thread


def record_or_hold(slug: str, by: str, fetched: Synced, only_preview: bool = False) -> None:
    """The first sync that would record something is held for a preview, since the site may have been misread."""
    first = not any(action.command == RecordSync.verb for action in fetched.outcome.before.log)
    if only_preview or (first and fetched.outcome.changed):
        JOB.put(slug, SyncJob(now(), to_preview=fetched.command))
    else:
        outcome = execute(slug, fetched.command, by)
        JOB.put(slug, SyncJob(now(), recorded=replace(fetched, outcome=outcome).summary))


def _work(slug: str, by: str, fetch: Callable[[], Synced], only_preview: bool) -> None:
    try:
        record_or_hold(slug, by, fetch(), only_preview)
    except NotFound:
        pass  # deleted meanwhile
    except Refusal as refusal:
        JOB.put(slug, SyncJob(now(), error=refusal.message))
    except Exception:
        logging.getLogger("middleground").exception("The sync of %s failed.", slug)
        JOB.put(slug, SyncJob(now(), error="The sync failed. The details are in the server's log."))
    finally:
        connections.close_all()
