"""Trying the site before there is a game of ours."""

from pathlib import Path

import pytest

import middleground as mg
from middleground.app.tournaments.practice import new_practice
from tests.support.guard import NOWHERE
from tests.support.maps import map_list
from tests.support.play import Table
from tests.support.site import HTML, answer
from tests.support.stored import stored


@pytest.fixture
def other_game(site):
    return site.finish(site.create(["Quill", "zorq"], "Final", tournament="Summer Cup"), "zorq")


def answering(site, **instead):
    """The six requests are answered properly, but for those named."""
    ways = {"own": None, "sample": None, "tournament": None, "number": None, "players": None, "maps": map_list()}
    site.misbehave(*(ways | instead).values())


def signed_up():
    return stored(Table().do(mg.sign_up, [mg.Entrant("Ann"), mg.Entrant("Bo")]))


def test_it_works_with_no_tournament(cli, site, other_game):
    answering(site)
    shown = cli("doctor").out
    assert f"Game {other_game} was won by zorq" in shown
    assert shown.endswith("Everything works.\n")


def test_it_looks_up_an_entrant_and_changes_nothing(cli, site, other_game):
    saved = signed_up()
    before = saved.load().position
    site.add_player("Ann", score=1812)
    answering(site)
    assert "Ann has a score of 1812" in cli("doctor").out
    assert saved.load().position == before


def test_what_could_not_be_tried_is_not_said_to_work(cli, site):
    site.misbehave(None, None, None, map_list())
    shown = cli("doctor").out
    assert "Reading a finished game: not tried" in shown
    assert "Everything works" not in shown


def test_only_the_first_page_of_other_peoples_games_is_read(cli, site, other_game):
    site.page_size = 1
    for _ in range(3):
        site.finish(site.create(["Cy", "Di"], tournament="Summer Cup"), "Cy")
    answering(site)
    cli("doctor")
    assert len(site.requests) == 6


def test_a_map_that_is_misspelt_or_closed_is_named_and_is_no_failure(cli, site, other_game):
    answering(site, maps=map_list(renamed={"USA 2.1": "USA 2.2"}, closed=["Dust Bowl"]))
    shown = cli("doctor").out
    assert "no map called USA 2.1. Did you mean USA 2.2?" in shown
    assert "Dust Bowl is closed" in shown


def test_last_seasons_games_under_our_name_are_pointed_out(cli, site, other_game):
    signed_up()
    site.finish(site.create(["Ann", "Bo"], "Round 1"), "Bo")
    answering(site)
    assert "already has 1 game of 'Winter Ring'" in cli("doctor").out


def test_a_setting_that_is_missing_or_has_an_unknown_code_is_named(cli, site):
    site.finish(site.create(["Cy", "Di"], tournament="Summer Cup", war_fog=None, bonus_cards="9"), "Cy")
    answering(site)
    assert "not understood: spoils ('9') and fog." in cli("doctor").out


def changed(old, new):
    return lambda handler, body: handler.send(body.replace(old, new))


def test_games_that_dont_say_when_they_ended_are_pointed_out(cli, site, other_game):
    answering(site, sample=changed(b"timestamp", b"time"))
    assert "No game shows when it ended" in cli("doctor").out


NO_GAMES = answer('<api><games total="0"/></api>')


@pytest.mark.parametrize(
    ("instead", "cause"),
    [
        ({"own": answer(HTML, 403)}, "sync --file"),
        ({"own": "help"}, "help document"),
        ({"sample": changed(b'"Won"', b'"Victor"')}, "shows a winner"),
        ({"sample": changed(b">F<", b">Done<")}, "a state that we don't know"),
        ({"number": NO_GAMES}, "doesn't find it by that number"),
    ],
)
def test_it_exits_1_if_something_that_sync_needs_fails(cli, site, other_game, instead, cause):
    answering(site, **instead)
    assert cause in cli("doctor", code=1).out


def test_an_ignored_filter_is_a_failure(cli, site, other_game):
    site.ignores_filters = True
    answering(site)
    assert "ignored the request's filter" in cli("doctor", code=1).out


def test_sync_does_without_players_and_maps(cli, site, other_game):
    answering(site, players="help", maps="help")
    shown = cli("doctor", code=0).out
    assert "Looking up a player: look" in shown
    assert "The rules' maps: look" in shown


@pytest.mark.slow
def test_a_site_out_of_reach_is_tried_for_one_thing_only(cli, site, monkeypatch):
    monkeypatch.setenv("MIDDLEGROUND_SITE_URL", NOWHERE)
    assert cli("doctor", code=1).out.count("can't be reached") == 1


def test_the_raw_replies_are_saved_with_a_report_even_on_failure(cli, site, other_game):
    answering(site, own=answer(HTML, 403, Content_Type="text/html; charset=ISO-8859-1"))
    cli("doctor", "--save", "raw", code=1)
    first, *_, report = files = sorted(Path("raw").iterdir())
    assert len(files) == 7
    assert first.read_text(encoding="utf-8") == HTML
    assert "HTTP 403, text/html; charset=ISO-8859-1" in report.read_text(encoding="utf-8")


@pytest.mark.parametrize("words", [["sync"], ["sync", "--dry-run"], ["sync", "--file", "-"], ["check"]])
def test_the_site_is_not_read_for_a_practice(cli, site, words):
    new_practice(4, "organiser")
    assert "This is a practice" in cli(*words, stdin=site.saved(), code=1).err
    assert not site.requests


def test_another_name_is_suggested_only_once_a_game_could_exist(cli, site):
    stored(Table.seated(4))
    assert "another name" not in cli("sync").out
    cli("open")
    assert "another name" in cli("sync").out
