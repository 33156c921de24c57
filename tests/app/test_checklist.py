import pytest

import middleground as mg
from middleground.app.agenda.checklist import import_ticks, ticked_games
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored


@pytest.fixture
def saved(database):
    return stored(Table.seated(4).open().win("R1-M1", "Ann").finish_games().close().open())


def test_ticks_survive_a_correction_an_undo_and_other_ticks_made_meanwhile(saved, cli):
    cli("created", "r2-b1", "R2-B2-3")
    wanted = {"R2-B1-1", "R2-B1-2", "R2-B1-3", "R2-B2-3"}
    saved.run(c.Correct("R1-B3-1", clear=True, reason="misread"))
    saved.run(c.MarkCreated(("R1-B3-3",)))
    for command in (c.RecordResult("R1-B3-1", "Cy"), c.Close(), c.Open(), c.Undo(), c.Open()):
        saved.run(command)
    assert ticked_games(saved.load()) == wanted | {"R1-B3-3"}


def test_a_remake_takes_a_tick_away_until_it_is_undone(saved):
    saved.run(c.MarkCreated(("R2-M1",)))
    saved.run(c.Remake("R2-M1", reason="no-show", without=("Bo",)))
    assert not ticked_games(saved.load())
    saved.run(c.Undo())
    assert ticked_games(saved.load()) == {"R2-M1"}


def test_one_game_of_a_match_that_was_ticked_whole_can_be_unticked(saved, cli):
    import_ticks(saved.slug, {"R2-B1": saved.load().position})
    cli("created", "R2-B1-2", "--undo")
    assert ticked_games(saved.load()) == {"R2-B1-1", "R2-B1-3"}


def test_an_unknown_label_ticks_nothing(saved):
    with pytest.raises(mg.NotFound):
        saved.run(c.MarkCreated(("R2-B1", "R2-B9")))
    assert not ticked_games(saved.load())


def test_a_game_can_be_ticked_straight_after_its_remake(saved):
    saved.run(c.Remake("R2-M1", reason="no-show", without=("Bo",)))
    saved.run(c.MarkCreated(("R2-M1",)))
    assert ticked_games(saved.load()) == {"R2-M1"}
