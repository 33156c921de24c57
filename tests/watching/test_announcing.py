"""The pure choice of when to sync, and of what to announce."""

from datetime import UTC, datetime, timedelta

import pytest

from middleground.present.agenda.announcing import announcement, notification, time_to_sync
from middleground.present.agenda.task import Task

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
CLOSE = Task("close", "Close round 1.", True, "close")
INVITE = Task("invite", "Invite Bo again.", True, "invite", NOON)


def test_a_task_is_told_once_and_has_one_reminder():
    told, days = {}, []
    for day in range(30):
        due = announcement([CLOSE], told, NOON + day * DAY)
        told = due.told
        if due.tasks:
            days.append(day)
    assert days == [0, 3]


def test_a_later_task_is_told_without_the_earlier():
    told = announcement([CLOSE], {}, NOON).told
    assert announcement([CLOSE, INVITE], told, NOON + MINUTE).tasks == [INVITE]


def test_a_task_that_was_done_and_comes_back_is_told_again():
    told = announcement([], announcement([CLOSE], {}, NOON).told, NOON).told
    assert announcement([CLOSE], told, NOON).new == [CLOSE]


@pytest.mark.parametrize(("kind", "now"), [("wait", True), ("optional", True), ("invite", False)])
def test_nobody_is_called_for_what_can_wait(kind, now):
    assert announcement([Task(kind, "Something.", now, "key")], {}, NOON).tasks == []


def test_what_a_click_brought_up_is_told_only_once_it_has_been_left():
    at_work = announcement([CLOSE], {}, NOON + 29 * MINUTE, last_click=NOON)
    assert at_work.tasks == []
    assert announcement([CLOSE], at_work.told, NOON + 30 * MINUTE, last_click=NOON).tasks == [CLOSE]


def test_the_clock_calls_even_someone_at_work():
    assert announcement([INVITE], {}, NOON, last_click=NOON - MINUTE).tasks == [INVITE]


def test_a_long_list_is_cut_short():
    tasks = [Task("invite", f"Invite {number}.", True, str(number)) for number in range(30)]
    assert notification("Ring", announcement(tasks, {}, NOON)).body.endswith("Invite 7.\nAnd 22 more tasks.")


@pytest.mark.parametrize(
    ("tasks", "minutes_ago", "wanted"),
    [([CLOSE], 59, False), ([], 60, True), ([INVITE], 5, True), ([INVITE], 1, False)],
)
def test_the_site_is_read_hourly_and_when_the_clock_brings_a_task(tasks, minutes_ago, wanted):
    now = NOON + 2 * MINUTE
    assert time_to_sync(tasks, now - minutes_ago * MINUTE, now) == wanted
