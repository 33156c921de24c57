"""The guided page, publishing in the background, and the published pages in a browser."""

import re
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import middleground as mg
from middleground.app.access import tokens
from middleground.app.publishing import publisher
from middleground.app.publishing.notes import setup_of
from middleground.engine.model import commands as c
from middleground.present.rules.clauses import CLAUSES
from middleground.store.log import find
from middleground.web.static_site import render_site
from tests.support.console import do
from tests.support.git_host import TOKEN, git_host
from tests.support.play import Table
from tests.support.stored import stored

CONSOLE = "/t/winter-ring/console/"
PAGE = f"{CONSOLE}publishing/"
PHONE = {"width": 375, "height": 667}


@pytest.fixture
def host(tmp_path):
    with git_host(tmp_path / "host") as running:
        yield running


def without_odds(table):
    saved = stored(table)
    saved.run(c.SetOptions(odds=False))
    return saved


def test_only_the_owner_sets_publishing_up_but_any_organiser_publishes(visitor, rival, host, tmp_path):
    saved = without_odds(Table.seated(2))
    assert visitor(rival).post(PAGE, {"do": "now"}).status_code == 403
    find(saved.slug).organisers.add(rival)
    form = {"repository": host.url, "token": TOKEN, "folder": str(tmp_path / "site")}
    assert {visitor(rival).post(PAGE, form | {"do": do}).status_code for do in ("set-up", "stop", "folder")} == {403}
    assert (host.passwords, (tmp_path / "site").exists()) == ([], False)
    publisher.set_up(saved.slug, render_site, host.url, TOKEN)
    saved.run(c.Open())
    assert host.url not in visitor(rival).post(PAGE, {"do": "now"}, follow=True).text
    assert len(host.subjects()) == 2


@pytest.mark.parametrize(
    "form",
    [
        {"repository": "{url}", "token": "wr0ng"},
        {"repository": "http://ann:wr0ng@{place}"},
        {"repository": "wr0ng", "token": "{url}"},
        {"repository": "{url}", "address": "wr0ng"},
        {"repository": "{url}", "token": "wr0ng", "address": "https://example.org/wr0ng"},
    ],
)
def test_a_refused_form_comes_back_without_the_token_wherever_it_was_typed(organiser, host, form):
    saved = without_odds(Table.seated(2))
    typed = {key: text.format(url=host.url, place=host.url.removeprefix("http://")) for key, text in form.items()}
    refused = organiser.post(PAGE, typed | {"do": "set-up"})
    assert (refused.status_code, "wr0ng" in refused.text, setup_of(saved.slug).repository) == (422, False, "")


def test_a_failure_shows_on_today_and_holds_nothing_up(organiser, host):
    saved = without_odds(Table.seated(2))
    organiser.post(PAGE, {"do": "set-up", "repository": host.url, "token": TOKEN})
    host.token = "another"
    assert "refused the token" in organiser.post(PAGE, {"do": "now"}, follow=True).text
    assert saved.run(c.Open()).changed
    today = organiser.get(CONSOLE).text
    assert ("refused the token" in today, TOKEN in today + organiser.get(PAGE).text) == (True, False)


def test_after_setting_up_a_copied_post_gets_its_picture_in_the_background(page, server, host):
    saved = without_odds(Table.seated(3).open())
    page.goto(f"{CONSOLE}settings/")
    page.get_by_role("link", name="Publishing").click()
    page.get_by_label("The repository’s address").fill(host.url)
    page.get_by_label("Token").fill(TOKEN)
    page.get_by_label("The pages’ address").fill("https://pages.example.org")
    page.get_by_role("button", name="Save and publish").click()
    expect(page.get_by_role("link", name="https://pages.example.org/winter-ring/")).to_be_visible(timeout=60_000)
    saved.run(c.RecordResult("R1-M1", "Ann"))
    page.goto(CONSOLE)
    page.get_by_role("button", name=re.compile("Copy.*first post")).click()
    expect(page.get_by_role("status")).to_contain_text("Copied")
    picture = re.search(r"org/(winter-ring/pictures/.*?png)", page.evaluate("navigator.clipboard.readText()"))[1]
    deadline = time.monotonic() + 60
    while picture not in host.files() and time.monotonic() < deadline:
        page.wait_for_timeout(200)
    assert host.read(picture) == page.request.get("/t/winter-ring/map.png").body()
    assert TOKEN not in server.log.read_text(encoding="utf-8")


@pytest.fixture
def web_space(tmp_path):
    """The address of `tmp_path`, as a plain web server gives it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("place", ["disk", "sub-path"])
def test_on_a_phone_a_name_and_then_its_games_are_on_the_first_screen(database, browser, tmp_path, web_space, place):
    names = [f"General_Disarray{number}" if number % 3 else f"Bo {number}" for number in range(16)]
    saved = without_odds(Table.seated(names).play_out(rounds=1).open())
    publisher.to_folder(saved.slug, str(tmp_path / "deep/down"), render_site)
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.goto(f"{tmp_path.as_uri() if place == 'disk' else web_space}/deep/down/index.html")
        finder = page.get_by_role("navigation", name="Tap your name")
        expect(finder).to_be_in_viewport(ratio=1)
        assert min(name.bounding_box()["height"] for name in finder.locator("a.name").all()) >= 44
        finder.get_by_role("link", name="General_Disarray14").click()
        for part in (".need", ".neighbours", ".own-games"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        for link in ("Rules", "Draws", "Log", "The ring", "1"):
            page.get_by_role("link", name=link, exact=True).first.click()
            page.wait_for_load_state()
            assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
            assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
            assert all(
                name.bounding_box()["height"] < 40 for name in page.locator("a.name:not(.finder *):visible").all()
            )


def test_a_private_page_can_be_found_again_from_the_public_ones(page, server):
    saved = without_odds(Table.seated(3).open())
    own = f"{server.url}/p/{tokens.text_of(tokens.player_token(find(saved.slug), 1))}/"
    page.goto(own)
    page.get_by_role("link", name="The ring", exact=True).click()
    page.get_by_role("link", name="Rules", exact=True).click()
    page.get_by_role("link", name="Your page").click()
    expect(page).to_have_url(own)


def test_a_forfeit_or_a_void_does_not_look_like_a_played_score(visitor):
    table = Table.seated(4).open().win("R1-B2", "Bo", None).win("R1-B3", "Cy", "Cy")
    without_odds(table.do(mg.record, "R1-B1-1", "Ann", forfeit=True).do(mg.record, "R1-B1-2", "Ann", forfeit=True))
    front = visitor().get("/t/winter-ring/").text
    forfeited, voided, played = re.findall(r"<li>.*?</li>", front.partition("Borders</h3>")[2], re.S)[:3]
    assert ("score" in forfeited, "2 games forfeited" in forfeited) == (False, True)
    assert ('"score partly">1<' in voided, "1 game void" in voided) == (True, True)
    assert ('"score">2<' in played, "not-played" in played) == (True, False)
    own = visitor().get("/t/winter-ring/players/1/").text
    assert ("2 games forfeited" in own, "Beat Bo by forfeit" in own, 'class="score' in own) == (True, True, False)


def test_pages_say_a_rule_in_words_that_link_to_its_clause_and_leave_a_name_alone(visitor):
    table = Table.seated(["Ann (R2)", "Bo", "Cy"], round_limit=1).open().do(mg.withdraw, "Cy")
    without_odds(table.finish_games("Ann (R2)").close())
    pages = [visitor().get(f"/t/winter-ring/{each}").text for each in ("", "log/", "players/1/", "players/3/")]
    words = re.sub(r"<[^>]*>", "", "".join(pages))
    assert "Ann (R2) wins" in words
    assert re.findall(r"\b[FR]\d+\b(?!-)", words.replace("Ann (R2)", "")) == []
    assert '<a href="/t/winter-ring/rules/#F13">how to win</a>' in pages[0]
    rules = visitor().get("/t/winter-ring/rules/").text
    assert re.findall(r'<div id="([FR]\d+)">', rules) == list(CLAUSES)


@pytest.mark.parametrize("folder", ["site", r"%USERPROFILE%\Documents"])
def test_a_folder_that_would_lie_within_the_apps_own_is_refused(organiser, tmp_path, monkeypatch, folder):
    without_odds(Table.seated(3))
    (own := tmp_path / "app").mkdir()
    monkeypatch.chdir(own)
    replies = [
        organiser.post(PAGE, {"do": "folder", "folder": folder}),
        do(organiser, "set", tournament="Winter Ring", export_folder=folder),
    ]
    assert (["whole path" in reply.text for reply in replies], list(own.iterdir())) == ([True, True], [])
