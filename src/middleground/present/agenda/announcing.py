"""When to read the site unasked, and which of the agenda's tasks to call the organiser for. It is all pure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from middleground.engine.text import plural
from middleground.present.agenda.task import Task

SYNC_EVERY = timedelta(hours=1)
AT_WORK = timedelta(minutes=30)  # for this long after their last click, the organiser is taken to be looking at Today
REMIND_AFTER = timedelta(days=3)
MOST_LISTED = 8  # Discord takes 2,000 characters


@dataclass(frozen=True, slots=True)
class Told:
    """When a task was announced, and whether its one reminder has followed."""

    at: datetime
    reminded: bool = False


class Announcement(NamedTuple):
    new: list[Task]
    reminders: list[Task]
    told: dict[str, Told]  # by the task's key: what to remember, once this has been sent

    @property
    def tasks(self) -> list[Task]:
        return self.new + self.reminders


class Notification(NamedTuple):
    """Both parts are plain text."""

    title: str
    body: str


def time_to_sync(tasks: Sequence[Task], last_try: datetime | None, now: datetime) -> bool:
    """Every hour, and when a task has fallen due by the clock: the site may show that it is no longer needed."""
    if last_try is None or now - last_try >= SYNC_EVERY:
        return True
    of_the_games = [task for task in tasks if task.now and task.kind != "paste"]  # a sync can't see the thread
    return last_try < now and any(task.due and last_try <= task.due <= now for task in of_the_games)


def announcement(
    tasks: Sequence[Task], told: Mapping[str, Told], now: datetime, last_click: datetime | None = None
) -> Announcement:
    """What to send now, which may be nothing. A task that is done is forgotten, so it is news if it comes back.

    An organiser who is at work sees what their own clicks bring up. So only the clock calls them then, and the rest
    waits until they have left it undone.
    """
    pressing = [task for task in tasks if task.now and task.kind not in ("wait", "optional")]
    kept = {task.key: told[task.key] for task in pressing if task.key in told}
    new = [task for task in pressing if task.key not in kept]
    reminders = [task for task in pressing if task.key in kept and _needs_reminder(kept[task.key], now)]
    if last_click and now - last_click < AT_WORK:
        by_the_clock = any(task.due and last_click < task.due <= now for task in new)
        if not by_the_clock:
            return Announcement([], [], kept)
    kept |= {task.key: Told(now) for task in new}
    kept |= {task.key: Told(kept[task.key].at, reminded=True) for task in reminders}
    return Announcement(new, reminders, kept)


def _needs_reminder(told: Told, now: datetime) -> bool:
    return not told.reminded and now - told.at >= REMIND_AFTER


def notification(tournament: str, announced: Announcement) -> Notification:
    lines = [task.text for task in announced.new]
    lines += [f"Still to do: {task.text}" for task in announced.reminders]
    if len(lines) > MOST_LISTED:
        lines = [*lines[:MOST_LISTED], f"And {plural(len(lines) - MOST_LISTED, 'more task')}."]
    title = f"{tournament} needs you" if announced.new else f"{tournament} still needs you"
    return Notification(title, "\n".join(lines))
