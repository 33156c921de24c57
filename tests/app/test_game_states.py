"""A game has one state, and every page and command says the same of it."""

import json
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from middleground.app.agenda.checklist import states
from middleground.app.agenda.tasks import tasks_of
from middleground.app.site.sync import site_client, sync
from middleground.app.stored import now
from middleground.engine.model import commands as c
from middleground.store.models import Note, TournamentRow
from tests.support.play import Table
from tests.support.stored import stored


@pytest.fixture
def saved(database):
    return stored(Table.seated(3, games_per_border=1).open())


def state_of(saved, id="R1-B1-1"):
    return states(saved.load())[id]


def test_a_game_goes_from_uncreated_to_finished(saved, site):
    seen = [state_of(saved)]
    saved.run(c.MarkCreated(("R1-B1",)))
    seen.append(state_of(saved))
    sync(saved.slug, "organiser")
    seen.append(state_of(saved))
    number = site.create_for(saved.load().t, "R1-B1-1", joined=False)
    saved.run(c.Link("R1-B1-1", number))
    seen.append(state_of(saved))
    for step in (lambda: None, lambda: site.join(number, "Ann", "Bo"), lambda: site.finish(number, "Ann")):
        step()
        sync(saved.slug, "organiser")
        seen.append(state_of(saved))
    assert seen == ["uncreated", "ticked", "missing", "numbered", "waiting", "playing", "finished"]


def test_a_number_that_the_site_does_not_have_is_missing(saved, site):
    saved.run(c.Link("R1-B1-1", 77))
    sync(saved.slug, "organiser")
    assert state_of(saved) == "missing"


def test_a_sync_says_nothing_of_a_later_tick(saved, site, monkeypatch):
    sync(saved.slug, "organiser")
    monkeypatch.setattr("middleground.app.agenda.checklist.now", lambda: now() + timedelta(minutes=1))
    saved.run(c.MarkCreated(("R1-B1",)))
    assert state_of(saved) == "ticked"


def test_a_game_ticked_while_the_site_answers_is_not_called_missing(saved, site, monkeypatch):
    client, clock = site_client(), [now()]
    fetch = client.tournament_games
    monkeypatch.setattr("middleground.app.agenda.checklist.now", lambda: clock[0])
    monkeypatch.setattr("middleground.app.site.sync.now", lambda: clock[0])

    def fetch_then_tick(name):
        games = fetch(name)
        clock[0] += timedelta(seconds=5)
        saved.run(c.MarkCreated(("R1-B1",)))
        return games

    monkeypatch.setattr(client, "tournament_games", fetch_then_tick)
    sync(saved.slug, "organiser", client)
    assert state_of(saved) == "ticked"


def test_games_that_a_sync_did_not_find_are_the_next_step(saved, site):
    saved.run(c.MarkCreated(("R1-B1", "R1-B2", "R1-B3", "R1-M1")))
    site.create_for(saved.load().t, "R1-B1-1")
    sync(saved.slug, "organiser")
    assert "3 games that the last sync didn’t find" in tasks_of(saved.load())[0].text


def test_the_terminal_words_the_state(saved, site, cli):
    saved.run(c.MarkCreated(("R1-B1",)))
    sync(saved.slug, "organiser")
    saved.run(c.Link("R1-B2-1", 77))
    assert "R1-B1-1  not found on the site" in cli("games").out
    assert "2 to create, 1 not found on the site, 1 numbered but not checked" in cli("status").out
    listed = [(game["state"], game["created"]) for game in json.loads(cli("games", "--json").out)]
    assert listed[:3] == [("missing", False), ("numbered", True), ("uncreated", False)]


def test_the_times_of_ticks_that_an_earlier_release_stored_are_kept(saved, site):
    row, position = TournamentRow.objects.get(), saved.load().position
    later = (now() + timedelta(hours=1)).isoformat()
    Note.objects.create(tournament=row, key="ticks", value=json.dumps({"R1-B1": position, "R1-B2-1": position}))
    Note.objects.create(tournament=row, key="ticked-at", value=json.dumps({"R1-B2-1": later}))
    import_module("middleground.store.migrations.0004_one_note_of_ticks").join_ticks(apps, None)
    sync(saved.slug, "organiser")
    assert (state_of(saved), state_of(saved, "R1-B2-1")) == ("missing", "ticked")
    assert not Note.objects.filter(key="ticked-at")
