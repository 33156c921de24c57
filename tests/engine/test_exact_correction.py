"""A correction that is put back, or that keeps the winner, leaves no trace."""

from collections import Counter

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.history.log import replay
from middleground.engine.model.events import Lapsed
from middleground.present.corrections import correction_preview
from tests.support.play import POOL, Table
from tests.support.round_trips import (
    differences,
    give,
    named_target,
    play_on,
    round_trip,
    ruled_out,
    tie_by_ruling,
    withdrawn_and_returned,
)


def correct(table, game, winner, **options):
    return table.do(mg.correct, game, winner, "a mistake", **options)


def test_a_ruling_that_took_less_for_a_while_takes_all_again():
    table = ruled_out()
    before = table.t
    correct(correct(table, "R1-B2-1", "Cy"), "R1-B2-1", "Bo")
    assert ("Bo" in table.land(), differences(before, table.t), audit(table.log)) == (False, [], None)


def test_a_drop_out_and_a_return_keep_their_order():
    table = withdrawn_and_returned()
    before = table.t
    correct(correct(table, "R1-B2-1", "Cy"), "R1-B2-1", "Bo")
    assert (table.land()["Bo"], differences(before, table.t), audit(table.log)) == (1, [], None)


def test_an_only_target_does_not_replace_a_named_one():
    table = named_target()
    before = table.t
    play_on(correct(correct(table, "R1-B2-1", "Bo"), "R1-B2-1", "Cy"), before.moment)
    assert table.t.names(table.t.game("R2-X1").players) == ["Bo", "Cy"]
    assert (differences(before, table.t), audit(table.log)) == ([], None)


def test_a_drop_out_waits_for_the_tie_break_that_a_ruling_brings_about():
    table = tie_by_ruling()
    before = table.t
    correct(table, "R1-B1-1", "Ann", forfeit=True)
    assert (table.winner(), differences(before, table.t), audit(table.log)) == ("Bo", [], None)


@pytest.mark.parametrize("ends_the_tie", [(mg.make_ruling, "late", "Bo", 1), (mg.withdraw, "Ann")])
def test_ending_a_tie_by_hand_makes_due_what_waited_for_its_tie_break(ends_the_tie):
    table = Table.at(8, {"Ann": 5, "Bo": 5, "Cy": 3}, games_per_border=1).open()
    table.win("R8-B1", "Ann").win("R8-B2", "Bo").win("R8-B3", "Cy").win("R8-M1", None).close()
    table.open().do(mg.make_ruling, "rude", "Cy", -1)
    correct(table, "R8-M1", None, clear=True).win("R8-M1", None).close()
    before = table.do(*ends_the_tie).t
    assert (table.winner(), before.board.ring[3], before.suspended.interventions) == ("Bo", 1, ())
    correct(table, "R8-B1-1", "Ann", forfeit=True)
    assert (differences(before, table.t), audit(table.log)) == ([], None)


def test_a_suspended_target_comes_back_with_the_player_whom_a_ruling_returns():
    table = Table.at(2, {"Ann": 5, "Bo": 5, "Cy": 1, "Di": 5}, games_per_border=1)
    table.open().win("R2-B2", "Cy").win("R2-B3", "Cy").finish_games("Ann").close().do(mg.name_target, "Ann", "Cy")
    before = correct(table, "R2-B2-1", "Bo").do(mg.make_ruling, "our mistake", "Cy", 1, returns=True).t
    correct(table, "R2-B1-1", "Ann", forfeit=True)
    assert (before.board.targets[1].player, differences(before, table.t), audit(table.log)) == (3, [], None)


def left_alone():
    table = Table.at(2, {"Ann": 3, "Bo": 3}, games_per_border=1, middle_spares_attrition=True).open()
    return table.win("R2-B1", "Ann").win("R2-B2", "Bo").do(mg.withdraw, "Bo")


@pytest.mark.parametrize(("game", "other"), [("R2-B1-1", "Bo"), ("R2-M1", "Bo"), ("R2-M1", None)])
def test_a_middle_won_after_its_round_closed_without_it_never_counts(game, other):
    table = left_alone().close().win("R2-M1", "Ann")
    before = table.t
    assert differences(before, correct(table, game, "Ann", forfeit=True).t) == []
    correct(correct(table, game, other), game, "Ann")
    assert (table.land(), differences(before, table.t), audit(table.log)) == ({"Ann": 2}, [], None)


def test_a_round_waits_for_a_cleared_middle_even_with_one_player_left():
    table = left_alone().win("R2-M1", "Ann").close()
    before = table.t
    correct(table, "R2-M1", None, clear=True).win("R2-M1", "Ann").close()
    assert (table.land(), differences(before, table.t), audit(table.log)) == ({"Ann": 3}, [], None)


def test_each_version_of_a_round_keeps_the_target_that_was_named_in_it():
    table = Table.at(2, {"Ann": 5, "Bo": 5, "Cy": 1, "Di": 5}, games_per_border=1)
    table.open().win("R2-B2", "Cy").win("R2-B3", "Cy").finish_games("Ann").close().do(mg.name_target, "Ann", "Cy")
    correct(table, "R2-B2-1", "Bo").do(mg.name_target, "Ann", "Di")  # Cy is out
    targets = [correct(table, "R2-B2-1", winner).t.board.targets[1].player for winner in ("Cy", "Bo", "Cy")]
    assert table.t.names(targets) == ["Cy", "Di", "Cy"]


def test_a_no_show_stays_out_of_a_remade_game_that_was_drawn_without_them_for_a_while():
    table = Table.at(2, {"Ann": 5, "Bo": 1, "Cy": 5, "Di": 5}, games_per_border=1)
    table.open().win("R2-B1", "Bo").win("R2-M1", None).finish_games().close()
    before = table.open().do(mg.remake, "R3-M1", "a no-show", ["Bo"]).t
    play_on(give(give(table, "R2-B1-1", 1), "R2-B1-1", 2), before.moment)
    assert table.t.names(table.t.game("R3-M1").absent) == ["Bo"]


def test_the_preview_does_not_call_a_game_missing_that_is_on_the_site():
    table = Table.seated(3).open().win("R1-B1", "Ann", "Ann").do(mg.link, "R1-B1-3", 7).finish_games().close()
    lines = correction_preview(table.t, correct(table, "R1-B1-1", "Bo").t).lines
    (line,) = [line for line in lines if "R1-B1-3" in line]
    assert line.startswith("Already on the site")


@pytest.mark.parametrize("first", [0, 100, 200])
@pytest.mark.heavy
def test_in_random_play_it_leaves_no_trace(first):
    seen = Counter()
    for seed in range(first, first + 100):
        table, winner_kept, put_back = round_trip(seed)
        assert (seed, winner_kept, put_back) == (seed, [], [])
        assert (audit(table.log), replay(table.log)) == (None, table.t)
        seen.update(action.command for action in table.log)
        seen.update(type(event) for action in table.log for event in action.events)
        seen.update("tie-break" for each in table.t.rounds if each.stage)
    wanted = ["withdraw", "make_ruling", "name_target", "draw_target", "waive_bombardment", "remake", "tie-break"]
    assert all(seen[each] for each in (*wanted, Lapsed))


@pytest.mark.parametrize("team_size", [2, 4])
@pytest.mark.heavy
def test_nor_with_teams_whose_members_change_and_a_pool_of_maps(team_size):
    kept_a_seat = 0
    for seed in range(60):
        table, winner_kept, put_back = round_trip(seed, team_size=team_size, one_v_one_maps=POOL)
        assert (seed, winner_kept, put_back) == (seed, [], [])
        assert (audit(table.log), replay(table.log)) == (None, table.t)
        kept_a_seat += any(game.former_members for game in table.t.games.values())
    assert kept_a_seat > 10
