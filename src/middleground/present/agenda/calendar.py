"""The agenda's dates as an iCalendar file."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import sha256

from icalendar import Calendar, Event

from middleground.engine.errors import WrongPhase
from middleground.present.agenda.task import Task

TASK_TAKES = timedelta(minutes=15)


def calendar_file(name: str, identity: str, tasks: Sequence[Task], now: datetime) -> bytes:
    """An event for each task that has a time to come, and for each that is to be done now.

    `identity` is the tournament's own. With the task's key it names an event, so that a later file updates it.
    """
    calendar = Calendar()
    calendar.add("prodid", "-//Middleground//Agenda//EN")
    calendar.add("version", "2.0")
    for task in tasks:
        if task.kind != "optional" and (task.now or task.due):
            calendar.add_component(_event(name, identity, task, now))
    if not calendar.subcomponents:
        raise WrongPhase("The agenda has no date to put in a calendar.")
    return bytes(calendar.to_ical())


def _event(name: str, identity: str, task: Task, now: datetime) -> Event:
    event = Event()
    event.add("uid", sha256(f"{identity} {task.key}".encode()).hexdigest()[:32])
    event.add("dtstamp", now)
    event.add("transp", "TRANSPARENT")  # it doesn't mark the organiser as busy
    at = task.due if task.due and not task.now else now
    if task.kind == "wait":  # only a guess, so it has no hour
        event.add("summary", f"{name}: you may be needed about now")
        event.add("dtstart", at.date())
    else:
        event.add("summary", f"{name}: {task.text}")
        event.add("dtstart", at)
        event.add("dtend", at + TASK_TAKES)
    if task.details:
        event.add("description", "\n".join(task.details))
    return event
