"""Getting ready for an absence."""

from datetime import timedelta

import pytest
import time_machine

import middleground as mg
from middleground.app.agenda.tasks import tasks_of
from middleground.app.stored import now
from middleground.engine.model import commands as c
from tests.support.play import BEGAN, Table
from tests.support.stored import stored


@pytest.fixture
def saved(database):
    with time_machine.travel(BEGAN + timedelta(days=1), tick=False):
        yield stored(Table.seated(4).open())


def create(saved, site, cli, without=""):
    t = saved.load().t
    for game in mg.needed_games(t):
        site.join(site.create_for(t, game.id, joined=False), *set(t.accounts_of(game)) - {without})
    cli("sync")


def test_it_says_so_when_every_game_has_begun(saved, site, cli):
    create(saved, site, cli)
    assert "Every game that the round waits for has begun." in cli("away", "--until", "2026-01-20").err


def test_it_lists_the_games_that_have_not_begun(saved, site, cli):
    create(saved, site, cli, without="Bo")
    assert (
        "7 games waiting for players: Ann v Bo, Bo v Cy and the middle game" in cli("away", "--until", "2026-01-20").err
    )


def test_a_tick_does_not_show_that_a_game_has_begun(saved, cli):
    saved.run(c.MarkCreated(tuple(saved.load().t.games)))
    assert "Not every game is known to have begun" in cli("away", "--until", "2026-01-20").err


def test_only_the_notice_is_the_output_and_a_name_in_it_stays_text(saved, cli):
    notice = cli("away", "--until", "2026-01-20", "--co-host", "[/b]Q").out
    assert notice.startswith("[b]Winter Ring: I am away until Tuesday 20 January 2026[/b]")
    assert notice.count("[/b]") == 1


def test_the_notice_keeps_the_thread_alive(saved, cli):
    for kind in ("title", "first", "pairings"):
        cli("post", kind)
    with time_machine.travel(now() + timedelta(days=10), tick=False):
        cli("away", "--until", "2026-01-25")
        assert [task.due for task in tasks_of(saved.load()) if task.kind == "paste"] == [now() + timedelta(days=14)]


@pytest.mark.parametrize(("until", "warned"), [("2026-01-20", False), ("2026-02-01", True)])
def test_three_weeks_bring_a_warning(saved, cli, until, warned):
    assert ("another organiser" in cli("away", "--until", until).err) == warned


@pytest.mark.parametrize(
    ("until", "cause"), [("2026-01-05", "next year"), ("9999-12-31", "next year"), ("20/01/2026", "not a date")]
)
def test_a_bad_date_is_refused(saved, cli, until, cause):
    assert cause in cli("away", "--until", until, code=1).err


def test_a_bombardment_with_no_target_has_not_begun(database, site, cli):
    saved = stored(Table.seated(4).open().win("R1-M1", "Ann").finish_games().close().open())
    create(saved, site, cli)
    said = cli("away", "--until", f"{now() + timedelta(days=9):%Y-%m-%d}").err
    assert said.startswith("Not every game")
    assert "Ann’s bombardment has no target yet" in said
