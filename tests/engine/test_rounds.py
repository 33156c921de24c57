import pytest

import middleground as mg
from middleground.engine.decisions.results import ignore
from middleground.engine.model.commands import BLANK, Correct
from middleground.engine.model.progress import score
from tests.support.play import Table


def needed(table):
    return [game.id for game in mg.needed_games(table.t)]


def winner_of(table, label):
    state = score(table.t, table.t.game(f"{label}-1").match)
    return state.decided, state.winner and table.t.name_of(state.winner)


def test_sixteen_players_open_with_fifty_games():
    assert len(Table.seated(16).open().t.games) == 50


@pytest.mark.parametrize(
    ("players", "sizes"), [(2, [2]), (4, [4]), (12, [12]), (13, [7, 6]), (24, [12, 12]), (25, [9, 8, 8])]
)
def test_r4_groups_are_even_and_each_map_comes_from_the_list_for_its_size(players, sizes):
    t = Table.seated(players).open().t
    middles = [match for match in t.rounds[0].matches if match.kind == "middle"]
    assert [len(match.players) for match in middles] == sizes
    assert sorted(player for match in middles for player in match.players) == sorted(t.seats)
    assert all(match.map in t.rules.maps_for(len(match.players)) for match in middles)


def test_r4_groups_are_drawn_afresh_each_round():
    table = Table.seated(16, starting_territories=9).open()
    first = [set(group) for group in table.matches("middle").values()]
    assert set(next(iter(table.finish_games().close().open().matches("middle").values()))) not in first


def test_f10_two_players_play_eight_games_with_the_target_named_for_them():
    table = Table.at(3, {"Ann": 3, "Bo": 3}, ["Bo"]).open()
    assert (len(table.t.games), table.matches("bombardment")) == (8, {"R3-X1": ["Bo", "Ann"]})


def test_r2_a_landless_holder_fights_borders_or_not_as_the_rules_say():
    ring = {"Ann": 2, "Bo": 0, "Cy": 2}
    assert len(Table.at(3, ring, ["Bo"]).open().matches("border")) == 3
    table = Table.at(3, ring, ["Bo"], landless_holder="middle-only").open()
    assert list(table.matches("border").values()) == [["Ann", "Cy"], ["Cy", "Ann"]]


def test_r6_a_set_at_two_nil_needs_no_third_game_which_can_still_be_recorded_after_the_close():
    table = Table.seated(3).open().win("R1-B1", "Ann", "Ann")
    assert "R1-B1-3" not in needed(table)
    land = table.finish_games().close().land()
    assert table.do(mg.record, "R1-B1-3", "Bo").land() == land


@pytest.mark.parametrize(
    ("winners", "state"),
    [
        (["Ann", None], (False, None)),
        (["Ann", None, None], (True, "Ann")),
        (["Ann", "Bo", None], (True, None)),
        ([None, None, None], (True, None)),
    ],
)
def test_r7_a_set_with_voids_goes_to_whoever_has_more_wins(winners, state):
    assert winner_of(Table.seated(3).open().win("R1-B1", *winners), "R1-B1") == state


def test_r7_a_void_middle_has_no_holder_and_a_void_bombardment_misses():
    table = Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3}, ["Ann"]).do(mg.name_target, "Ann", "Cy").open()
    table.win("R2-M1", None).win("R2-X1", None).finish_games().close()
    assert (table.land(), table.t.board.holders) == ({"Ann": 2, "Bo": 2, "Cy": 2}, ())


def test_the_same_result_again_changes_nothing_and_another_is_refused():
    t = Table.seated(3).open().win("R1-B1", "Ann").t
    assert mg.record(t, "r1-b1-1", "ANN") == ()
    with pytest.raises(mg.Conflict, match="already won by Ann"):
        mg.record(t, "R1-B1-1", "Bo")
    with pytest.raises(mg.AgainstRules, match="Cy is not in R1-B1-2"):
        mg.record(t, "R1-B1-2", "Cy")


def test_a_site_number_names_one_game_and_a_remade_one_is_retired_for_good():
    table = Table.seated(3).open().do(mg.link, "R1-M1", 500)
    assert table.t.game("https://example.org/game.php?game=500") == table.t.game("#500") == table.t.game("R1-M1")
    with pytest.raises(mg.Conflict, match="already belongs to R1-M1"):
        table.do(mg.record, "R1-B1-1", "Ann", number=500)
    with pytest.raises(mg.Conflict, match="retired"):
        table.do(mg.remake, 500, "wrong map").do(mg.link, "R1-M1", 500)


def test_r5_a_target_can_change_until_its_game_has_a_number():
    table = Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3}, ["Ann"]).open()
    assert table.matches("bombardment") == {}
    table.do(mg.name_target, "Ann", "Bo").do(mg.name_target, "Ann", "Cy").do(mg.link, "R2-X2", 9)
    assert table.matches("bombardment") == {"R2-X2": ["Ann", "Cy"]}
    with pytest.raises(mg.Conflict, match="site number 9"):
        table.do(mg.name_target, "Ann", "Bo")


@pytest.mark.parametrize(
    ("holder", "target", "said"),
    [("Ann", "Ann", "own target"), ("Ann", "Di", "not in the ring"), ("Bo", "Cy", "held by Ann")],
)
def test_r5_refuses_an_impossible_target(holder, target, said):
    table = Table.at(2, dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 3), ["Ann"]).do(mg.withdraw, "Di")
    with pytest.raises(mg.AgainstRules, match=said):
        table.do(mg.name_target, holder, target)


def test_a_missing_target_holds_up_the_close_until_it_is_drawn_or_waived():
    table = Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3}, ["Ann"]).open().finish_games()
    with pytest.raises(mg.WrongPhase, match="a target from Ann"):
        table.close()
    drawn = table.do(mg.draw_target, "Ann").matches("bombardment")
    assert table.undo().do(mg.draw_target, "Ann").matches("bombardment") == drawn != {}
    assert table.do(mg.waive_bombardment, "Ann").close().land() == {"Ann": 2, "Bo": 2, "Cy": 2}


def test_closing_twice_takes_one_territory():
    table = Table.seated(3).open().finish_games().close()
    with pytest.raises(mg.WrongPhase, match="round 1 is already closed"):
        table.close()
    assert table.land() == {"Ann": 3, "Bo": 3, "Cy": 3}


def test_r14_a_middle_game_is_remade_without_no_shows_and_drop_outs_on_the_same_map():
    table = Table.seated(7).open().do(mg.withdraw, "Gus")
    before = table.t.game("R1-M1")
    after = table.do(mg.remake, "R1-M1", "no-shows", ["Ann", "Bo", "Cy"]).t.game("R1-M1")
    assert (sorted(table.t.names(after.players)), after.map) == (["Di", "Ed", "Flo"], before.map)


@pytest.mark.parametrize(("without", "holders"), [(["Ann", "Bo"], ["Cy"]), (["Ann", "Bo", "Cy"], [])])
def test_r14_the_one_player_left_wins_it_and_with_none_it_is_void(without, holders):
    table = Table.seated(3).open().do(mg.remake, "R1-M1", "no-shows", without).finish_games().close()
    assert table.t.names(table.t.board.holders) == holders


def test_r8_a_drop_out_between_rounds_leaves_at_once_and_frees_whoever_aimed_at_them():
    table = Table.at(2, dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 3), ["Ann"]).do(mg.name_target, "Ann", "Bo")
    table.do(mg.withdraw, "Bo").open()
    assert (table.matches("border")["R2-B1"], table.t.names(mg.silent_holders(table.t))) == (["Ann", "Cy"], ["Ann"])


def test_r8_a_drop_out_in_a_round_keeps_finished_games_forfeits_the_rest_and_holds_no_middle():
    table = Table.at(2, dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 4), ["Ann", "Bo"]).do(mg.name_target, "Ann", "Bo")
    table.open().win("R2-B1", "Bo", "Bo").win("R2-B2", "Bo").do(mg.withdraw, "Bo")
    assert (winner_of(table, "R2-B1"), winner_of(table, "R2-B2")) == ((True, "Bo"), (True, "Cy"))
    assert (table.t.game("R2-X1").result.how, mg.silent_holders(table.t)) == ("dropout", [])
    table.win("R2-M1", "Bo").finish_games().close()
    assert (table.land(), table.t.board.holders) == ({"Ann": 1, "Cy": 5, "Di": 3}, ())


def test_r9_the_last_one_left_wins_at_once_or_at_a_close_that_nothing_holds_up():
    assert Table.seated(2).do(mg.withdraw, "Ann").winner() == "Bo"
    table = Table.seated(2).open().do(mg.withdraw, "Ann")
    assert (table.t.phase, needed(table), table.close().winner()) == ("playing", [], "Bo")
    abandoned = table.undo().do(mg.withdraw, "Bo").close()
    assert (abandoned.t.phase, abandoned.winner()) == ("finished", None)


def test_with_no_round_limit_the_organiser_may_open_a_final_round():
    table = Table.seated(3, round_limit=0, attrition=0).open(final=True).finish_games("Ann", "Bo").close()
    assert (table.winner(), table.t.board.verdict.ground) == ("Ann", "count")
    with pytest.raises(mg.AgainstRules, match="Round 8 is the final one"):
        Table.seated(3).open(final=True)


def test_r12_places_go_by_count_then_by_the_round_left_in_with_drop_outs_last():
    table = Table.at(7, {"Ann": 9, "Bo": 6, "Cy": 6, "Di": 2, "Ed": 1, "Flo": 5, "Gus": 5}).do(mg.withdraw, "Gus")
    table.open().win("R7-M1", "Ann").finish_games().close().do(mg.withdraw, "Flo")
    table.do(mg.waive_bombardment, "Ann").open().win("R8-M1", "Ann").finish_games().close()
    assert table.places() == {"Ann": 1, "Bo": 2, "Cy": 2, "Di": 4, "Ed": 5, "Flo": 6, "Gus": 7}


def test_a_site_game_that_gave_a_result_cannot_be_ignored():
    table = Table.seated(3).open().do(mg.record, "R1-B1-1", "Ann", number=7, source="site")
    with pytest.raises(mg.Conflict) as refused:
        table.do(ignore, 7)
    assert refused.value.suggestion == Correct("R1-B1-1", clear=True, reason=BLANK)


def test_r9_nobody_is_first_in_an_abandoned_tournament():
    table = Table.seated(3).do(mg.withdraw, "Cy").open().do(mg.withdraw, "Ann").do(mg.withdraw, "Bo").close()
    assert (table.t.board.verdict.outcome, table.places()) == ("abandoned", {"Ann": 2, "Bo": 2, "Cy": 4})
