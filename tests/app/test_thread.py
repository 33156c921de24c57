"""When the thread is stale, and what is then due. Ann, Bo, Cy and Di sit in that order, and B1 is Ann v Bo."""

from datetime import timedelta

import pytest
import time_machine

from middleground.app.agenda.tasks import situation_of, tasks_of
from middleground.app.stored import now
from middleground.app.thread.pastes import mark_copied, to_paste
from middleground.engine.audit import audit
from middleground.engine.model import commands as c
from middleground.present.forum import posts
from tests.support.play import BEGAN, Table
from tests.support.stored import stored

ADDRESS = "https://forum.example.org/forum/viewtopic.php?f=90&t=123"


@pytest.fixture
def clock(database):
    with time_machine.travel(BEGAN + timedelta(days=5), tick=False) as clock:
        yield clock


def task(saved, kind):
    return next((each for each in tasks_of(saved.load()) if each.kind == kind), None)


def due(saved):
    paste = task(saved, "paste")
    return paste.posts if paste and paste.now else ()


def paste_all(saved):
    for kind in due(saved):
        mark_copied(saved.load(), kind)
    assert due(saved) == ()
    return saved


@pytest.fixture
def saved(clock):
    """Round 2 is open and pasted. Ann holds the middle, and has named no target."""
    table = Table.seated(4, starting_territories=9).open().win("R1-M1", "Ann").finish_games().close().open()
    return paste_all(stored(table))


@pytest.mark.parametrize(
    ("command", "news"),
    [
        (c.Bombard("Ann", "Cy"), "targets"),
        (c.Withdraw("Di"), "drop-outs"),
        (c.Ruling("Bo", give=1, reason="a slip"), "rulings"),
        (c.Rename("Bo", "Boris"), "names"),
        (c.Remake("R2-M1", reason="late", without=("Di",)), "pairings"),
        (c.Remake("R2-B1-1", reason="fog"), "changes"),
        (c.RecordResult("R2-B1-1", "Ann", forfeit=True), "forfeits"),
        (c.Extend("Ann", hours=24), "changes"),
        (c.Note("Happy holidays"), "notes"),
    ],
)
def test_news_is_due_at_once_and_so_is_taking_it_back(saved, command, news):
    if command == c.Remake("R2-B1-1", reason="fog"):
        saved.run(c.Link("R2-B1-1", 500))
    saved.run(command)
    assert due(saved) == ("first", "update")
    assert news in task(saved, "paste").text
    paste_all(saved).run(c.Undo())
    assert due(saved) == ("first", "update")


def test_news_that_was_undone_before_it_was_pasted_calls_for_nothing(saved):
    saved.run(c.Withdraw("Di"))
    saved.run(c.Undo())
    assert due(saved) == ()


def test_a_correction_is_due_and_so_is_undoing_it(saved):
    saved.run(c.Correct("R1-M1", "Bo", reason="misread"))
    assert "first" in due(saved)
    paste_all(saved).run(c.Undo())
    assert "first" in due(saved)


def test_a_replacement_is_due(clock):
    saved = paste_all(stored(Table.seated(4).open()))
    saved.run(c.Replace("Di", "Ed", score=1700, premium=True))
    assert due(saved) == ("first", "update")


def test_an_introduction_calls_for_the_first_post_alone(saved):
    saved.run(c.Introduce("Prizes"))
    assert due(saved) == ("first",)


def test_ordinary_results_wait_until_the_three_week_rule_nears(saved, clock):
    saved.run(c.RecordResult("R2-B1-1", "Ann"))
    later = task(saved, "paste")
    assert (later.now, later.due) == (False, now() + timedelta(days=14))
    clock.shift(timedelta(days=14))
    assert due(saved) == ("first", "update")
    assert "no update for 14 days" in task(saved, "paste").text
    assert task(saved, "paste").key == later.key
    mark_copied(saved.load(), "update")
    assert due(saved) == ("first",)


def test_a_silent_thread_needs_a_reply_even_with_no_results(saved, clock):
    clock.shift(timedelta(days=14))
    mark_copied(saved.load(), "title")
    assert len(due(saved)) == 1
    paste_all(saved)


def test_a_pasted_result_that_is_undone_is_due_at_once(saved):
    saved.run(c.RecordResult("R2-B1-1", "Ann"))
    mark_copied(saved.load(), "first")
    saved.run(c.Undo())
    assert due(saved) == ("first",)


def test_more_news_makes_no_second_task(saved):
    saved.run(c.Bombard("Ann", "Cy"))
    key = task(saved, "paste").key
    saved.run(c.Withdraw("Di"))
    assert task(saved, "paste").key == key
    paste_all(saved).run(c.Rename("Bo", "Boris"))
    assert task(saved, "paste").key != key


def test_a_close_waits_a_day_for_the_next_pairings(clock):
    saved = paste_all(stored(Table.seated(4).open().finish_games()))
    saved.run(c.Close())
    assert due(saved) == ()
    clock.shift(timedelta(days=1))
    assert due(saved) == ("title", "first", "results")
    saved.run(c.Open())
    assert due(saved) == ("title", "first", "pairings")


def test_an_old_rounds_results_leave_the_reply_due(saved):
    saved.run(c.Withdraw("Di"))
    mark_copied(saved.load(), "results", round=1)
    assert "update" in due(saved)


def test_copying_part_1_marks_part_1(saved, monkeypatch):
    monkeypatch.setattr(posts.bb, "parts", lambda _: ["one", "two"])
    saved.run(c.Introduce("Prizes"))
    mark_copied(saved.load(), "first", part=1, parts=2)
    first = to_paste(saved.load(), situation_of(saved.load()).postings)[1]
    assert (first.state, first.copied_parts) == ("due", [1])
    mark_copied(saved.load(), "first", part=2, parts=2)
    assert due(saved) == ()


def test_the_agenda_composes_no_post(saved, monkeypatch):
    monkeypatch.setattr(posts.bb, "parts", None)
    saved.run(c.Withdraw("Di"))
    assert due(saved)


def test_writing_a_post_counts_as_copying_it(saved, cli):
    saved.run(c.Withdraw("Di"))
    assert "middleground post update" in cli("agenda").out
    cli("post", "first")
    cli("post")
    assert due(saved) == ()


def test_privileges_stay_until_they_are_granted_and_come_after_the_games(clock, cli):
    saved = stored(Table.seated(4).open())
    kinds = [each.kind for each in tasks_of(saved.load()) if each.now and each.kind != "sync"]
    assert kinds == ["create", "paste", "privileges"]
    cli("privileges")
    assert task(saved, "privileges").now
    cli("done", "privileges")
    assert task(saved, "privileges") is None


def test_nobody_who_has_created_a_game_is_asked_for_privileges(clock):
    saved = stored(Table.seated(4).open())
    saved.run(c.MarkCreated(("R1-B1",)))
    assert task(saved, "privileges") is None


def test_the_threads_address_is_asked_for_once_and_is_in_the_request(saved, cli):
    assert "thread’s address" in cli("agenda").out
    cli("set", "--thread", f"{ADDRESS}&sid=0123abcd")
    assert "thread’s address" not in cli("agenda").out
    assert f"Thread: {ADDRESS}\n" in cli("privileges").out
    audit(saved.load().log)


@pytest.mark.parametrize("text", ["javascript:alert(1)", "my thread", "https://example.org/[/url]"])
def test_only_a_web_address_is_taken_for_the_thread(saved, cli, text):
    assert "not the thread's address" in cli("set", "--thread", text, code=1).err


def test_publishing_is_optional_and_never_now(saved):
    assert [each.now for each in tasks_of(saved.load()) if each.key == "publishing"] == [False]


def test_the_last_checklist_follows_the_final_post(clock, cli):
    saved = stored(Table.seated(2).open())
    saved.run(c.Withdraw("Bo"))
    if saved.load().t.current:
        saved.run(c.Close())
    assert [each.kind for each in tasks_of(saved.load())] == ["paste", "finish"]
    assert due(saved) == ("title", "first", "final")
    assert "(Winner: Ann)" in task(paste_all(saved), "finish").details[0]
    cli("done", "medals")
    assert [each.kind for each in tasks_of(saved.load())] == ["wait"]


def test_the_final_post_congratulates_the_champion(clock, cli):
    saved = stored(Table.seated(2))
    saved.run(c.Withdraw("Bo"))
    assert "Congratulations to [player]Ann[/player]" in cli("post", "final").out


@pytest.mark.parametrize("kind", ["first", "pairings", "update"])
def test_players_learn_of_a_target_a_rename_and_a_remake_from_the_thread(saved, cli, kind):
    saved.run(c.Bombard("Ann", "Cy"))
    saved.run(c.Rename("Bo", "Boris"))
    saved.run(c.Remake("R2-M1", reason="late", without=("Di",)))
    text = cli("post", kind).out
    assert "[player]Ann[/player] bombards [player]Cy[/player]" in text
    changes = text.partition("Changes")[2].partition("[spoiler")[0]
    assert "Bo " in changes
    assert "made again without Di" in changes


def test_more_time_is_public_and_moves_the_deadline_in_the_post(saved, cli):
    saved.run(c.Extend("Ann", hours=48))
    text = cli("post").out
    assert "Gave Ann 48 more hours" in text
    assert "name your target by Mon 12 Jan 2026, 12:00 UTC" in text


@pytest.mark.parametrize(("days", "pastes"), [(6, ()), (8, ("first", "update"))])
def test_asking_for_a_target_after_a_silent_week_takes_the_update_along(saved, clock, days, pastes):
    clock.shift(timedelta(days=days))
    saved.run(c.RecordResult("R2-M1", "Bo"))
    assert due(saved) == ()
    saved.run(c.MarkAsked("Bo"))
    assert due(saved) == pastes


def test_an_update_taken_along_still_wants_the_first_post_after_the_reply(saved, clock):
    clock.shift(timedelta(days=8))
    saved.run(c.RecordResult("R2-M1", "Bo"))
    saved.run(c.MarkAsked("Bo"))
    mark_copied(saved.load(), "update")
    assert due(saved) == ("first",)
