"""The cue card and the bookmark, in Chromium, against the real server and stand-ins for the site's form."""

import json
from collections import Counter
from datetime import timedelta
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import middleground as mg
from middleground.app.agenda.checklist import ticked_games
from middleground.app.agenda.tasks import tasks_of
from middleground.app.site.last_sync import last_report
from middleground.app.stored import now
from middleground.conquerclub.matching.labels import site_label
from middleground.engine.model.commands import MarkCreated, Remake
from middleground.engine.model.rules import GameSettings
from middleground.present.site.cards import creation_order
from tests.support.forms import Checkboxes, FormPages, Radios, Selects, SeveralAtOnce
from tests.support.play import POOL, Table
from tests.support.stored import stored

AXE = Path(__file__).with_name("vendor") / "axe.min.js"
CONSOLE = "/t/winter-ring/console/"
CUE = f"{CONSOLE}cue/"
AWKWARD = ["<img src=x>", "2", "Zoë & 100%"]
FIRST_GAME = {
    "to": "Winter Ring", "seats": "2", "map": "Random", "game_type": "Standard", "initial_troops": "Automatic",
    "play_order": "Sequential", "bonus_cards": "No Spoils", "fortifications": "Chained", "war_fog": "Yes",
    "trench_warfare": "No", "round_limit": "20", "speed_game": "24 hours", "private": "Yes",
}  # fmt: skip

expect.set_options(timeout=30_000)


def pasted_after(page, key):
    page.evaluate("document.getElementById('toasts').replaceChildren()")
    page.keyboard.press(key)
    page.wait_for_selector(".toast:text('Copied')", state="attached")
    return page.evaluate("navigator.clipboard.readText()")


def stressed(page):
    return page.locator("#changed dt").all_text_contents()


def count_actions(context):
    """Every real click and key, in every tab, as the browser reports them."""
    counts = Counter()
    context.expose_function("count", lambda kind: counts.update([kind]))
    context.add_init_script(
        "for (const kind of ['pointerdown', 'keydown']) addEventListener(kind, (e) => e.isTrusted && count(kind), true)"
    )
    return counts


def record_first_sync(page):
    page.get_by_role("link", name="Preview the sync").click()
    page.locator("main button.primary").click()


def assert_all_confirmed(page, saved, count):
    record_first_sync(page)
    expect(page.locator("#progress")).to_contain_text(f"{count} confirmed")
    after = saved.load()
    assert (creation_order(after.t), last_report(after).findings) == ([], ())


class Organiser:
    """Works with the bookmark. `tab` is the site's."""

    def __init__(self, page, site, form, whole_sets=False):
        self.page, self.form, self.pages = page, form, FormPages(site, form)
        self.bookmark_clicks = 0
        page.goto(CUE)
        page.get_by_label("How you fill in the form").select_option("bookmark")
        if whole_sets:
            page.get_by_label("One card for a set").check()
        self.script = page.get_by_role("link", name="Fill game").get_attribute("href")
        with page.context.expect_page() as opened:
            page.click("#next")
        self.tab = opened.value
        self.tab.wait_for_load_state()

    def bookmark(self):
        """A test can't reach the bookmarks bar, so it goes to the same address. Gives what the bookmark says."""
        self.bookmark_clicks += 1
        self.tab.evaluate("(to) => { document.getElementById('middleground')?.remove(); location = to }", self.script)
        return self.tab.inner_text("#middleground")

    def next_form(self):
        with self.tab.expect_navigation():
            self.page.click("#next", force=True)

    def press(self, name):
        with self.tab.expect_navigation():
            self.tab.click(f'text="{name}"', force=True)

    def fill_by_hand(self, names, **choices):
        self.tab.locator(f'[name="{self.form.name("label")}"]').fill("Round 1")
        for key, words in (FIRST_GAME | choices).items():
            self.form.choose(self.tab, key, words)
        if not self.form.invites_later:
            self.form.type_names(self.tab, names)

    def teach(self, names, **choices):
        self.fill_by_hand(names, **choices)
        assert "Learnt" in self.bookmark()
        self.press("Create")
        if self.form.invites_later:
            self.press("Invite")
            for at, name in enumerate(names, 1):
                self.tab.fill(f"[name=guest{at}]", name)
            assert "Learnt" in self.bookmark()
            self.press("Send")

    def create_next(self):
        self.next_form()
        requests = len(self.pages.seen)
        assert "Look it over" in self.bookmark()
        assert len(self.pages.seen) == requests
        self.press("Create")
        if self.form.invites_later:
            self.press("Invite")
            assert "Look it over" in self.bookmark()
            self.press("Send")


def test_round_one_of_sixteen_takes_one_key_for_each_thing_pasted(page, site):
    t = (table := Table.seated(16).open()).t
    saved, counts = stored(table), count_actions(page.context)
    page.goto(CUE)
    pastes, label, changes = 0, None, []
    for game in creation_order(t):
        if label != site_label(t, game.match):
            label, pastes = pasted_after(page, "Space"), pastes + 1
        names = [pasted_after(page, "Space") for _ in game.players]
        pastes += len(names)
        changes.append(stressed(page))
        site.create_for(t, game.id, label, names)
    assert (pastes, counts) == (113, {"keydown": 113})
    assert len(changes[0]) == 13
    assert changes[1:] == [[]] * 47 + [["Players", "Map", "Play order"], []]
    page.keyboard.press("Space")  # ticks the last game, and syncs
    assert_all_confirmed(page, saved, 50)


@pytest.mark.parametrize(("form", "players"), [(Selects, 16), (Radios, AWKWARD), (Checkboxes, AWKWARD)])
def test_a_round_made_with_the_bookmark_takes_three_clicks_a_form_and_syncs_cleanly(page, site, form, players):
    rules = {} if players == 16 else {"games_per_border": 1, "middle": GameSettings(play_order="freestyle", fog=False)}
    t = (table := Table.seated(players, **rules).open()).t
    saved, counts = stored(table), count_actions(page.context)
    organiser = Organiser(page, site, form())
    first, *rest = creation_order(t)
    organiser.teach(t.accounts(first.players))
    counts.clear()
    organiser.bookmark_clicks = 0
    for _ in rest:
        organiser.create_next()
    forms = len(rest) * (2 if form.invites_later else 1)
    assert (counts["pointerdown"] + organiser.bookmark_clicks, counts["keydown"]) == (3 * forms, 0)
    assert len(page.context.pages) == 2
    made = [([member.name for member, _ in game.seats], game.settings["private"]) for game in site.games.values()]
    assert made == [(t.accounts(game.players), "Y") for game in (first, *rest)]
    page.click("#next")
    assert_all_confirmed(page, saved, len(t.games))


@pytest.mark.parametrize(
    ("form", "rules", "choices"),
    [
        (Radios, {"team_size": 2}, {"game_type": "Doubles", "seats": "4"}),
        (Selects, {"one_v_one": GameSettings(game_type="polymorphic")}, {"game_type": "Polymorphic", "armies": "2"}),
    ],
)
def test_the_bookmark_makes_team_and_polymorphic_games_each_on_its_own_map(page, site, form, rules, choices):
    t = (table := Table.seated(3, one_v_one_maps=POOL, **rules).open()).t
    saved = stored(table)
    organiser = Organiser(page, site, form())
    first, *rest = creation_order(t)
    sides = [side.get_by_role("button").all_text_contents() for side in page.locator("#names .mates").all()]
    assert sides == [t.accounts([player]) for player in first.players]
    organiser.teach(t.accounts_of(first), map=first.map, **choices)
    for _ in rest:
        organiser.create_next()
    page.click("#next")
    assert_all_confirmed(page, saved, len(t.games))


def test_the_bookmark_says_what_it_could_not_do(page, site):
    stored(Table.seated(3).open())
    organiser = Organiser(page, site, Selects())
    tab, form = organiser.tab, organiser.tab.url.partition("#")[0]
    assert "Nothing learnt" in organiser.bookmark()
    organiser.teach(["Ann", "Bo"])

    card = {"title": "<b>x</b>", "names": ["<img src=x>", "Bo"], "values": [["Map", "Eur"], ["Armies", "3"]]}
    card["values"].append(["Label", "Round 9"])
    tab.goto(f"{form}&other#middleground={quote(json.dumps(card))}")
    said = organiser.bookmark()
    assert all(text in said for text in ("by hand", "Map: Eur", "Armies: 3", "<b>x</b>", "<img src=x>"))
    assert tab.locator("img").count() == 0
    expect(tab.get_by_label("Label")).to_have_css("outline-style", "solid")
    expect(tab.get_by_label("Search")).to_have_css("outline-style", "none")

    tab.goto(f"{form}#middleground=%7B")
    assert "no card" in organiser.bookmark()

    organiser.form = organiser.pages.form = Radios()
    organiser.next_form()
    assert "must be learnt again" in organiser.bookmark()
    assert not any(box.input_value() for box in tab.get_by_role("textbox").all())
    organiser.fill_by_hand(["Ann", "Bo"])
    tab.get_by_role("button", name="Learn again").click()
    organiser.press("Create")
    organiser.create_next()
    assert [game.tournament for game in site.games.values()] == ["Winter Ring - Round 1"] * 3


def test_the_card_goes_back_resumes_and_keeps_a_tick_that_could_not_be_saved(page):
    saved = stored(Table.seated(3, games_per_border=1).open())
    page.goto(f"{CONSOLE}games/")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the cue card").click()
    card = opened.value
    card.wait_for_load_state()
    assert [pasted_after(card, "Space") for _ in range(4)] == ["Round 1", "Ann", "Bo", "Bo"]
    expect(card.locator("#progress")).to_contain_text("1 of 4")
    card.close()

    page.goto(CUE)
    keys = ("Space", "Space", "Backspace", "Backspace")
    assert [pasted_after(page, key) for key in keys] == ["Round 1", "Bo", "Round 1", "Bo"]
    expect(page.locator("#progress")).to_contain_text("0 of 4")
    assert (page.inner_text("#game"), ticked_games(saved.load())) == ("R1-B1-1", set())

    page.context.set_offline(True)
    page.keyboard.press("Space")
    expect(page.get_by_role("alert")).to_contain_text("R1-B1")
    page.context.set_offline(False)
    page.get_by_label("How you fill in the form").select_option("commas")
    assert [pasted_after(page, "Space") for _ in range(2)] == ["Bo, Cy", "Cy, Ann"]
    expect(page.locator("#progress")).to_contain_text("2 of 4")
    expect(page.get_by_role("alert")).to_have_count(0)

    page.evaluate("localStorage.clear()")  # as in another browser
    page.reload()
    assert (page.inner_text("#game"), len(stressed(page))) == ("R1-B3-1", 13)


def test_a_sync_points_at_each_slip_and_the_page_is_accessible(page, site, monkeypatch):
    t = (table := Table.seated(["W" * 40, "Bo", "Cy", "Di"], games_per_border=1).open()).t
    saved = stored(table)
    saved.run(MarkCreated(("R1-B1", "R1-B2", "R1-B3")))
    site.create_for(t, "R1-B1-1", "Round 1")
    site.create_for(t, "R1-B2-1", "Round 1", war_fog="N")
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto(CUE)
    page.get_by_role("button", name="Sync").click()
    record_first_sync(page)
    expect(page.locator(".finding")).to_contain_text(["R1-B2", "R1-B3"])
    monkeypatch.setattr("middleground.app.agenda.checklist.now", lambda: now() + timedelta(minutes=1))
    saved.run(MarkCreated(("R1-B4",)))  # since the sync, so nothing is known against it
    page.reload()
    states = page.locator(".pips i").evaluate_all("(all) => all.map((each) => each.className)")
    assert states == ["playing", "questioned", "missing", "ticked", "uncreated"]

    page.get_by_label("How you fill in the form").select_option("bookmark")
    page.get_by_role("link", name="Fill game").click()  # which the security policy would block
    page.get_by_text("Every game", exact=True).click()
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
        assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    links = page.get_by_role("navigation", name="On the site").get_by_role("link").all()
    assert {link.get_attribute("href").partition("player.php")[0] for link in links} == {site.url[: -len("api.php")]}

    page.get_by_role("button", name="Put it back on the card").click()
    expect(page.locator("#progress")).to_contain_text("3 of 5")
    expect(page.locator("#game")).to_have_text("R1-B3-1")


def test_after_a_break_the_card_starts_its_game_again_with_every_value(page):
    stored(Table.seated(3).open())
    page.clock.install()
    page.goto(CUE)
    assert [pasted_after(page, "Space") for _ in range(4)] == ["Round 1", "Ann", "Bo", "Ann"]
    expect(page.locator("#progress")).to_contain_text("1 of 10")
    page.clock.fast_forward("05:00")
    assert stressed(page) == []
    page.clock.fast_forward("06:00")
    assert len(stressed(page)) == 13
    assert [pasted_after(page, "Space") for _ in range(3)] == ["Round 1", "Ann", "Bo"]

    page.reload()  # the game was pasted to its end, so it waits for its tick, and the next trusts nothing
    expect(page.locator("#next")).to_contain_text("Created")
    assert pasted_after(page, "Space") == "Round 1"
    assert (page.inner_text("#game"), len(stressed(page))) == ("R1-B1-3", 13)


@pytest.mark.parametrize(("settings", "verdict"), [({}, "as it should be"), ({"war_fog": "N"}, "not as expected")])
def test_the_first_game_can_be_checked_before_the_rest_are_made(page, site, settings, verdict):
    t = (table := Table.seated(3).open()).t
    stored(table)
    page.goto(CUE)
    for _ in range(3):
        page.keyboard.press("Space")
    expect(page.locator("#first")).to_be_empty()
    site.create_for(t, "R1-B1-1", "Round 1", **settings)
    page.keyboard.press("Space")
    expect(page.locator("#first")).to_contain_text("the other 9")
    page.get_by_role("button", name="Check the first game").click()
    page.get_by_role("link", name="See what it shows").click()
    page.locator("main button.primary").click()
    expect(page.locator("#first")).to_contain_text(verdict)


def test_one_card_for_a_set_ticks_and_unticks_its_games_together(page):
    saved = stored(Table.seated(3).open())
    saved.run(MarkCreated(("R1-B1-1",)))
    page.goto(CUE)
    page.get_by_label("One card for a set").check()
    expect(page.locator("#changed div").last).to_have_text("Games2")
    assert [pasted_after(page, "Space") for _ in range(4)] == ["Round 1", "Ann", "Bo", "Bo"]
    assert (page.inner_text("#game"), stressed(page)) == ("R1-B2", ["Games"])
    expect(page.locator("#progress")).to_contain_text("3 of 10")
    page.keyboard.press("Backspace")
    expect(page.locator("#progress")).to_contain_text("1 of 10")
    assert ticked_games(saved.load()) == {"R1-B1-1"}


def test_a_set_on_several_maps_keeps_a_card_for_each(page):
    stored(Table.seated(3, one_v_one_maps=POOL).open())
    page.goto(CUE)
    page.get_by_label("One card for a set").check()
    expect(page.locator("#changed div").last).to_have_text("Games1")


def test_the_bookmark_learns_the_number_of_games(page, site):
    saved = stored(Table.seated(3).open())
    organiser = Organiser(page, site, SeveralAtOnce(), whole_sets=True)
    organiser.tab.get_by_label("Number of games").fill("3")
    organiser.teach(["Ann", "Bo"])
    for _ in range(3):
        organiser.create_next()
    page.click("#next")
    assert len(site.games) == 10
    assert_all_confirmed(page, saved, 10)


def test_the_bookmark_never_calls_a_form_ready_with_a_setting_that_it_did_not_find(page, site):
    stored(Table.seated(3).open())
    organiser = Organiser(page, site, Selects())
    organiser.teach(["Ann", "Bo"], bonus_cards="Escalating")
    organiser.next_form()
    said = organiser.bookmark()
    assert "Spoils: No Spoils" in said
    assert "Filled in" not in said


def test_the_bookmark_notices_a_setting_that_the_form_takes_back(page, site):
    stored(Table.seated(3).open())
    organiser = Organiser(page, site, Selects())
    organiser.teach(["Ann", "Bo"])
    organiser.next_form()
    organiser.tab.evaluate(
        "() => { const f = document.forms[1]; f.round_limit.onchange = () => (f.war_fog.value = 'N') }"
    )
    assert "Fog: Yes" in organiser.bookmark()


def test_the_bookmark_asks_before_it_fills_the_same_game_twice(page, site):
    stored(Table.seated(3).open())
    organiser = Organiser(page, site, Selects())
    tab, blank_form = organiser.tab, organiser.tab.url.partition("&n=")[0]
    organiser.teach(["Ann", "Bo"])
    organiser.create_next()
    tab.goto(blank_form)
    assert "on the form before" in organiser.bookmark()
    expect(tab.get_by_label("Invite")).to_have_value("")
    tab.get_by_role("button", name="fill it again").click()
    expect(tab.get_by_label("Invite")).to_have_value("Ann, Bo")


def test_nobody_is_told_to_invite_a_drop_out(organiser):
    saved = stored(Table.seated(4).open().do(mg.withdraw, "Di"))

    def cards():
        text = organiser.get(CUE).text.partition('id="cards" type="application/json">')[2]
        return {card["id"]: card["names"] for card in json.loads(text.partition("</script>")[0])}

    checklist = organiser.get(f"{CONSOLE}games/").text
    assert 'data-copy="Di"' not in checklist
    assert "6 games to create" in checklist
    assert "Remake it without them" in organiser.get(CUE).text
    assert len(cards()) == 6
    saved.run(Remake("R1-M1", reason="a drop-out"))
    assert sorted(cards()["R1-M1"]) == ["Ann", "Bo", "Cy"]


@pytest.mark.slow
def test_a_practice_sends_nobody_to_the_site(organiser):
    saved = stored(Table.seated(4).open(), practice=True)
    assert "site" not in tasks_of(saved.load())[0].text
    for name in ("", "games/", "cue/"):
        html = organiser.get(CONSOLE + name).text
        assert [text for text in ("on the site", "player.php", "do/tick/", "Open the cue card") if text in html] == []
