"""A stored tournament's agenda: this gathers what `present/agenda` works it out from."""

from typing import Any

from middleground.app.agenda import targets
from middleground.app.agenda.checklist import states, tick_times
from middleground.app.publishing.addresses import hosted_url, is_local
from middleground.app.publishing.notes import setup_of
from middleground.app.site.last_sync import Report, last_report
from middleground.app.site.sync_job import current_job
from middleground.app.stored import StoredTournament, now
from middleground.app.thread.copies import copies_of
from middleground.app.watching.addresses import address_of
from middleground.app.watching.notifying import status_of
from middleground.engine.decisions.bombardment import bombarding_round
from middleground.present.agenda.agenda import agenda
from middleground.present.agenda.postings import postings
from middleground.present.agenda.task import Situation, Task
from middleground.present.views.status import status_data


def tasks_of(stored: StoredTournament, report: Report | None = None) -> list[Task]:
    """The agenda, the most pressing first. Pass the last sync's `report` if it is at hand: it is slow to make."""
    return agenda(situation_of(stored, report), now())


def situation_of(stored: StoredTournament, report: Report | None = None) -> Situation:
    t, report = stored.t, report or last_report(stored)
    job = current_job(stored.slug) if t.rounds else None
    copies = copies_of(stored.slug)
    asked_early = targets.asked_at(stored, t.round + 1)
    return Situation(
        t,
        stored.log,
        states(stored, report),
        stored.practice,
        ticked_at=tick_times(stored),
        snapshot=report.snapshot,
        causes=report.causes,
        unjoined=report.waiting.unjoined,
        perhaps_created=report.perhaps_created,
        sync_is_held=job is not None and job.to_preview is not None,
        asked=targets.asked_at(stored, bombarding_round(t)),
        asked_early=asked_early,
        early_targets=targets.early_targets(stored),
        copies=copies,
        is_notified=address_of(stored.slug) is not None,
        notifying_failure=status_of(stored.slug).failure,
        postings=postings(t, stored.log, copies, visits=asked_early.values()),
        is_public=bool(setup_of(stored.slug).repository) or not is_local(hosted_url()),
    )


def status(stored: StoredTournament) -> dict[str, Any]:
    return status_data(stored.t, stored.slug, tasks_of(stored)[0].text)
