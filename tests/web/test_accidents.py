"""No click destroys anything unseen, and the automatic sync stays out of the way."""

import re
from datetime import timedelta
from threading import Event

import pytest
from playwright.sync_api import expect

import middleground as mg
from middleground.app.commands import previewing
from middleground.app.site import sync
from middleground.app.site.last_sync import SNAPSHOT, last_report
from middleground.app.site.sync_job import start_sync
from middleground.app.stored import load, now
from middleground.conquerclub.api.client import Client
from middleground.conquerclub.api.errors import Interrupted
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.engine.audit import audit
from middleground.engine.model import commands as c
from middleground.web.pages.acting import KEPT_PREVIEWS
from tests.support.console import CONSOLE, confirm, do, fields, said, synced
from tests.support.play import Table
from tests.support.stored import stored


def holding():
    return Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3, "Di": 3}, ["Ann", "Bo"], middle_seats=3, games_per_border=1).open()


@pytest.mark.slow
def test_forfeits_are_previewed_with_the_syncs_age_and_then_a_drop_out_is_asked_about(organiser, site, monkeypatch):
    table = Table.seated(4, games_per_border=1).open()
    saved = stored(table)
    for game in table.t.games.values():
        site.join(site.create_for(table.t, game.id, joined=False), *set(table.t.names(game.players)) - {"Ann"})
    synced(organiser)
    monkeypatch.setattr(sync, "now", lambda: now() + timedelta(hours=49))
    synced(organiser)
    monkeypatch.setattr(previewing, "now", lambda: now() + timedelta(hours=49, minutes=54))
    before, preview = saved.load().position, do(organiser, "forfeit", player="Ann")
    assert all(part in said(preview) for part in ("R1-B1-1", "R1-M1", "54 minutes ago", "Sync first"))
    assert saved.load().position == before
    assert "Ann drops out" in do(organiser, "forfeit", **fields(preview)).text


def test_the_terminal_asks_about_a_drop_out_once_the_last_game_is_forfeited(cli):
    stored(Table.seated(4).open())
    assert "withdraw" not in cli("result", "R1-B1", "Bo", "--forfeit").err
    assert "middleground withdraw Ann" in cli("result", "R1-B4", "Di", "--forfeit").err


def test_a_middle_game_that_has_begun_is_not_offered_for_a_remake_and_its_preview_warns(organiser, site):
    table = Table.seated(4).open()
    saved = stored(table)
    site.create_for(table.t, "R1-M1")
    synced(organiser)
    saved.run(c.Withdraw("Cy"))
    assert "Remake it without them" not in organiser.get(CONSOLE).text
    assert "has begun on the site" in do(organiser, "remake", game="R1-M1", reason="a drop-out").text
    assert not saved.load().t.retired


def test_drawing_a_target_is_previewed_without_showing_the_draw(organiser):
    saved = stored(holding())
    preview = do(organiser, "bombard", holder="Ann", draw=True)
    assert not re.search(r"\b(Bo|Cy|Di)\b", preview.text)  # whole words, as the form's token is random letters
    assert not saved.load().t.board.targets
    do(organiser, "bombard", **fields(preview))
    assert saved.load().t.board.targets[1].how == "drawn"


def test_a_winner_is_clicked_at_once_unless_it_settles_a_finding_or_is_a_drop_out(organiser, site):
    table = Table.seated(4).open().do(mg.withdraw, "Cy")
    saved = stored(table)
    site.finish(site.create_for(table.t, "R1-B1-1", war_fog="N"), "Bo")
    synced(organiser)
    assert "wrong settings" in do(organiser, "pick", pick="R1-B1-1 Ann").text.partition("nothing has changed")[2]
    assert "nobody holds this middle" in do(organiser, "pick", pick="R1-M1 Cy").text
    do(organiser, "pick", pick="R1-B1-2 Ann")
    assert [saved.load().t.game(id).winner for id in ("R1-B1-1", "R1-M1", "R1-B1-2")] == [None, None, 1]
    confirm(organiser, "pick", pick="R1-M1 Cy")
    assert saved.load().t.game("R1-M1").winner == 3


@pytest.mark.slow
def test_a_number_in_use_can_be_moved_and_a_sync_does_not_put_it_back(organiser, site):
    table = Table.seated(4).open()
    saved, number = stored(table), site.create_for(table.t, "R1-B2-1")
    synced(organiser)
    assert "Move the number to R1-B2-2" in do(organiser, "link", game="R1-B2-2", number=number).text
    do(organiser, "link", game="R1-B2-2", number=number, move=True)
    assert saved.load().t.numbers == {number: "R1-B2-2"}
    do(organiser, "unlink", game="R1-B2-2")
    synced(organiser)
    t = saved.load().t
    assert (t.game("R1-B2-1").number, t.game("R1-B2-2").number, t.retired) == (None, None, set())


def test_the_first_sync_waits_for_a_preview_that_shows_findings_and_later_ones_do_not(organiser, site):
    table = Table.seated(3).open()
    saved = stored(table)
    site.finish(site.create_for(table.t, "R1-B1-1"), "Bo")
    site.create_for(table.t, "R1-M1", war_fog="N")
    do(organiser, "sync")
    preview = do(organiser, "record-sync")
    assert ("won by Bo" in preview.text, "wrong settings" in preview.text, saved.load().t) == (True, True, table.t)
    do(organiser, "record-sync", **fields(preview))
    site.finish(site.create_for(table.t, "R1-B2-1"), "Cy")
    do(organiser, "sync")
    assert [saved.load().t.game(id).winner for id in ("R1-B1-1", "R1-B2-1")] == [2, 3]


@pytest.mark.slow
def test_undo_reaches_a_slip_under_syncs_and_keeps_what_they_recorded(organiser, site):
    table = Table.seated(4).open().do(mg.record, "R1-B3-1", "Cy").do(mg.record, "R1-M1", "Di")
    saved = stored(table)
    for id in ("R1-B1-1", "R1-B1-2"):
        site.finish(site.create_for(table.t, id), "Bo")
        synced(organiser)
    for slip in ("R1-M1", "R1-B3-1"):
        assert slip in organiser.get(f"{CONSOLE}do/undo/").text
        confirm(organiser, "undo")
        after = saved.load()
        assert (after.t.game(slip).result, after.t.game("R1-B1-2").winner, audit(after.log)) == (None, 2, None)
        assert (last_report(after).findings, after.t.players[2].members[0].site_id is None) == ((), False)
    confirm(organiser, "undo", sync_itself=True)
    assert (saved.load().t.numbers, "data-unasked" in organiser.get(CONSOLE).text) == ({}, False)


def test_keeping_syncs_needs_what_the_site_showed_and_brings_back_no_result_that_was_undone(cli, site):
    table = Table.seated(4).open().do(mg.record, "R1-M1", "Di")
    stored(table)
    for id in ("R1-B1-1", "R1-B1-2"):
        site.finish(site.create_for(table.t, id), "Bo")
        cli("sync")
    cli("undo", "--yes")
    cli("import", "-", "--slug", "copy", stdin=cli("export").out)
    assert "Sync first" in cli("undo", "--keep-syncs", "--yes", "-t", "copy", code=1).err
    cli("sync", "-t", "copy")
    for slug in ("winter-ring", "copy"):
        cli("undo", "--keep-syncs", "--yes", "-t", slug)
        t = load(slug).t
        assert [t.game(id).winner for id in ("R1-M1", "R1-B1-1", "R1-B1-2")] == [None, 2, None]


def test_undoing_a_wrong_number_drops_the_result_that_a_sync_took_from_it(cli, site):
    table = Table.seated(4).open()
    saved = stored(table)
    cli("link", "R1-B1-3", site.finish(site.create_for(table.t, "R1-B1-1"), "Bo"))
    cli("sync")
    cli("undo", "--keep-syncs", "--yes")
    assert not saved.load().t.game("R1-B1-3").begun


def test_a_held_sync_is_recorded_only_as_it_was_previewed(organiser, site):
    table = Table.seated(3).open()
    saved, number = stored(table), site.create_for(table.t, "R1-B1-1")
    do(organiser, "sync")
    previewed = fields(do(organiser, "record-sync"))
    site.finish(number, "Bo")
    do(organiser, "sync")
    assert ("read again" in do(organiser, "record-sync", **previewed).text, saved.load().t) == (True, table.t)


def test_an_old_preview_is_shown_afresh_or_said_to_be_gone(organiser):
    saved = stored(Table.seated(3).open().win("R1-B1", "Ann"))
    correction = {"game": "R1-B1-1", "outcome": "won Bo", "reason": "misread"}
    address = do(organiser, "correct", **correction).redirect_chain[-1][0]
    saved.run(c.RecordResult("R1-M1", "Bo"))
    assert fields(organiser.get(address)).items() >= (correction | {"position": str(saved.load().position)}).items()
    for _ in range(KEPT_PREVIEWS):
        do(organiser, "correct", **correction)
    assert "no longer kept" in organiser.get(address, follow=True).text


@pytest.mark.slow
def test_a_slow_sync_shows_its_progress_is_not_started_twice_and_tries_again(organiser, site, monkeypatch):
    stored(Table.seated(3).open())
    may_go_on, get, failures = Event(), Client._get, [Interrupted("The site timed out.")]

    def slowly(client, url):
        may_go_on.wait(60)
        if failures:
            raise failures.pop()
        return get(client, url)

    monkeypatch.setattr(Client, "_get", slowly)
    thread = start_sync("winter-ring", "organiser")
    status = f"{CONSOLE}sync-status/"
    assert all('hx-trigger="every 1s"' in page.text for page in (do(organiser, "sync"), organiser.get(status)))
    may_go_on.set()
    thread.join(60)
    assert ("data-finished" in organiser.get(status).text, len(site.requests)) == (True, 1)
    assert "Last synced" in organiser.get(CONSOLE).text


@pytest.mark.slow
def test_another_pairs_number_is_offered_to_be_taken_off_and_then_finds_its_own_game(organiser, site):
    table = Table.seated(4, games_per_border=1).open()
    number = site.create_for(table.t, "R1-B2-1")
    saved = stored(table.do(mg.link, "R1-B1-1", number))
    assert "Take the number off R1-B1-1" in synced(organiser).text
    do(organiser, "unlink", game="R1-B1-1")
    synced(organiser)
    assert saved.load().t.numbers == {number: "R1-B2-1"}


def test_a_round_that_waits_only_for_a_target_says_so(organiser):
    stored(holding().finish_games())
    assert "Waiting for a target from Ann and Bo</h2>" in organiser.get(f"{CONSOLE}results/").text


def test_in_a_browser_nothing_half_done_is_wiped_and_back_sends_nothing_again(page, site):
    table = holding().do(mg.record, "R2-B1-1", "Ann")
    saved = stored(table)
    sync.sync(saved.slug, "organiser")
    page.goto(f"{CONSOLE}results/")
    page.get_by_label("Target for Bo").select_option("Di")
    page.get_by_label("Target for Ann").select_option("Cy")
    page.get_by_role("button", name="Name target").first.click()
    expect(page.get_by_role("status")).to_contain_text("Ann bombards Cy")
    expect(page.get_by_label("Target for Bo")).to_have_value("Di")

    for key in "jj1":
        page.keyboard.press(key)
    expect(page.locator("#R2-B4-1 .outcome")).to_be_visible()
    page.keyboard.press("u")
    expect(page.get_by_role("button", name="Take this back")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".game.marked")).to_have_id("R2-B4-1")

    page.goto(f"{CONSOLE}do/ruling/?player=Ann&reason=fair")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Make this ruling").click()
    expect(page.get_by_role("status")).to_contain_text("Ruling")
    assert page.go_back().request.method == "GET"

    SNAPSHOT.put(saved.slug, Snapshot(now() - timedelta(hours=2)))  # so that Today syncs unasked
    site.finish(site.create_for(table.t, "R2-B2-1"), "Bo")
    page.goto(f"{CONSOLE}do/close/?back=today")
    expect(page.get_by_role("link", name="Preview the sync")).to_be_visible()
    expect(page.locator(".toast.error")).to_contain_text("can't close")
