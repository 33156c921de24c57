"""The preview of sign-ups in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.readers import test_signups_posts as posts
from tests.support.console import CONSOLE
from tests.support.play import Table
from tests.support.stored import stored
from tests.web.test_signups import listings

POST = """[b]Spring list[/b]
North - Pike Guards (wrenfield)
East - Salt Raiders (korvid)

Our old friend Dun Harrow has asked me for a seat as well.
"""


@pytest.fixture
def saved(database, site):
    for name in ("wrenfield", "korvid", "Ann", "Bo", "Cy", "Di"):
        site.add_player(name, score=1700)
    return stored(Table())


def paste(page, text):
    page.goto(f"{CONSOLE}do/signup/")
    page.get_by_label("The list").fill(text)
    page.get_by_role("button", name="Read the list").click()
    expect(page.get_by_text("left to answer")).to_be_visible(timeout=30_000)


def sign_up(page):
    page.get_by_role("button", name="Sign them up").click()
    page.wait_for_url("**/players/")


def test_one_click_takes_the_accounts_and_another_the_selected_words(saved, page):
    paste(page, POST)
    page.get_by_role("button", name="Take them all").click()
    words = page.locator("[data-line='5'] code")
    words.evaluate("code => getSelection().setBaseAndExtent(code.firstChild, 15, code.firstChild, 25)")
    page.get_by_label("Make a player of line 5").click()
    sign_up(page)
    assert list(listings(saved)) == ["wrenfield", "korvid", "Dun Harrow"]


def test_keys_go_through_the_replies(saved, page):
    replies = [("Ann", "in"), ("Bo", "in"), ("Cy", "Sounds fun!\nGo on then"), ("Di", "If needed"), ("Bo", "Got busy")]
    paste(page, posts.page(*replies))
    page.keyboard.type("jn")
    page.keyboard.type("yr")
    sign_up(page)
    assert listings(saved) == {"Ann": "entered", "Cy": "entered", "Di": "waiting"}
