"""Choosing a password by a link, closed accounts, the owner alone, and large text."""

import pytest
from django.test import override_settings

from middleground.app.access import accounts, tokens
from middleground.store.log import find
from tests.support.play import Table
from tests.support.stored import stored
from tests.web.test_access import CONSOLE, PASSWORD, holding


@pytest.fixture
def forgetful(visitor, rival):
    accounts.change_password(rival, PASSWORD)
    return rival


def link_for(user):
    return f"/enter/{tokens.text_of(tokens.issue('signin', user))}/"


def sign_in(visitor, password, name="Rival"):
    return visitor().post("/sign-in/", {"name": name, "password": password})


def test_a_sign_in_link_leads_to_choosing_a_password(visitor, forgetful):
    client = visitor()
    landed = client.get(link_for(forgetful), follow=True)
    assert "<h1>Choose a password</h1>" in landed.text
    assert "Current password" not in landed.text
    here = landed.redirect_chain[-1][0]
    assert client.post(here, {"name": "Rival", "password": ""}).status_code == 422
    client.post(here, {"name": "Rival", "password": "another long password"})
    assert sign_in(visitor, "another long password").status_code == 302


def test_the_link_that_the_app_opens_asks_for_no_password(visitor):
    assert visitor().get(f"{link_for(accounts.owner())}?start").url == "/"


def test_without_a_link_that_page_needs_the_current_password(visitor, forgetful):
    reply = visitor(forgetful).post("/account/?password", {"name": "Rival", "password": "another long password"})
    assert "give the current one" in reply.text


def test_only_the_right_password_is_told_that_the_account_is_closed(visitor, forgetful):
    accounts.set_active(forgetful, False)
    right = sign_in(visitor, PASSWORD)
    assert "your account is closed" in right.text
    assert "middleground_session" not in right.cookies
    for wrong in (sign_in(visitor, "wrong"), sign_in(visitor, PASSWORD, "Nobody")):
        assert "don&#x27;t match" in wrong.text
        assert "closed" not in wrong.text


def offered(client):
    """Which of the things for several people are in plain view."""
    pages = ("/", "/server/", f"{CONSOLE}settings/", f"{CONSOLE}players/")
    shown = ""
    for page in pages:
        before, _, folded = client.get(page).text.partition('<details id="others">')
        shown += before + folded.partition("</details>")[2]
    return [each for each in FOR_SEVERAL if each in shown]


FOR_SEVERAL = [
    "Sign out",
    "/account/",
    "/api/v1/docs",
    "Invite an",
    "Add a co-organiser",
    "Make a token",
    "Make a link",
]


def test_someone_alone_is_offered_no_accounts_tokens_or_links(organiser):
    holding()
    assert offered(organiser) == []


def test_with_a_second_account_they_are_all_offered(organiser, rival):
    holding()
    assert offered(organiser) == FOR_SEVERAL


def test_hosted_they_are_all_offered(organiser):
    holding()
    with override_settings(MIDDLEGROUND_URL="http://127.0.0.1"):
        assert offered(organiser) == FOR_SEVERAL


def test_what_someone_alone_has_made_stays_in_view(organiser):
    row = find(holding().slug)
    tokens.issue("invite")
    tokens.api_token(row, accounts.owner())
    tokens.player_token(row, 1)
    assert offered(organiser) == FOR_SEVERAL


def test_someone_alone_can_reach_a_token_and_an_invitation(page):
    holding()
    page.goto(f"{CONSOLE}settings/")
    page.get_by_text("Co-organisers and API tokens").click()
    page.get_by_role("button", name="Make a token").click()
    page.get_by_role("button", name="Copy token").click()
    page.goto("/server/")
    page.get_by_text("Accounts and hosting").click()
    page.get_by_role("button", name="Invite an organiser").click()
    page.get_by_role("button", name="Copy invitation").click()
    assert "/join/" in page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("width", [375, 1280])
def test_at_double_size_every_name_fits_in_its_button(page, width):
    stored(Table.at(1, dict.fromkeys(["WWWWWWWWWWWWWWWW", "General Mayhem 1", "Bo"], 3)).open())
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{CONSOLE}results/")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.locator(".endings button").count()
    cut_off = """buttons => buttons
        .filter(each => each.scrollWidth > each.clientWidth || each.getBoundingClientRect().right > innerWidth)
        .map(each => each.value)"""
    assert page.locator("#picks button").evaluate_all(cut_off) == []
