"""Closing accounts, sign-in links, the lockout, and tournaments that share a name."""

import pytest
from django.contrib.auth.models import User

from middleground.app.access import accounts, tokens
from middleground.app.tournaments.catalogue import new_tournament
from middleground.engine.errors import Conflict
from middleground.engine.model import commands as c
from middleground.engine.model.rules import Rules
from middleground.store.log import find
from tests.support.play import Table
from tests.support.stored import stored
from tests.web.test_access import CONSOLE, PASSWORD, holding, link_for, write_by_api


def test_closing_an_account_first_says_which_links_end(visitor, organiser, rival):
    saved = holding()
    accounts.add_organiser(find(saved.slug), accounts.owner(), "Rival")
    link, form = link_for("Ann", saved), {"do": "close", "name": "Rival"}
    assert "<b>Winter Ring</b>: 1 private link<" in organiser.post("/server/", form).text
    assert (accounts.account("Rival").is_active, visitor().get(link).status_code) == (True, 200)
    organiser.post("/server/", form | {"confirmed": "1"})
    assert (accounts.account("Rival").is_active, visitor().get(link).status_code) == (False, 404)


@pytest.mark.parametrize("by_the_first_release", [False, True])
def test_reopening_an_account_revives_nothing(visitor, organiser, rival, by_the_first_release):
    row = find(holding().slug)
    accounts.add_organiser(row, accounts.owner(), "Rival")
    session, token, link = visitor(rival), tokens.api_token(row, rival), tokens.issue("signin", rival)
    if by_the_first_release:
        User.objects.filter(pk=rival.pk).update(is_active=False)
    else:
        accounts.set_active(rival, False)
    organiser.post("/server/", {"do": "reopen", "name": "Rival", "confirmed": "1"})
    assert (session.get(CONSOLE).status_code, write_by_api(visitor(), token)) == (302, 401)
    assert visitor().get(f"/enter/{tokens.text_of(link)}/").status_code == 404
    assert [each.get(CONSOLE).status_code for each in (organiser, visitor(accounts.account("Rival")))] == [200, 200]


def test_a_closed_account_gets_no_tournament_and_no_sign_in_link(organiser, rival):
    row = find(holding().slug)
    accounts.set_active(rival, False)
    assert "is closed" in organiser.post(f"{CONSOLE}do/add-organiser/", {"account": "Rival"}, follow=True).text
    assert "is closed" in organiser.post("/server/", {"do": "link", "name": "Rival"}, follow=True).text
    assert (rival in row.organisers.all(), tokens.live("signin").count()) == (False, 0)


def test_a_sign_in_link_can_be_withdrawn(visitor, organiser, rival):
    link = f"/enter/{tokens.text_of(tokens.issue('signin', rival))}/"
    assert 'value="unlink"' in organiser.get("/server/").text
    organiser.post("/server/", {"do": "unlink", "name": "Rival"})
    assert visitor().get(link).status_code == 404


@pytest.mark.parametrize(("names", "addresses"), [(1, 1), (6, 1), (1, 10)])
@pytest.mark.slow
def test_a_new_password_lifts_each_kind_of_lockout(visitor, rival, names, addresses):
    def attempt(password, name="Rival", address=1):
        return visitor(REMOTE_ADDR=f"127.0.0.{address}").post("/sign-in/", {"name": name, "password": password})

    for name in ["Rival", *"ABCDE"][:names]:
        for address in [*range(1, addresses + 1)] * 5:
            attempt("wrong", name, address)
    assert "Try again in 15 minutes" in attempt("wrong").text
    by_link = visitor()
    by_link.get(f"/enter/{tokens.text_of(tokens.issue('signin', rival))}/")
    by_link.post("/account/", {"name": "Rival", "password": PASSWORD})
    assert attempt(PASSWORD).status_code == 302


@pytest.mark.slow
def test_the_apis_examples_hold_no_optional_field(visitor):
    schemas = visitor().get("/api/v1/openapi.json").json()["components"]["schemas"]
    assert [list(schemas[name]["examples"][0]) for name in ("NewResult", "NewTarget", "RecordResult", "Start")] == [
        ["game", "winner"],
        ["holder", "target"],
        ["game", "winner"],
        [],
    ]


def test_a_tournament_cannot_be_renamed_as_another(organiser, cli):
    saved, other = holding(), stored(Table(name="Other"))
    other.run(c.SetOptions(name="Summer Ring"))
    assert "already a tournament" in cli("set", "-t", saved.slug, "--name", "summer  RING", code=1).err
    assert "already a tournament" in organiser.post(f"{CONSOLE}do/set/", {"tournament": "Summer Ring"}).text
    with pytest.raises(Conflict):
        new_tournament("Summer Ring", Rules(), "Ann")
    assert saved.load().t.name == "Winter Ring"
    assert saved.run(c.SetOptions(name="WINTER RING")).changed


def test_taking_another_tournaments_name_on_the_site_warns(organiser, cli):
    saved, other = holding(), stored(Table(name="Other"))
    assert "syncs will mix" in cli("set", "-t", saved.slug, "--site-name", "other").err
    assert other.run(c.SetOptions(site_name="Cup")).warning is None
    form = {"tournament": "Cup", "site_name": ""}
    assert "syncs will mix" in organiser.post(f"{CONSOLE}do/set/", form, follow=True).text
    assert saved.run(c.SetOptions(site_name="Other")).warning is None
