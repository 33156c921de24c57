import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions.results import accept, unlink
from middleground.engine.model.commands import BLANK, Correct
from tests.support.play import Table


def test_the_number_is_free_for_another_game_where_its_faults_are_not_yet_accepted():
    table = Table.seated(3).open().do(mg.link, "R1-B1-1", 7, "Classic").do(accept, 7).do(unlink, 7)
    t = table.do(mg.link, "R1-B2-1", 7).t
    assert (t.game("R1-B1-1").number, t.game("R1-B1-1").site_map, t.game(7).id) == (None, None, "R1-B2-1")
    assert (t.accepted, t.retired, t.remembered.unlinked, audit(table.log)) == (set(), set(), {("R1-B1-1", 7)}, None)


def test_a_result_entered_by_hand_stays():
    table = Table.seated(3).open().do(mg.record, "R1-B1-1", "Ann", number=7).do(unlink, "R1-B1-1")
    assert (table.t.game("R1-B1-1").winner, table.t.numbers) == (1, {})


def test_a_result_from_that_site_game_must_be_cleared_first():
    table = Table.seated(3).open().do(mg.record, "R1-B1-1", "Ann", number=7, source="site")
    with pytest.raises(mg.Conflict) as refused:
        table.do(unlink, "R1-B1-1")
    assert refused.value.suggestion == Correct("R1-B1-1", clear=True, reason=BLANK)
    assert table.do(mg.correct, 7, None, "another game", clear=True).do(unlink, 7).t.numbers == {}


def test_a_game_with_no_number_is_refused():
    with pytest.raises(mg.WrongPhase, match="no site number"):
        Table.seated(3).open().do(unlink, "R1-M1")


def test_a_suspended_game_comes_back_without_the_number_or_the_result_that_it_gave():
    table = Table.seated(3).open().finish_games().close().open().do(mg.record, "R2-M1", "Bo", number=7, source="site")
    table.do(mg.correct, "R1-B1-1", None, "not over yet", clear=True).do(unlink, "R2-M1")
    game = table.finish_games().close().open().t.game("R2-M1")
    assert (game.number, game.result, table.t.numbers, audit(table.log)) == (None, None, {}, None)
