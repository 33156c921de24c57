"""In real Chromium, against the real server."""

from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

import middleground as mg
from middleground.app.access import tokens
from middleground.engine.audit import audit
from middleground.store.log import find
from tests.support.play import Table, names
from tests.support.stored import Saved, stored

AXE = Path(__file__).with_name("vendor") / "axe.min.js"
CONSOLE = "/t/winter-ring/console/"

expect.set_options(timeout=30_000)


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def tab(page, name):
    page.get_by_role("navigation", name="Console").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def clipboard(page):
    expect(page.get_by_role("status")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def first_players_win(page):
    """By keyboard, with no reload. Everyone then wins one set and loses one."""
    tab(page, "Results")
    page.evaluate("window.neverReloaded = true")
    while page.locator(".game.needed").count():
        game = page.locator(".game.marked").get_attribute("id")
        page.keyboard.press("1")
        page.wait_for_selector(f"#{game} .outcome")
    assert page.evaluate("window.neverReloaded")


def close(page, round):
    press(page, "Preview the close")
    press(page, f"Close {round}")


def test_thirteen_players_from_paste_to_champion(page, site, browser):
    for name in names(13):
        site.add_player(name)
    press(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Winter Ring")
    page.get_by_text("Change anything").click()
    page.get_by_label("Round limit", exact=True).fill("3")
    press(page, "Create it")

    listing = "".join(f"{number}. [player]{name.lower()}[/player]\n" for number, name in enumerate(names(12), 1))
    page.get_by_label("The list").fill(f"Signed up so far:\n\n{listing}13. Max or his brother?")
    press(page, "Read the list")
    page.get_by_label("What to do with").last.select_option("entered")
    page.get_by_label("The name on line 15").last.fill("Max")
    press(page, "Sign them up")
    press(page, "Add one player")
    page.get_by_label("Name", exact=True).fill("Late")  # and the membership is left unknown
    press(page, "Add")
    press(page.get_by_role("listitem").filter(has_text="Late"), "Remove")
    press(page, "Check them on the site")
    expect(page.get_by_role("status")).to_contain_text("13 of 13 may enter")
    for step in ("Seat the ring", "Preview", "Seat the ring", "Open round 1"):
        press(page, step)
    saved = Saved("winter-ring")

    page.get_by_role("button", name="Round 1", exact=True).first.click()
    assert clipboard(page) == "Round 1"
    press(page, "Created R1-B1")
    expect(page.locator(".current")).to_have_id("R1-B2")
    first_players_win(page)
    close(page, "round 1")

    t = saved.load().t
    holder, silent = t.names(t.board.holders)
    target, quitter = [name for name in t.names(t.seats) if name not in (holder, silent)][:2]
    tab(page, "Players")
    press(page, "Private links for players")
    row = page.get_by_role("listitem").filter(has=page.get_by_role("link", name=holder, exact=True))
    press(row, "Make a link")
    press(row, "Copy link")
    with browser.new_context(viewport={"width": 375, "height": 700}) as phone:
        own = phone.new_page()
        own.goto(clipboard(page))
        own.get_by_label(f"Target for {holder}").select_option(target)
        press(own, "Name this target")
        expect(own.get_by_text(f"Your target is {target}")).to_be_visible()
        expect(own.get_by_text("to survive the round")).to_be_visible()  # arrives by itself

    press(page.get_by_role("listitem").filter(has=page.get_by_role("link", name=quitter, exact=True)), "Drops out")
    press(page, f"Withdraw {quitter}")
    press(page, "Open round 2")
    press(page.locator(".aim").filter(has_text="has named no target"), "Waive it")
    press(page, "'s bombardment")
    first_players_win(page)
    close(page, "round 2")
    press(page, "Open round 3")
    press(page, "Waive it")
    press(page, "'s bombardment")

    tab(page, "Results")
    page.get_by_role("navigation", name="Rounds").get_by_role("link", name="2").click()
    press(page, "R2-X1")
    page.get_by_label("The right result").select_option(label=f"Won by {target}")
    page.get_by_label("Reason").fill("It was a miss")
    press(page, "Preview what follows")
    expect(page.get_by_text("Every later game stands")).to_be_visible()
    press(page, "Make this correction")

    tab(page, "Results")
    press(page, "R3-M1")
    page.locator("#void-reason").fill("Nobody joined")
    press(page, "Void the game")
    press(page, "Void 1 game")
    first_players_win(page)
    close(page, "round 3")
    press(page, "Open the tie-break")
    tab(page, "Results")
    page.get_by_role("button", name=target, exact=True).dblclick()
    close(page, "the tie-break")

    press(page, "Copy final post")
    final = clipboard(page)
    assert (f"{target} wins in the tie-break" in final, "It was a miss" in final) == (True, True)
    press(page, "Public page")
    expect(page.get_by_role("heading", name=f"{target} is the champion")).to_be_visible()
    record = saved.load()
    assert (len(record.t.board.verdict.finalists), audit(record.log)) == (12, None)
    assert f"{holder} (by their own link)" in {action.by for action in record.log}


def test_today_syncs_by_itself_never_closes_and_undo_is_one_key_away(page, site):
    table = Table.seated(2, games_per_border=1).open()
    saved = stored(table)
    for game in table.t.games.values():
        site.finish(site.create_for(table.t, game.id), "Ann")
    page.goto(CONSOLE)
    press(page, "Preview the sync")
    press(page, "Record this")
    expect(page.get_by_role("heading", name="Close round 1")).to_be_visible()
    assert (saved.load().t.phase, saved.load().log[-1].command) == ("playing", "sync")
    tab(page, "Results")
    page.keyboard.press("u")
    press(page, "Take back the last sync instead")
    press(page, "Take this back")
    expect(page.locator(".game.needed")).to_have_count(3)


def test_times_show_in_the_readers_zone_and_the_api_page_loads_from_this_server(page):
    stored(Table())
    page.goto("/t/winter-ring/log/")
    expect(page.locator("time")).to_have_text("5 Jan 2026, 21:00 GMT+9")  # noon in UTC
    page.goto("/api/v1/docs")
    expect(page.get_by_text("Record Result")).to_be_visible()


@pytest.mark.parametrize(("width", "scheme"), [(375, "dark"), (1280, "light")])
def test_no_page_has_a_serious_axe_finding_or_scrolls_sideways(page, width, scheme):
    long = ["W" * 40, "The Extraordinarily Long Name Of A Very Keen Player Indeed"]
    table = Table.seated([*long, *names(12)]).play_out(rounds=2).open().stumble_on(Random(2), 12, 0.05)
    stored(table)
    stored(Table.seated([*long, "Ann"]).open().finish_games(), slug="closing")
    stored(
        Table(name="W" * 60).do(mg.sign_up, [mg.Entrant(long[0], 900), mg.Entrant(long[1]), mg.Entrant("Bo")]),
        slug="new",
    )
    seat = tokens.text_of(tokens.player_token(find("winter-ring"), table.t.board.holders[0]))
    addresses = [
        "/",
        "/new/",
        "/take-over/",
        "/server/",
        "/plan/?run",
        "/sign-in/",
        "/missing/",
        "/api/v1/docs",
        f"/p/{seat}/",
    ]
    addresses += [f"/t/winter-ring/{each}" for each in ("", "round/1/", "players/1/", "rules/", "draws/", "log/")]
    addresses += [
        CONSOLE + each
        for each in (
            "",
            "games/",
            "results/",
            "players/",
            "posts/",
            "history/",
            "settings/",
            "publishing/",
            "game/R3-M1/",
        )
    ]
    addresses += ["/t/closing/console/do/close/", "/t/new/", "/t/new/console/players/", "/t/new/console/do/rules/"]
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.add_init_script(path=AXE)
    found = []
    for address in addresses:
        page.goto(address)
        page.wait_for_selector("h1, h2")
        page.wait_for_selector("#sync.htmx-request", state="detached")
        for each in page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]:
            if each["impact"] in ("serious", "critical"):
                found.append((address, each["id"], each["nodes"][0]["html"][:120]))
        if page.evaluate("document.documentElement.scrollWidth") > width:
            found.append((address, "scrolls sideways"))
    assert found == []


def test_keys_typed_ahead_go_to_the_games_in_order_and_a_lapsed_session_leads_to_sign_in(page):
    saved = stored(Table.seated(3).open())
    page.goto(f"{CONSOLE}results/")
    page.keyboard.type("12122")  # the second set is decided 0–2, so its third game is passed over
    page.keyboard.type("2")
    page.wait_for_selector("#R1-B3-1 .outcome")
    t = saved.load().t
    assert {id: t.name_of(game.winner) for id, game in t.games.items() if game.result} == {
        "R1-B1-1": "Ann", "R1-B1-2": "Bo", "R1-B1-3": "Ann", "R1-B2-1": "Cy", "R1-B2-2": "Cy", "R1-B3-1": "Ann",
    }  # fmt: skip
    page.context.clear_cookies(name="middleground_session")
    page.keyboard.press("1")
    page.wait_for_url(f"/sign-in/?next={CONSOLE}results/")
