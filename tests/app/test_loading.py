"""A load builds on the one before it, and must give what a replay of the whole log gives."""

from random import Random

import pytest
from django.db import connection

import middleground as mg
from middleground.engine.decisions.details import rename
from middleground.engine.history.log import replay, replay_on
from middleground.engine.model import commands as c
from middleground.store.errors import StoreError
from tests.support.play import Table, entrants
from tests.support.stored import stored


def assert_each_step_is_a_whole_replay(log):
    t = mg.Tournament()
    for length, action in enumerate(log, 1):
        t = replay_on(t, log[:length], [action])
        assert t == replay(log[:length])


@pytest.mark.parametrize("seed", range(3))
def test_action_by_action_with_undos_is_the_whole_replay(seed):
    table, chance = Table.seated(5), Random(seed)
    for _ in range(6):
        table.stumble_on(chance, steps=6).undo()
    assert_each_step_is_a_whole_replay(table.log)


def test_a_ring_that_is_seated_again_after_an_undo_is_the_whole_replay():
    table = Table().do(mg.sign_up, entrants(4)).do(mg.start, "first").undo()
    table.do(rename, "Ann", "Annika").do(mg.start, "first")
    assert_each_step_is_a_whole_replay(table.log)


def test_damage_to_a_row_that_was_loaded_before_is_found(database):
    saved = stored(Table.seated(4).open())
    game = mg.needed_games(saved.load().t)[0]
    saved.run(c.RecordResult(game.id, saved.load().t.name_of(game.players[0])))
    with connection.cursor() as cursor:
        cursor.execute("UPDATE middleground_action SET \"by\" = 'someone' WHERE position = 2")
    with pytest.raises(StoreError, match="Action 2"):
        saved.load()
