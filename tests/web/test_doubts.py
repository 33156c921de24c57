"""Syncing and settling, in real Chromium."""

from random import Random

from playwright.sync_api import expect

import middleground as mg
from middleground.app.site.sync import sync_files
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored

CONSOLE = "/t/winter-ring/console/"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def sync(page, site):
    """From a saved reply, since the server keeps to the site's rate limit."""
    press(page, "From a saved reply")
    page.get_by_label("The saved page").set_input_files(
        {"name": "a.xml", "mimeType": "text/xml", "buffer": site.saved()}
    )
    press(page, "Sync")
    expect(page.locator("#sync")).to_be_visible()
    if page.get_by_role("link", name="Preview the sync").count():
        press(page, "Preview the sync")
        press(page, "Record this")
        expect(page.locator("#sync")).to_be_visible()


def test_sixteen_players_reach_a_champion_by_sync_though_all_has_one_label_and_no_fog(page, site):
    chance = Random(16)
    site.page_size = 1000
    saved = stored(Table.seated(16, starting_territories=2))
    settled = set()
    while saved.load().t.phase != "finished":
        t = saved.run(c.Open()).after.t
        for holder in mg.silent_holders(t):
            neighbour = next(
                game.match.opponent(holder)
                for game in mg.needed_games(t)
                if game.match.kind == "border" and holder in game.players
            )
            t = saved.run(c.Bombard(t.name_of(holder), t.name_of(neighbour))).after.t
        won = {game.id: chance.choice(game.players) for game in mg.needed_games(t)}
        for id in won:
            site.finish(site.create_for(t, id, f"Round {t.round}", war_fog="N"), t.name_of(won[id]))
        page.goto(f"{CONSOLE}results/")
        sync(page, site)
        for button in ("Accept this from now on", "Take every proposal"):
            if page.get_by_role("button", name=button).count():
                press(page, button)
                expect(page.get_by_role("button", name=button)).to_have_count(0)
                settled.add(button)
        assert {id: saved.load().t.games[id].winner for id in won} == won
        press(page, "Preview the close")
        page.get_by_role("button", name="Close ").click()
        expect(page.get_by_role("status")).to_contain_text("Closed")
    assert len(settled) == 2


def test_a_findings_rename_is_previewed_and_its_undo_link_outlives_a_sync(page, site):
    saved = stored(Table.seated(4).open())
    site.finish(site.create_for(saved.load().t, "R1-B2-1", "R1-B2", names=["Bo", "Intruder"]), "Intruder")
    page.goto(f"{CONSOLE}results/")
    sync(page, site)
    press(page, "Rename to Intruder")
    expect(page.get_by_text("Games that Intruder played will count as Cy’s")).to_be_visible()
    press(page, "Rename them")
    expect(page.get_by_role("status")).to_contain_text("Intruder")
    sync_files(saved.slug, "organiser", [("a.xml", site.saved())])
    assert saved.load().t.games["R1-B2-1"].result
    press(page, "Undo")
    press(page, "Take this back")
    expect(page.get_by_role("button", name="Rename to Intruder")).to_be_visible()
    assert saved.load().t.games["R1-B2-1"].result is None
