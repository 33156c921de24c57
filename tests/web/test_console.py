import html
import re
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from random import Random

import pytest
import time_machine
from django.test import override_settings

import middleground as mg
from middleground.app.stored import load, now
from middleground.engine.decisions.creation import retitle
from middleground.store.export import Archive, write_archive
from middleground.store.log import append, locked
from middleground.web.pages.console import PAGES
from tests.support.console import CONSOLE, confirm, do, fields, said, synced, take_over
from tests.support.play import Table, names
from tests.support.stored import stored

HOSTILE = ["<script>x</script>", '"><img src=x>', "a&b'c", "{{ 7 }} + ?#/"]


@pytest.mark.parametrize("steps", [None, 0, 1, 25, 100_000])
@pytest.mark.slow
def test_every_page_shows_at_every_stage_and_names_stay_text(organiser, steps):
    table = Table().do(mg.sign_up, [mg.Entrant(name) for name in HOSTILE]).do(retitle, '<b>Ring</b>"')
    if steps is not None:
        table.do(mg.start, "<i>").do(mg.make_ruling, "<u>why</u>", HOSTILE[0], 1).stumble_on(Random(1), steps)
    stored(table, slug="winter-ring")
    pages = ["/", CONSOLE, *(f"{CONSOLE}{name}/" for name in PAGES if name != "today"), f"{CONSOLE}posts/?kind=first"]
    pages += [f"/t/winter-ring/{name}" for name in ("", "log/", "rules/", "map.svg", "chart-dark-small.svg")]
    pages += ["/t/winter-ring/players/1/", f"{CONSOLE}do/ruling/"] * (steps is not None)
    pages += [f"{CONSOLE}game/{id}/" for id in list(table.t.games)[:13:4]] + [f"{CONSOLE}do/undo/"]
    for page in pages:
        reply = organiser.get(page)
        assert reply.status_code == 200, page
        assert not any(raw in reply.text for raw in ("<script>x", "<img src=x", "<b>Ring", "<u>", "seed <i>")), page


@pytest.mark.parametrize(
    ("address", "form", "message", "kept"),
    [
        (f"{CONSOLE}do/add/", {"player": "Newcomer", "score": 1200}, "below 1600", 'value="Newcomer"'),
        (f"{CONSOLE}do/add/", {"player": "Newcomer", "score": "lots"}, "whole number", 'value="lots"'),
        (
            "/new/",
            {"name": "Winter  ring", "rules": "single"},
            "already a tournament",
            'value="single" required id="id_rules_1" checked',
        ),
        ("/take-over/", {"name": "Old", "rules": "classic", "round": 3, "text": "Ann, 3\nBo"}, "Line 2", "Ann, 3\nBo"),
    ],
)
def test_a_mistake_keeps_what_was_typed_and_says_what_is_wrong(organiser, address, form, message, kept):
    stored(Table())
    reply = organiser.post(address, form)
    assert (400 <= reply.status_code < 500, message in said(reply), kept in reply.text) == (True, True, True)


def test_a_double_click_records_once(organiser):
    saved = stored(Table.seated(3).open().finish_games())
    confirmation = fields(organiser.get(f"{CONSOLE}do/close/"))
    before = saved.load().position
    for _ in range(2):
        do(organiser, "close", **confirmation)
        do(organiser, "pick", pick="R1-B1-3 Bo")
    assert [action.command for action in saved.load().log[before:]] == ["close", "result"]


def test_a_stale_tab_cannot_close_the_wrong_round(organiser):
    table = Table.seated(3).open().finish_games()
    saved = stored(table)
    link = html.unescape(re.search(r'href="([^"]*do/close/[^"]*)"', organiser.get(CONSOLE).text)[1])
    confirmation = fields(organiser.get(link))
    table.close().open().do(mg.draw_target, table.t.name_of(table.t.board.holders[0])).finish_games()
    with locked(saved.slug) as row:
        append(row, table.log[row.position :], table.t, "Round 2")
    for reply in (organiser.get(link, follow=True), do(organiser, "close", **confirmation)):
        assert "has changed since you looked" in reply.text
    assert "Preview" in do(organiser, "close", confirmed=1).text
    assert saved.load().t.moment == (2, 0, False)


def test_the_checklist_remembers_where_you_stopped_and_a_remake_takes_its_tick_away(organiser):
    stored(Table.seated(4).open())
    for label in ("R1-B1", "R1-M1"):
        do(organiser, "tick", label=label, done=True)
    assert "Create 9 games" in organiser.get(CONSOLE).text
    assert 'id="R1-B2" class="current"' in organiser.get(f"{CONSOLE}games/").text
    confirm(organiser, "remake", game="R1-M1", reason="no-show", without=["Ann"])
    assert "Create 10 games" in organiser.get(CONSOLE).text


@pytest.mark.slow
def test_today_lists_the_overdue_with_a_message_and_one_button_forfeits_their_games(organiser, site, monkeypatch):
    table = Table.seated(4, games_per_border=1).open()
    saved = stored(table)
    for game in table.t.games.values():
        number = site.create_for(table.t, game.id, joined=False)
        site.join(number, *(name for name in table.t.names(game.players) if name not in ("Ann", "Bo")))
    assert "data-unasked" in organiser.get(CONSOLE).text
    with time_machine.travel(now(), tick=False) as clock:
        today = synced(organiser).text
        assert ("Hello Ann" in today, "data-unasked" in today) == (False, False)
        clock.shift(timedelta(hours=25))
        today = synced(organiser).text
        assert ("Hello Ann" in today, "Preview the forfeit" in today) == (True, False)
        for name in ("Ann", "Bo"):
            do(organiser, "invited", player=name)
        clock.shift(timedelta(hours=25))
        assert "Preview the forfeit" not in organiser.get(CONSOLE).text  # she may have joined since we looked
        assert "Preview the forfeit" in synced(organiser).text
    confirm(organiser, "forfeit", player="Ann")
    t = saved.load().t
    assert [(t.game(id).result.how, t.game(id).winner) for id in ("R1-B1-1", "R1-B4-1")] == [
        ("void", None),
        ("forfeit", 4),
    ]
    assert (sorted(t.names(t.game("R1-M1").players)), t.game("R1-B2-1").result, t.phase) == (
        ["Cy", "Di"],
        None,
        "playing",
    )


def test_a_finding_has_buttons_that_settle_it(organiser, site):
    table = Table.seated(3).open()
    saved = stored(table)
    number = site.finish(site.create_for(table.t, "R1-B1-1", war_fog="N"), "Bo")
    assert "Accept it" in synced(organiser).text
    assert "Accept it" not in do(organiser, "accept", number=number).text
    assert saved.load().t.game("R1-B1-1").winner == 2


@pytest.mark.slow
def test_a_saved_reply_syncs_and_an_unreachable_site_is_only_a_message(organiser, site, monkeypatch):
    table = Table.seated(3).open()
    saved = stored(table)
    site.finish(site.create_for(table.t, "R1-B1-1"), "Bo")
    monkeypatch.setenv("MIDDLEGROUND_SITE_URL", "http://127.0.0.1:1/api.php")
    reply = synced(organiser)
    assert (reply.status_code, "can't be reached" in said(reply), "Ready to paste" in reply.text) == (200, True, True)
    do(organiser, "sync-file", file=BytesIO(site.saved()))
    confirm(organiser, "record-sync")
    assert saved.load().t.game("R1-B1-1").winner == 2


@pytest.mark.parametrize(
    ("url", "public"), [("", False), ("http://ring.lan", False), ("http://ring.example.org", True)]
)
def test_posts_and_messages_hold_an_address_only_if_other_people_can_open_it(organiser, monkeypatch, url, public):
    stored(Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3}, ["Ann"]).open())
    do(organiser, "player-link", player="Ann")
    monkeypatch.setenv("MIDDLEGROUND_URL", url)
    with override_settings(MIDDLEGROUND_URL=url):
        post, message = re.findall(r"<textarea.*?</textarea>", organiser.get(f"{CONSOLE}posts/").text, re.S)
    assert ("http://" in post, "http://" in message) == (public, public)


def test_a_practice_tournament_plays_itself_to_the_end_and_a_real_one_does_not(organiser):
    organiser.post("/practice/", {"players": 5})
    organiser.post("/t/practice-ring/console/do/play/", {"extent": "all"})
    assert load("practice-ring").t.phase == "finished"
    stored(Table.seated(3))
    assert "Only a practice tournament" in do(organiser, "play", extent="all").text


def test_a_hand_run_tournament_is_taken_over_from_typed_lines(organiser):
    ring = "1. 7th Hussar, 3\n\nAgent 47 0 middle\nzorq: 5"
    take_over(organiser, name="Old", rules="single", round=4, text=ring, round_limit=9)
    t = load("old").t
    assert [(each.name, each.territories, each.holds_middle) for each in mg.standings(t)] == [
        ("7th Hussar", 3, False),
        ("Agent 47", 0, True),
        ("zorq", 5, False),
    ]
    assert (t.round, t.rules) == (3, replace(mg.PRESETS["single"], round_limit=9))


def test_an_export_is_imported_by_another_organiser_who_then_runs_it(visitor, rival):
    table, client = Table.seated(names(5)).play_out(rounds=2), visitor(rival)
    archive = write_archive(Archive("winter-ring", table.log))
    assert "cut short" in client.post("/import/", {"file": BytesIO(archive[:-50])}).text
    assert "Open round 3" in client.post("/import/", {"file": BytesIO(archive)}, follow=True).text
    assert client.get("/t/winter-ring/export.json").content == archive


def test_the_plan_page_comes_before_its_figures(organiser):
    assert "Simulating" in organiser.get("/plan/?players=6").text
    assert re.search(r"Rounds</td><td[^>]*>6\.[23]", organiser.get("/plan/?players=6&run").text)
    assert "less than or equal to 256" in organiser.get("/plan/?players=999&run").text


def test_a_drop_outs_seat_in_the_middle_game_is_pointed_out_until_it_is_remade(organiser):
    stored(Table.seated(4).open().do(mg.withdraw, "Cy"))
    assert all("Remake it without them" in organiser.get(CONSOLE + page).text for page in ("", "games/", "results/"))
    assert "Remake it without them" not in confirm(organiser, "remake", game="R1-M1", reason="a drop-out").text


def test_the_close_preview_warns_of_a_disagreement_with_the_site(organiser, site):
    table = Table.seated(3).open().do(mg.record, "R1-B1-1", "Ann").finish_games()
    stored(table)
    site.finish(
        site.create_for(table.t, "R1-M1"),
        next(n for n in names(3) if n != table.t.name_of(table.t.game("R1-M1").winner)),
    )
    assert "Keep our result" in synced(organiser).text
    assert "left 1 finding to settle" in organiser.get(f"{CONSOLE}do/close/").text


def test_a_stale_remake_does_not_retire_the_next_site_game(organiser):
    saved = stored(Table.seated(3).open().do(mg.link, "R1-B1-1", 100))
    stale = fields(organiser.get(f"{CONSOLE}do/remake/?game=R1-B1-1")) | {"reason": "wrong map"}
    confirm(organiser, "remake", **stale)
    do(organiser, "link", game="R1-B1-1", number=101)
    assert 'value="wrong map"' in do(organiser, "remake", **stale).text
    assert saved.load().t.retired == {100}


def test_a_preview_that_the_log_has_overtaken_is_shown_afresh_with_what_was_typed(organiser):
    saved = stored(Table.seated(3).open().win("R1-B1", "Ann"))
    overtaken = fields(do(organiser, "correct", game="R1-B1-1", outcome="won Bo", reason="misread"))
    do(organiser, "pick", pick="R1-B2-1 Bo")
    confirm(organiser, "undo")
    afresh = do(organiser, "correct", **overtaken)
    assert ("has changed since you looked" in afresh.text, saved.load().t.corrections) == (True, ())
    do(organiser, "correct", **fields(afresh))
    assert saved.load().t.corrections[0].reason == "misread"


def test_a_sync_can_be_tried_and_an_export_only_verified(organiser, site):
    table = Table.seated(3).open()
    saved = stored(table)
    site.finish(site.create_for(table.t, "R1-B1-1"), "Bo")
    do(organiser, "sync", dry_run=True)
    assert "A sync would record 1 game number and 1 result" in do(organiser, "record-sync").text
    archive = BytesIO(write_archive(Archive("winter-ring", table.log)))
    assert "Winter Ring holds" in organiser.post("/import/", {"file": archive, "only_verify": True}, follow=True).text
    assert saved.load().t == table.t
