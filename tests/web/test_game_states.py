"""Games, Today and the cue card word the same state of each game."""

from datetime import timedelta

import pytest

from middleground.app.site.sync import sync
from middleground.app.stored import now
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored

CONSOLE = "/t/winter-ring/console/"


@pytest.fixture
def saved(organiser):
    return stored(Table.seated(3, games_per_border=1).open())


@pytest.mark.parametrize("name", ["", "games/", "cue/"])
def test_ticked_games_that_a_sync_did_not_find(organiser, saved, site, name):
    saved.run(c.MarkCreated(("R1-B1", "R1-B2", "R1-B3", "R1-M1")))
    sync(saved.slug, "organiser")
    html = organiser.get(CONSOLE + name).text
    assert "not found on the site" in html
    assert "Every game is created" not in html


@pytest.mark.parametrize("name", ["", "games/", "cue/"])
def test_pasted_numbers_are_not_confirmed(organiser, saved, name):
    saved.run(c.NumberGames("14412345-48"))
    html = organiser.get(CONSOLE + name).text
    assert "numbered but not checked" in html
    assert "confirmed" not in html


def test_today_says_nothing_of_the_site_from_a_sync_older_than_the_round(organiser, site, monkeypatch):
    saved = stored(Table.seated(4, games_per_border=1).open().finish_games().close())
    sync(saved.slug, "organiser")
    saved.run(c.Open())
    monkeypatch.setattr("middleground.app.agenda.checklist.now", lambda: now() + timedelta(minutes=1))
    saved.run(c.MarkCreated(("R2-B1",)))
    html = organiser.get(CONSOLE).text
    assert "1 ticked but not checked" in html
    assert "not found" not in html
