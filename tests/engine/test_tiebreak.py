import pytest

import middleground as mg
from middleground.engine.audit import audit
from tests.support.play import Table, names


def tied(level, behind=0, land=5):
    """After a final round in which everyone won one set and nobody the middle."""
    ring = {name: land if seat < level else 3 for seat, name in enumerate(names(level + behind))}
    table = Table.at(8, ring).open()
    for label in table.matches("middle"):
        table.win(label, None)
    return table.finish_games().close()


def test_f14_two_play_a_set_of_three_even_where_a_border_is_one_game():
    table = Table.at(8, {"Ann": 5, "Bo": 5, "Cy": 2}, games_per_border=1).open().finish_games()
    table.do(mg.correct, "R8-M1", None, "x").close().open()
    assert [game.id for game in mg.needed_games(table.t)] == ["R8-T1-1", "R8-T1-2", "R8-T1-3"]
    table.win("R8-T1", "Bo", "Bo").close()
    assert (table.winner(), table.places(), table.t.round) == ("Bo", {"Ann": 2, "Bo": 1, "Cy": 3}, 8)


def test_f14_three_play_one_game_and_the_losers_share_second_place():
    table = tied(3, 1).open()
    assert table.matches() == {"R8-T1": ["Ann", "Bo", "Cy"]}
    assert table.win("R8-T1", "Cy").close().places() == {"Ann": 2, "Bo": 2, "Cy": 1, "Di": 4}


def test_r3_the_last_middle_brings_no_bombardment():
    table = Table.at(8, {"Ann": 4, "Bo": 5, "Cy": 2}).open().win("R8-M1", "Ann").finish_games().close()
    assert (table.tied(), mg.silent_holders(table.t)) == (["Ann", "Bo"], [])
    with pytest.raises(mg.WrongPhase, match="R3"):
        table.do(mg.name_target, "Ann", "Bo")


def test_r7_a_tie_break_without_a_winner_is_played_again():
    table = tied(2, 1).open().win("R8-T1", "Ann", "Bo", None).close().open()
    assert table.win("R8-T2", "Ann", "Ann").close().winner() == "Ann"


def test_r11_more_than_twelve_play_heats_and_a_void_heat_is_played_again():
    table = tied(25).open()
    heats = table.matches()
    assert [len(heat) for heat in heats.values()] == [9, 8, 8]
    table.win("R8-T1", heats["R8-T1"][0]).win("R8-T2", None).win("R8-T3", heats["R8-T3"][0]).close().open()
    assert table.matches() == {"R8-T4": heats["R8-T2"]}
    (final,) = table.win("R8-T4", heats["R8-T2"][0]).close().open().matches().values()
    assert set(final) == {heat[0] for heat in heats.values()}
    assert table.finish_games().close().winner() == final[0]
    assert audit(table.log) is None


def test_r11_the_form_is_fixed_when_it_opens():
    assert len(tied(3).do(mg.withdraw, "Cy").open().t.rounds[-1].matches[0].games) == 3
    table = tied(3).open().do(mg.withdraw, "Cy")
    assert [game.id for game in mg.needed_games(table.t)] == ["R8-T1"]


def test_r11_if_one_tied_player_remains_they_win():
    assert tied(2, 1).do(mg.withdraw, "Ann").winner() == "Bo"
    assert tied(2, 1).open().win("R8-T1", "Ann", "Ann").do(mg.withdraw, "Ann").close().winner() == "Bo"


def test_r11_if_none_remains_the_count_is_taken_again():
    table = tied(2, 2).open().do(mg.withdraw, "Ann").do(mg.withdraw, "Bo").close()
    assert table.tied() == ["Cy", "Di"]
    assert table.open().finish_games("Di").close().places() == {"Ann": 3, "Bo": 3, "Cy": 2, "Di": 1}


def test_f15_those_whom_the_loss_put_out_together_play_the_tie_break():
    table = tied(2, land=1)
    assert (table.tied(), table.land()) == (["Ann", "Bo"], {"Ann": 0, "Bo": 0})
    assert table.open().finish_games("Bo").close().land() == {"Bo": 0}


def test_r14_a_no_show_stays_out_when_the_game_is_played_again():
    table = tied(4).open().do(mg.remake, "R8-T1", "a no-show", ["Di"]).win("R8-T1", "Ann").do(mg.withdraw, "Ann")
    assert table.close().open().matches() == {"R8-T2": ["Bo", "Cy"]}
