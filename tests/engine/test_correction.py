from dataclasses import replace

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions.results import ignore
from middleground.engine.history.suspension import set_aside
from middleground.present.corrections import correction_preview
from tests.support.play import Table

FIVE = {"Ann": 6, "Bo": 2, "Cy": 6, "Di": 6, "Ed": 6}


def two_rounds(ring=FIVE):
    """Everyone wins one set a round, 2–1. Ann wins each middle, and hits Di in round 3."""
    table = Table.at(2, ring)
    for round in (2, 3):
        table.open()
        for label, (left, right) in table.matches("border").items():
            table.win(label, left, right, left)
        table.win(f"R{round}-M1", "Ann").finish_games("Ann").close().do(mg.name_target, "Ann", "Di")
    return table


def corrected(table, *arguments, **options):
    table.do(mg.correct, *arguments, reason="entered wrongly", **options)
    assert audit(table.log) is None
    return table


def test_where_the_same_games_are_called_for_only_the_counts_change():
    table = two_rounds().open().do(mg.link, "R4-M1", 44)
    before = table.t
    corrected(table, "R2-B3-3", "Di")
    assert table.land() == {"Ann": 4, "Cy": 2, "Di": 5, "Ed": 4}
    assert {id: game for id, game in table.t.games.items() if game != before.games[id]}.keys() == {"R2-B3-3"}
    assert (table.t.moment, table.t.suspended.games) == (before.moment, {})


def test_it_goes_back_to_the_first_round_that_differs_and_keeps_what_is_still_called_for():
    table = two_rounds().open().do(mg.link, "R4-B3-1", 43)
    before = table.t
    corrected(table, "R2-B2-3", "Cy")  # Bo is now out after round 2
    assert (table.t.round, table.t.phase) == (3, "playing")
    assert {game.match.label for game in set_aside(table.t)} == {"R3-B1", "R3-B2", "R3-M1"}
    assert {game.match.label for game in mg.needed_games(table.t)} == {"R3-B6", "R3-M2"}
    assert all(table.t.games[id] == before.games[id] for id in ("R3-B3-1", "R3-B5-3", "R3-X1"))
    table.finish_games("Ann").close().open()
    assert (table.t.game(43).id, table.matches("bombardment")) == ("R4-B3-1", {"R4-X1": ["Ann", "Di"]})


def test_a_set_that_is_undecided_again_reopens_its_round():
    table = Table.seated(3, starting_territories=9).play_out(rounds=2)
    label = next(game.match.label for game in table.t.games.values() if not game.result and game.match.round == 1)
    first = table.t.game(f"{label}-1")
    later = {id: game for id, game in table.t.games.items() if game.match.round == 2}
    corrected(table, first.id, table.t.name_of(first.match.opponent(first.winner)))
    assert [game.id for game in mg.needed_games(table.t)] == [f"{label}-3"]
    table.finish_games().close().open()
    assert {id: table.t.games[id] for id in later} == later


def test_a_new_holder_sets_aside_the_old_holders_bombardment():
    table = corrected(two_rounds(), "R2-M1", "Cy")
    assert ([game.id for game in set_aside(table.t)], table.t.names(mg.silent_holders(table.t))) == (["R3-X1"], ["Cy"])
    with pytest.raises(mg.NotFound, match="set aside"):
        table.do(mg.record, "R3-X1", "Di")


def test_correcting_it_back_brings_back_everything():
    table = two_rounds()
    before = table.t
    corrected(corrected(table, "R2-B2-3", "Cy"), "R2-B2-3", "Bo").close()
    assert (table.t.board, table.t.games.keys()) == (before.board, before.games.keys())


def test_a_correction_can_be_undone_and_both_versions_stay_in_the_log():
    table = two_rounds()
    before, length = table.t, len(table.log)
    corrected(table, "R2-B2-3", "Cy").undo()
    assert (replace(table.t, remembered=before.remembered), len(table.log)) == (before, length + 2)


def test_a_drop_out_takes_effect_at_the_same_point():
    table = two_rounds().open().win("R4-B3", "Ed").do(mg.withdraw, "Ed")
    corrected(table, "R2-B2-3", "Cy")
    assert "Ed" in table.land()
    table.finish_games("Ann").close().open()
    assert "Ed" not in table.land()
    assert [table.t.game(f"R4-B3-{game}").result.how for game in (1, 2, 3)] == ["played", "dropout", "dropout"]


def test_a_remade_middle_game_stands_if_its_no_show_turns_out_to_have_been_out():
    table = Table.at(2, FIVE).open().win("R2-M1", None).win("R2-B2", "Bo", "Cy", "Bo").finish_games().close()
    table.open().do(mg.remake, "R3-M1", "no-show", ["Bo"]).win("R3-M1", "Cy")
    corrected(table, "R2-B2-3", "Cy")
    assert "Bo" not in table.land()
    assert table.t.game("R3-M1").winner == table.t.player("Cy").id


def test_a_finished_tournament_can_get_another_champion_or_a_tie_break():
    table = Table.at(8, {"Ann": 5, "Bo": 5, "Cy": 4}).open().win("R8-M1", "Ann").finish_games().close()
    assert (table.winner(), corrected(table, "R8-M1", "Bo").winner()) == ("Ann", "Bo")
    assert (corrected(table, "R8-M1", None).t.phase, table.tied()) == ("ready", ["Ann", "Bo"])
    table.open().win("R8-T1", "Ann", "Bo", "Ann").close()
    assert corrected(table, "R8-T1-3", "Bo").winner() == "Bo"
    assert corrected(table, "R8-T1-3", None, clear=True).t.phase == "playing"


def test_a_ruling_gives_and_takes_territories_at_once():
    table = Table.seated(3).do(mg.make_ruling, "a mistake", "Ann", 2).do(mg.make_ruling, "a mistake", "Bo", -4)
    assert (table.land(), audit(table.log)) == ({"Ann": 6, "Cy": 4}, None)


def test_a_ruling_returns_a_player_to_their_seat_from_the_next_round():
    table = two_rounds().open().do(mg.make_ruling, "put out by mistake", "Bo", 2, returns=True)
    assert "Bo" not in table.land()
    table.finish_games().close()
    assert (list(table.land())[:3], table.land()["Bo"], audit(table.log)) == (["Ann", "Bo", "Cy"], 2, None)


def test_a_ruling_after_the_final_round_takes_the_count_again():
    table = Table.at(8, {"Ann": 5, "Bo": 5, "Cy": 1}).open().win("R8-M1", "Ann").finish_games().close()
    assert table.do(mg.make_ruling, "a mistake", "Bo", 1).tied() == ["Ann", "Bo"]
    with pytest.raises(mg.WrongPhase, match="no next round"):
        table.do(mg.make_ruling, "a mistake", "Cy", 1, returns=True)
    with pytest.raises(mg.AgainstRules, match="who is in the tie-break"):
        table.open().do(mg.make_ruling, "a mistake", "Bo", 1)


def ann_and_cy_tied():
    return (
        Table.at(8, {"Ann": 5, "Bo": 3, "Cy": 5}, games_per_border=1).open().win("R8-M1", "Bo").finish_games().close()
    )


def test_a_ruling_made_after_a_tie_break_outlives_a_correction_that_removes_the_tie_break():
    table = ann_and_cy_tied().open().finish_games().close().do(mg.make_ruling, "cheated", "Ann", -4)
    assert (corrected(table, "R8-B3-1", "Ann").land()["Ann"], table.winner()) == (2, "Bo")


def test_a_drop_out_that_lapsed_is_shown_and_comes_back_with_the_next_correction():
    table = ann_and_cy_tied().do(mg.withdraw, "Ann")
    before = table.t
    assert corrected(table, "R8-B3-1", "Ann").winner() == "Ann"  # it was over before she left
    assert "No longer applies: Ann drops out." in correction_preview(before, table.t).lines
    assert corrected(table, "R8-B3-1", "Cy").t.board == before.board


def test_a_ruling_that_is_put_off_is_shown_and_happens_once_even_if_it_is_entered_again():
    table = Table.seated(4).open().win("R1-M1", "Ann").finish_games().close().do(mg.make_ruling, "late", "Di", -1)
    before = table.t
    lines = correction_preview(before, corrected(table, "R1-B1-2", "Bo").t).lines
    assert "Takes effect again after round 1: Ruling: Di gives up 1 territory. Reason: late." in lines
    assert "Nobody's territories change." not in lines
    assert table.do(mg.make_ruling, "late", "Di", -1).finish_games().close().land()["Di"] == 2


def test_a_ruling_on_a_loser_of_the_tie_break_leaves_its_winner():
    table = Table.at(8, dict.fromkeys(["Ann", "Bo", "Cy"], 5)).open().win("R8-M1", None).finish_games().close()
    assert table.open().win("R8-T1", "Ann").close().do(mg.make_ruling, "late", "Cy", -1).winner() == "Ann"


def test_a_player_who_returns_keeps_the_last_one_left_from_winning():
    table = Table.seated(3).do(mg.withdraw, "Cy").open().do(mg.make_ruling, "back", "Cy", 2, returns=True)
    assert table.do(mg.withdraw, "Bo").close().t.rounds[0].closing.after.verdict.outcome == "continue"


def test_a_drop_outs_forfeit_can_be_given_to_them_but_not_cleared():
    table = Table.seated(4).open().do(mg.withdraw, "Ann")
    with pytest.raises(mg.AgainstRules, match="name its winner"):
        corrected(table, "R1-B1-1", None, clear=True)
    assert corrected(table, "R1-B1-1", "Ann").t.game("R1-B1-1").winner == 1


def test_the_site_number_of_a_game_set_aside_is_freed_by_ignoring_it():
    table = corrected(two_rounds().do(mg.link, "R3-X1", 77), "R2-M1", "Cy").do(mg.name_target, "Cy", "Ann")
    with pytest.raises(mg.Conflict, match="belongs to R3-X1"):
        table.do(mg.link, "R3-X2", 77)
    assert table.do(ignore, 77).do(mg.link, "R3-X2", 77).t.game(77).id == "R3-X2"


def test_a_round_that_was_opened_as_the_last_is_the_last_again():
    table = Table.seated(4, round_limit=0).play_out(rounds=1).open(final=True)
    assert corrected(table, "R1-M1", None).t.current.final


def test_r8_of_two_drop_outs_the_first_to_leave_loses_the_games_between_them():
    table = Table.seated(4).open().win("R1-B1", "Ann").do(mg.withdraw, "Ann").do(mg.withdraw, "Bo")
    assert corrected(table, "R1-B1-1", None, clear=True).t.game("R1-B1-1").winner == table.t.player("Bo").id
