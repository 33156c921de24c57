"""In the browser: pages that hold another history, words that were taken back, and what deleting leaves."""

import re

import pytest

import middleground as mg
from middleground.app.publishing import publisher
from middleground.app.publishing.notes import setup_of
from middleground.app.stored import load
from middleground.engine.decisions.own_words import introduce, note
from middleground.engine.model import commands as c
from middleground.store.export import read_archive
from middleground.store.log import find
from middleground.web.static_site import render_site
from tests.support.git_host import TOKEN, git_host, render
from tests.support.play import Table
from tests.support.stored import stored

PUBLIC = "/t/winter-ring/"
PAGE = f"{PUBLIC}console/publishing/"


@pytest.fixture
def host(tmp_path):
    with git_host(tmp_path / "host") as running:
        yield running


@pytest.fixture
def offered(organiser, host):
    """The page that the owner gets on setting up where a successor has published."""
    theirs = stored(Table.seated(2).open(), slug="theirs")
    publisher.set_up(theirs.slug, render, host.url, TOKEN, git_folder="winter-ring")
    publisher.stop(theirs.slug)
    stored(Table.seated(2), slug="winter-ring").run(c.SetOptions(odds=False))
    return organiser.post(PAGE, {"do": "set-up", "repository": host.url, "token": TOKEN})


def seen(page):
    return re.search(r'name="seen" value="(\w+)"', page.text)[1]


def published(host, folder="winter-ring"):
    return read_archive(host.read(f"{folder}/export.json")).log


def test_the_owner_is_told_where_the_records_part(offered):
    assert offered.status_code == 409
    assert "part after action 3" in offered.text
    assert TOKEN not in offered.text


def test_replacing_has_a_preview(organiser, offered, host):
    choice = {"do": "replace", "seen": seen(offered)}
    assert "nothing has changed yet" in organiser.post(PAGE, choice).text
    assert published(host) == load("theirs").log
    organiser.post(PAGE, choice | {"confirmed": "1"})
    assert published(host) == load("winter-ring").log


def test_a_choice_about_a_record_that_has_changed_is_refused(organiser, offered, host):
    reply = organiser.post(PAGE, {"do": "replace", "seen": "0" * 12, "confirmed": "1"}, follow=True)
    assert "changed since you looked" in reply.text
    assert published(host) == load("theirs").log


def test_the_imported_tournament_takes_the_publishing_over(organiser, offered, host):
    reply = organiser.post(PAGE, {"do": "import-theirs", "seen": seen(offered)})
    assert reply["Location"] == "/t/winter-ring-2/console/publishing/"
    assert (setup_of("winter-ring-2").folder, setup_of("winter-ring").repository) == ("winter-ring", "")


def test_another_folder_keeps_both(organiser, offered, host):
    organiser.post(PAGE, {"do": "elsewhere", "git_folder": "mine"})
    assert (published(host), published(host, "mine")) == (load("theirs").log, load("winter-ring").log)


@pytest.mark.parametrize("choice", ["replace", "import-theirs", "elsewhere"])
def test_only_the_owner_chooses(visitor, rival, offered, choice):
    find("winter-ring").organisers.add(rival)
    assert visitor(rival).post(PAGE, {"do": choice, "seen": seen(offered), "confirmed": "1"}).status_code == 403


def test_deleting_says_that_the_published_pages_stay_up(organiser, host):
    saved = stored(Table.seated(2))
    saved.run(c.SetOptions(odds=False))
    publisher.set_up(saved.slug, render, host.url, TOKEN, "https://pages.example.org/")
    assert "https://pages.example.org/winter-ring/ stay up" in organiser.get(f"{PUBLIC}console/do/delete/").text


@pytest.fixture
def retracted(database):
    table = Table.seated(3).open().do(introduce, "Zebedee 1").undo().do(note, "Zebedee 2").do(note, "")
    saved = stored(table.do(mg.void, "R1-M1", "Zebedee 3").undo())
    saved.run(c.SetOptions(odds=False))
    return saved


def test_no_route_without_an_account_has_words_that_were_taken_back(visitor, retracted):
    routes = [PUBLIC, f"{PUBLIC}log/", f"{PUBLIC}export.json", "/api/v1/tournaments/winter-ring/log"]
    replies = [visitor().get(route) for route in routes]
    assert {reply.status_code for reply in replies} == {200}
    assert "Zebedee" not in "".join(reply.text for reply in replies)
    assert "R1-M1: void. Reason: (taken back" in replies[1].text


@pytest.mark.slow
def test_no_published_file_has_words_that_were_taken_back(organiser, retracted, tmp_path):
    front = publisher.to_folder(retracted.slug, str(tmp_path / "site"), render_site)
    assert [path for path in front.parent.rglob("*.*") if b"Zebedee" in path.read_bytes()] == []


def test_the_organisers_own_export_is_whole(organiser, visitor, retracted):
    link = re.search(r'href="([^"]*)">Download the export', organiser.get(f"{PUBLIC}console/settings/").text)[1]
    assert read_archive(organiser.get(link).content).log == retracted.load().log
    assert visitor().get(link).status_code == 302


def test_the_link_for_a_token_asks_for_one_that_lasts_a_year(organiser):
    stored(Table.seated(2))
    assert re.search(r'personal-access-tokens/new\?[^"]*expires_in=366', organiser.get(PAGE).text)
