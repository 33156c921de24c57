"""Clicks that are hard to take back ask first, and the owner can always get in."""

import re
from urllib.parse import urlencode

import pytest

import middleground as mg
from middleground.app.access import accounts, tokens
from middleground.app.site.last_sync import SNAPSHOT
from middleground.app.stored import now
from middleground.conquerclub.api.records import Seat, SiteGame
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.store.log import find
from tests.support.console import CONSOLE, confirm, do, fields, said
from tests.support.play import Table
from tests.support.stored import stored
from tests.web.test_access import link_for

UNPLAYED = [
    ("result", {"game": "R1-B1-1", "winner": "Ann", "forfeit": True}),
    ("result", {"game": "R1-B1", "winner": "Ann", "forfeit": True}),
    ("void", {"game": "R1-B1-1", "reason": "Nobody came"}),
]
TYPED = ["result R1-B1-1 Ann --forfeit", "result R1-B1 Ann --forfeit", "void R1-B1-1 --reason late"]


@pytest.fixture
def saved(database):
    return stored(Table.seated(3).open().do(mg.link, "R1-B1-1", 14412345))


@pytest.fixture
def shared(saved, rival):
    accounts.add_organiser(find(saved.slug), accounts.owner(), "Rival")
    return saved


def seen_as(state):
    SNAPSHOT.put("winter-ring", Snapshot(now(), (SiteGame(14412345, state, "Winter Ring - R1-B1", ()),)))


@pytest.mark.parametrize(("action", "form"), UNPLAYED)
def test_a_forfeit_or_a_void_waits_for_its_preview(organiser, saved, action, form):
    do(organiser, action, **form)
    assert not saved.load().t.game("R1-B1-1").result
    confirm(organiser, action, **form)
    assert saved.load().t.game("R1-B1-1").result


@pytest.mark.parametrize(("action", "form"), UNPLAYED)
def test_the_preview_warns_of_a_game_seen_being_played(organiser, saved, action, form):
    seen_as("active")
    assert "saw R1-B1-1 being played" in said(do(organiser, action, **form))


@pytest.mark.parametrize("line", TYPED)
@pytest.mark.parametrize("state", ["active", "finished"])
def test_the_terminal_asks_about_a_game_that_has_begun(cli, saved, line, state):
    seen_as(state)
    assert "The last sync saw R1-B1-1" in cli(*line.split(), code=1).out
    cli(*line.split(), "--yes")
    assert saved.load().t.game("R1-B1-1").result


@pytest.mark.parametrize("line", TYPED)
def test_the_terminal_does_not_ask_about_one_that_is_waiting(cli, saved, line):
    seen_as("waiting")
    cli(*line.split())
    assert saved.load().t.game("R1-B1-1").result


def test_removing_an_organiser_first_says_which_links_end(visitor, organiser, shared):
    link = link_for("Ann", shared)
    assert "1 private link," in said(do(organiser, "remove-organiser", account="Rival"))
    assert visitor().get(link).status_code == 200


def test_an_organiser_is_warned_before_shutting_themselves_out(visitor, rival, shared):
    assert "You will be shut out" in said(do(visitor(rival), "remove-organiser", account="Rival"))


def test_the_owner_still_gets_in_after_being_removed(visitor, organiser, rival, shared):
    confirm(visitor(rival), "remove-organiser", account="organiser")
    assert list(find(shared.slug).organisers.all()) == [rival]
    assert f'href="{CONSOLE}"' in organiser.get("/").text
    assert organiser.get(CONSOLE).status_code == 200


def test_removing_the_owner_ends_no_link(visitor, organiser, shared):
    link = link_for("Ann", shared)
    confirm(organiser, "remove-organiser", account="organiser")
    assert visitor().get(link).status_code == 200


def test_reopening_an_account_first_names_the_tournaments_that_it_gets_back(organiser, rival, shared):
    accounts.set_active(rival, False)
    assert "Winter Ring" in organiser.post("/server/", {"do": "reopen", "name": "Rival"}).text
    assert not accounts.account("Rival").is_active


def test_a_closed_account_can_be_kept_from_getting_its_tournament_back(visitor, organiser, rival):
    stored(Table.seated(3), organiser=rival.pk)
    accounts.set_active(rival, False)
    assert "remove-organiser" in organiser.get(f"{CONSOLE}settings/").text
    confirm(organiser, "remove-organiser", account="Rival")
    accounts.set_active(rival, True)
    assert visitor(rival).get(CONSOLE).status_code == 403


def test_revoking_a_link_or_a_token_waits_for_its_preview(visitor, organiser, saved):
    link, token = link_for("Ann", saved), tokens.api_token(find(saved.slug), accounts.owner())
    do(organiser, "player-link", player="Ann", revoke=True)
    do(organiser, "api-token", revoke=token.pk)
    assert visitor().get(link).status_code == 200
    assert tokens.find("api", tokens.text_of(token))


@pytest.mark.parametrize(("action", "form"), UNPLAYED)
def test_a_confirmation_is_refused_if_a_sync_that_recorded_nothing_saw_the_game_begin(organiser, saved, action, form):
    seen_as("waiting")
    previewed = fields(do(organiser, action, **form))
    seen_as("active")
    assert "has changed since you looked" in said(do(organiser, action, **previewed))
    assert not saved.load().t.game("R1-B1-1").result


@pytest.mark.parametrize(("action", "form"), UNPLAYED)
def test_but_not_if_that_sync_saw_nothing_new(organiser, saved, action, form):
    seen_as("waiting")
    previewed = fields(do(organiser, action, **form))
    seen_as("waiting")
    do(organiser, action, **previewed)
    assert saved.load().t.game("R1-B1-1").result


def test_a_click_on_accept_does_not_accept_an_outsider_unseen(organiser, saved):
    seats = (Seat("Ann", "playing"), Seat("Intruder", "playing"))
    SNAPSHOT.put(saved.slug, Snapshot(now(), (SiteGame(14412345, "active", "Winter Ring - R1-B1", seats),)))
    assert "Intruder in a seat" in said(do(organiser, "accept", number=14412345))
    assert not saved.load().t.excused
    confirm(organiser, "accept", number=14412345)
    assert saved.load().t.excused


@pytest.mark.slow
def test_back_after_an_undo_does_not_offer_the_action_before_it(organiser, saved):
    do(organiser, "result", game="R1-B1-1", winner="Ann")
    button = re.search(r'<form method="post" action="([^"]+/undo/[^"]*)"', organiser.get(CONSOLE).text)[1]
    preview = organiser.post(button).url
    do(organiser, "undo", **fields(organiser.get(preview)))
    assert not saved.load().t.game("R1-B1-1").result

    again = said(organiser.get(preview, follow=True))
    assert "has changed since you looked" in again
    assert "Take this back" not in again


@pytest.mark.parametrize(("meanwhile", "code"), [("active", 0), ("finished", 1)])
@pytest.mark.parametrize("line", TYPED)
def test_the_terminal_goes_ahead_only_if_a_sync_during_its_question_saw_nothing_new(
    cli, saved, monkeypatch, line, meanwhile, code
):
    seen_as("active")
    monkeypatch.setattr("middleground.cli.context.confirm", lambda *_: seen_as(meanwhile))
    cli(*line.split(), code=code)
    assert bool(saved.load().t.game("R1-B1-1").result) == (code == 0)


@pytest.fixture(params=["results", "commands/result"])
def forfeit(request, visitor, saved):
    """Send the API a forfeit, confirming the reply to an earlier one if that is given."""
    token = tokens.text_of(tokens.api_token(find(saved.slug), accounts.owner(), every_command=True))

    def send(previewed=None):
        query = urlencode({key: previewed.json()[key] for key in ("position", "fingerprint")}) if previewed else ""
        return visitor().post(
            f"/api/v1/tournaments/winter-ring/{request.param}?{query}",
            {"game": "R1-B1-1", "winner": "Ann", "forfeit": True},
            content_type="application/json",
            headers={"Authorization": f"Bearer {token}"},
        )

    return send


def test_the_api_previews_the_forfeit_of_a_game_that_has_begun(forfeit, saved):
    seen_as("active")
    previewed = forfeit()
    assert "saw R1-B1-1 being played" in previewed.json()["summary"][-2]
    assert not saved.load().t.game("R1-B1-1").result
    assert forfeit(previewed).json()["changed"]


def test_the_api_forfeits_a_waiting_game_at_once_and_only_once(forfeit):
    seen_as("waiting")
    assert [forfeit().json()["changed"] for _ in range(2)] == [True, False]


def test_the_api_refuses_a_confirmation_if_a_sync_has_changed_its_preview(forfeit, saved):
    seen_as("active")
    previewed = forfeit()
    seen_as("finished")
    assert forfeit(previewed).status_code == 409
    assert not saved.load().t.game("R1-B1-1").result
