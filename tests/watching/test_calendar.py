"""The agenda as a calendar file."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from icalendar import Calendar

from middleground.engine.errors import WrongPhase
from middleground.present.agenda.calendar import calendar_file
from middleground.present.agenda.task import Task
from tests.support.play import Table
from tests.support.stored import stored

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)
TOMORROW = NOON + timedelta(days=1)


def events(*tasks, identity="ring", now=NOON):
    return Calendar.from_ical(calendar_file("Ring", identity, tasks, now)).walk("VEVENT")


def test_each_task_has_its_time_and_a_guess_has_only_its_day():
    found = events(
        Task("close", "Close.", True, "a"),
        Task("forfeit", "Forfeit.", False, "b", TOMORROW),
        Task("wait", "Nothing to do.", False, "c", TOMORROW),
        Task("target", "No date.", False, "d"),
    )
    assert [event.start for event in found] == [NOON, TOMORROW, TOMORROW.date()]


def test_a_name_stays_text():
    text = "Invite Zoë; a,b\\c\nEND:VEVENT\nBEGIN:VEVENT again."
    assert [event["SUMMARY"] for event in events(Task("invite", text, True, "a"))] == [f"Ring: {text}"]


def test_an_event_keeps_its_id_and_shares_it_with_no_other_tournament():
    task = Task("close", "Close.", True, "a")
    first, later, other = (events(task, **each)[0]["UID"] for each in ({}, {"now": TOMORROW}, {"identity": "other"}))
    assert first == later != other


def test_an_empty_calendar_is_refused():
    with pytest.raises(WrongPhase):
        events(Task("wait", "The tournament is over.", False, "wait"))


def test_the_command_writes_it_and_replaces_its_own_file(cli):
    stored(Table.seated(4))
    cli("agenda", "--ics", "ring.ics")
    cli("open")
    cli("agenda", "--ics", "ring.ics")
    first = Calendar.from_ical(Path("ring.ics").read_bytes()).walk("VEVENT")[0]
    assert first["SUMMARY"].startswith("Winter Ring: Create ")
