"""One look at a tournament: sync if it is time, then notify. It never closes a round, forfeits or posts."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from middleground.app import worker
from middleground.app.agenda.checklist import tick_times
from middleground.app.agenda.tasks import tasks_of
from middleground.app.site.last_sync import Report, last_report
from middleground.app.site.sync_job import SyncJob, current_job, syncing_job
from middleground.app.stored import BY_OWN_LINK, StoredTournament, load, now
from middleground.app.thread.copies import copies_of
from middleground.app.tournaments.catalogue import summaries
from middleground.app.watching.addresses import address_of
from middleground.app.watching.notifying import notify, status_of
from middleground.app.watching.sending import NotSent
from middleground.engine.errors import Conflict
from middleground.present.agenda.announcing import SYNC_EVERY, time_to_sync
from middleground.present.agenda.task import Task
from middleground.store import claims
from middleground.store.errors import explained

BY = "Middleground"  # in the log, the author of what an unasked sync records
LOOK_SECONDS = 60
WAIT_SECONDS = 120
RETRY_AFTER = timedelta(minutes=15)  # of a notification that failed


class Looked(NamedTuple):
    sync: SyncJob | None = None  # how the sync ended, if there was one
    told: Sequence[Task] = ()
    failure: str = ""  # why a notification was not sent


def watched() -> list[str]:
    """The slugs for which a look could do something."""
    with explained():
        phases = dict(summaries().filter(practice=False).values_list("slug", "phase"))
    return sorted(slug for slug, phase in phases.items() if phase == "playing" or address_of(slug))


def look(slug: str, at_once: bool = False) -> Looked:
    """Sync if that is due, and then notify.

    `at_once` is for someone who has asked for this look: nothing waits for its hour, or for them to stop work.
    """
    stored = load(slug)
    report = last_report(stored)
    tasks, synced = tasks_of(stored, report), None
    if _has_games_on_the_site(stored) and (at_once or sync_is_due(stored, report, tasks)):
        worker.run(syncing_job(BY, only_preview=would_reverse_an_undo(stored, report)), slug)
        stored, synced = load(slug), current_job(slug)
        tasks = tasks_of(stored)
    if worker.is_running(syncing_job(), slug):
        return Looked()  # someone else's sync is about to change the agenda
    if not at_once and _failed_lately(slug):
        return Looked(synced)
    try:
        return Looked(synced, notify(stored, tasks, None if at_once else _last_click(stored)))
    except NotSent as error:
        return Looked(synced, failure=error.message)


WATCHING = worker.Job("watching", look, watched, every=LOOK_SECONDS)


def look_now(slug: str) -> Looked:
    """Look at once, under the background job's claim, so that nothing is sent twice."""
    claim = claims.take(WATCHING.claim_key(slug), WAIT_SECONDS)
    if claim is None:
        raise Conflict("Another look at this tournament is still going on. Try again in a minute.")
    with claim:
        return look(slug, at_once=True)


def sync_is_due(stored: StoredTournament, report: Report, tasks: Sequence[Task]) -> bool:
    if not _has_games_on_the_site(stored):
        return False
    if would_reverse_an_undo(stored, report) and now() - stored.log[-1].at < SYNC_EVERY:
        return False  # the organiser is putting something right
    job = current_job(stored.slug)
    if job and not job.recorded:  # it failed or is held, and another at once would end the same way
        return time_to_sync(tasks, job.at, now())
    return report.stale or time_to_sync(tasks, report.at, now())


def would_reverse_an_undo(stored: StoredTournament, report: Report) -> bool:
    """Whether the last action was an undo, and a sync would now record something.

    Such a sync is held for a preview, which is a task. So it neither overrules the organiser nor waits for good.
    """
    return bool(stored.log[-1].undoes) and report.stale


def _has_games_on_the_site(stored: StoredTournament) -> bool:
    return stored.t.current is not None and not stored.practice


def _failed_lately(slug: str) -> bool:
    status = status_of(slug)
    return bool(status.failure and status.tried and now() - status.tried < RETRY_AFTER)


def _last_click(stored: StoredTournament) -> datetime | None:
    own = [action.at for action in stored.log if action.by != BY and not action.by.endswith(BY_OWN_LINK)]
    copied = [copy.at for copy in copies_of(stored.slug)]
    return max([*own, *copied, *tick_times(stored).values()], default=None)
