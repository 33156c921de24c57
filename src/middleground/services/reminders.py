"""What the organiser should be warned of, without asking the site."""

from dataclasses import dataclass
from datetime import datetime

from msgspec import Raw

from middleground.engine.text import counted, listed, typed
from middleground.services.actions import Record, now
from middleground.store.notes import Slot
from middleground.views.clock import duration, overdue_holders, thread_warning
from middleground.views.consequences import pending_lines


@dataclass(frozen=True, slots=True)
class Posted:
    """The last time that a post was taken for the thread."""

    at: datetime
    position: int


POSTED = Slot("posted", Posted)


def mark_posted(record: Record, written_at: int | None = None) -> None:
    """`written_at` is the position that the post told of, if it was written earlier."""
    POSTED.put(record.slug, Posted(now(), min(written_at or record.position, record.position)))


def last_posted(record: Record) -> Posted:
    return POSTED.get(record.slug) or Posted(record.log[0].at, 0)


def quiet_thread(record: Record) -> str | None:
    return thread_warning(record.t, last_posted(record).at, now())


def reminders(record: Record) -> list[str]:
    t, remedy = record.t, record.t.rules.silent_holder
    lines = [
        f"{name} has had {duration(holder.waited)} to name a target, which is past the deadline. "
        f"The rules say to {remedy} it: bombard {typed(name)} --{remedy}"
        for holder in overdue_holders(t, record.log, now())
        for name in [t.name_of(holder.player)]
    ]
    return lines + from_the_site(record) + pending_lines(t) + list(filter(None, [quiet_thread(record)]))


def from_the_site(record: Record) -> list[str]:
    if not record.t.current or not Slot("sync", Raw).get(record.slug):
        return []  # and the code that matches games need not be loaded
    from middleground.services.sync import last_report

    report = last_report(record)
    late = [each.name for each in report.waiting.unjoined if each.overdue]
    findings = f"The last sync left {counted(len(report.findings), 'finding')} to settle. A sync lists them."
    overdue = f"Past the deadline to join, as of the last sync: {listed(late, most=8)}."
    return [findings] * bool(report.findings) + [overdue] * bool(late)
