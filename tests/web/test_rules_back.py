"""A browser's Back restores a form's visible fields, and not its hidden ones."""

from playwright.sync_api import expect

from middleground.app.stored import load


def test_the_rules_form_saves_what_it_shows_after_back(page):
    page.goto("/new/")
    page.get_by_label("Name", exact=True).fill("Winter Ring")
    page.get_by_label("Single.").check()
    page.get_by_text("Change anything").click()
    games = page.get_by_label("Games on each border")
    expect(games).to_have_value("1")
    games.fill("3")
    page.goto("/plan/")
    page.go_back()
    expect(games).to_have_value("3")
    with page.expect_navigation():
        page.get_by_role("button", name="Create it").click()
    assert load("winter-ring").t.rules.games_per_border == 3
