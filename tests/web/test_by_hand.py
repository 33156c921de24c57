"""Numbers and scores by hand, in real Chromium."""

from playwright.sync_api import expect

from tests.support.play import Table
from tests.support.stored import stored


def test_a_round_is_numbered_by_one_paste_and_its_sets_entered_by_a_key_each(page, site):
    saved = stored(Table.seated(["Ann", "Agent 2-1", "Cy", "Di"]).open())
    t = saved.load().t
    made = {id: site.create_for(t, id) for id in t.games}
    page.goto("/t/winter-ring/console/results/")
    page.get_by_role("link", name="Paste the games’ numbers").click()
    page.get_by_label("The game finder’s text").fill(site.finder_text())
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Number 13 games").click()
    page.wait_for_selector(".game.marked")
    page.keyboard.type("eq2qw")  # after the 2, the third set can't end 2–0, so that q does nothing
    page.wait_for_selector("#R1-B3-3 .outcome")
    page.get_by_role("button", name="Di 2–1").click()
    expect(page.get_by_text("Di wins 2–1")).to_be_visible()
    t = saved.load().t
    assert {id: game.number for id, game in t.games.items()} == made
    assert [game.winner for game in t.games.values()] == [1, 2, 2, 2, 2, None, 4, 3, 3, 1, 4, 4, None]
