"""Pasting from the web app, and the page for an absence."""

from datetime import timedelta

from playwright.sync_api import expect

from middleground.app.agenda.tasks import tasks_of
from middleground.app.stored import now
from middleground.app.thread.copies import copies_of
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored

ADDRESS = "https://forum.example.org/viewtopic.php?t=123"


def in_round_2():
    saved = stored(Table.seated(4).open().finish_games().close().open())
    return saved, f"/t/{saved.slug}/console/"


def test_a_post_copied_from_an_old_page_is_still_due(organiser):
    saved, console = in_round_2()
    position = saved.load().position
    saved.run(c.Withdraw("Di"))
    organiser.post(f"{console}do/posted/", {"kind": "first", "position": position})
    assert "first" in next(task for task in tasks_of(saved.load()) if task.kind == "paste").posts


def test_every_paste_links_to_the_thread(organiser):
    _, console = in_round_2()
    organiser.post(f"{console}do/thread/", {"thread": ADDRESS})
    assert organiser.get(console).text.count(f'href="{ADDRESS}"') == 3
    assert f'href="{ADDRESS}"' in organiser.get(f"{console}posts/").text


def test_today_shows_at_once_what_was_copied(page):
    saved = stored(Table.seated(4))
    saved.run(c.Rename("Di", "Dinah"))
    page.goto(f"/t/{saved.slug}/console/")
    chips = page.locator("#pastes .chip")
    expect(chips).to_have_text(["to paste", "to paste"])
    page.get_by_role("button", name="Copy whole first post").click()
    expect(chips).to_have_text(["to paste", "copied"])
    assert "Dinah" in page.evaluate("navigator.clipboard.readText()")


def test_an_old_rounds_results_are_marked_as_an_aside(organiser):
    saved, console = in_round_2()
    assert '"round": "1"' in organiser.get(f"{console}posts/?kind=results&round=1").text
    organiser.post(f"{console}do/posted/", {"kind": "results", "round": 1})
    assert [copy.spot for copy in copies_of(saved.slug)] == ["aside"]


def test_the_page_for_an_absence_writes_the_notice(organiser):
    _, console = in_round_2()
    assert f'href="{console}away/"' in organiser.get(console).text
    text = organiser.get(f"{console}away/", {"until": (now() + timedelta(days=9)).date(), "co_host": "<b>Q"}).text
    assert "Until then &lt;b&gt;Q runs the tournament" in text
    assert "is not a date" in organiser.get(f"{console}away/", {"until": "soon"}).text
