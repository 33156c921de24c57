"""Faults, results entered by hand, results taken back, renamed players and who is being waited for."""

import pytest

import middleground as mg
from middleground.conquerclub.api.records import SitePlayer
from middleground.conquerclub.api.replies import read_page
from middleground.conquerclub.matching.snapshot import take_snapshot
from middleground.engine.decisions import details, results
from tests.conquerclub.syncing import Pair, commands
from tests.support.site import SETTINGS


@pytest.fixture
def pair():
    return Pair.playing()


@pytest.mark.parametrize(
    ("game", "fault", "kind", "words"),
    [
        ("R1-B1-1", {"war_fog": "N"}, "settings", "fog: no instead of yes"),
        ("R1-B1-1", {"bonus_cards": "2"}, "settings", "spoils: escalating instead of none"),
        ("R1-B1-1", {"speed_game": "5"}, "settings", "a speed game instead of 24 hours"),
        ("R1-B1-1", {"round_limit": "0"}, "settings", "round limit: none instead of 20"),
        ("R1-B1-1", {"game_type": "Z"}, "settings", "game type: Z instead of standard"),
        ("R1-B1-1", {"random_map": "N"}, "map", "Luxembourg instead of Random"),
        ("R1-M1", {"play_order": "S"}, "settings", "sequential instead of freestyle"),
        ("R1-M1", {"map": "Eurasia"}, "map", "Eurasia instead of"),
        ("R1-M1", {"names": ["Ann", "Bo", "Cy"]}, "seats", "3 seats for 4 players, without Di"),
        ("R1-B1-1", {"names": ["Ann", "Zed"]}, "outsider", "Zed in a seat"),
    ],
)
def test_a_fault_is_flagged_at_once_and_its_result_held_until_accepted(pair, game, fault, kind, words):
    number = pair.create(game, game if kind == "outsider" else None, joined=False, **fault)
    (finding,) = pair.sync()
    assert (finding.kind, finding.game, finding.number) == (kind, game, number)
    assert words in finding.message
    assert [remedy.verb for remedy in finding.remedies][:2] == ["accept", "remake"]
    pair.site.finish(number, "Ann")
    assert (pair.kinds(), pair.t.games[game].result) == ([(kind, number)], None)
    pair.table.do(results.accept, number)
    assert (pair.sync(), pair.t.name_of(pair.t.games[game].winner)) == ((), "Ann")


@pytest.mark.parametrize(
    "stated",
    [dict.fromkeys(SETTINGS), {"random_map": None}, {"map": "Random", "random_map": "N"}, {"map": "Peru (Random)"}],
)
def test_what_the_reply_doesnt_state_is_no_fault(pair, stated):
    pair.create("R1-B1-1", winner="Ann", **stated)
    assert (pair.sync(), pair.winners("R1-B1")[0]) == ((), "Ann")


def test_a_remade_game_gives_way_to_its_replacement(pair):
    faulty = pair.create("R1-M1", winner="Ann", war_fog="N")
    pair.sync()
    sound = pair.create("R1-M1", winner="Bo")
    assert pair.kinds() == [("settings", faulty), ("extra", sound)]
    pair.table.do(mg.remake, faulty, "no fog")
    assert (pair.sync(), pair.winners("R1-M1")) == ((), ["Bo"])


def test_a_fourth_game_in_a_set_is_flagged_and_never_counted(pair):
    *_, fourth = pair.create_set("R1-B1", winners=["Ann", "Bo", None, "Bo"])
    assert (pair.kinds(), pair.winners("R1-B1")) == ([("extra", fourth)], ["Ann", "Bo", None])


def test_an_outsider_is_flagged_in_a_game_that_cant_be_placed_too(pair):
    numbers = [pair.create("R1-B1-1", "R1-B1", names=["Zed", None]), pair.create("R1-B2-1", "", names=["Bo", "Zed"])]
    assert (pair.kinds(), pair.t.numbers) == ([("outsider", number) for number in numbers], {})


def test_an_outsiders_win_is_never_recorded(pair):
    number = pair.create("R1-B1-1", "R1-B1", winner="Zed", names=["Ann", "Zed"])
    pair.sync()
    pair.table.do(results.accept, number)
    assert (pair.kinds(), pair.winners("R1-B1")[0]) == ([("unclear", number)], None)


def test_a_result_entered_by_hand_stands_and_the_disagreement_is_reported(pair):
    number = pair.create("R1-M1", winner="Bo")
    pair.table.win("R1-M1", "Ann")
    (finding,) = pair.sync()
    assert commands(finding) == [f'correct R1-M1 Bo --reason "the result of site game {number}"', f"accept {number}"]
    pair.table.do(results.accept, number)
    assert (pair.sync(), pair.winners("R1-M1")) == ((), ["Ann"])


def test_a_result_entered_by_hand_is_not_counted_again_from_the_site(pair):
    first, second, third = pair.create_set("R1-B1")
    pair.table.win("R1-B1", "Ann")
    assert pair.sync() == ()
    assert not any(wait.game.startswith("R1-B1") for wait in pair.waiting().uncreated)
    pair.site.finish(first, "Bo")
    assert pair.kinds() == [("disagreement", first)]
    pair.site.finish(second, "Ann")
    assert pair.sync() == ()
    assert (pair.numbers("R1-B1"), pair.winners("R1-B1")) == ([second, first, third], ["Ann", "Bo", None])


def test_a_forfeit_takes_the_game_that_never_began(pair):
    played, unjoined = pair.create("R1-B1-1", winner="Bo"), pair.create("R1-B1-1", joined=False)
    running = pair.create("R1-B1-1")
    pair.table.do(mg.record, "R1-B1-1", "Ann", forfeit=True)
    assert (pair.sync(), pair.numbers("R1-B1")) == ((), [unjoined, played, running])


def test_an_undone_sync_brings_back_no_result_in_any_game_of_the_set(pair):
    first = pair.create("R1-B1-1", "")
    second = pair.create("R1-B1-1", "", "Ann")
    pair.sync()
    pair.table.undo()
    del pair.site.games[first]
    (finding,) = pair.sync()
    assert (finding.kind, commands(finding)) == ("undone", ["result R1-B1-2 Ann", f"ignore {second}"])
    assert pair.winners("R1-B1") == [None] * 3


def test_nor_does_a_cleared_result_or_one_undone_before_it_had_a_number(pair):
    cleared, undone = pair.create("R1-B1-1", winner="Ann"), pair.create("R1-M1")
    pair.table.win("R1-M1", "Cy").undo()
    pair.sync()
    pair.table.do(mg.correct, cleared, None, "under review", clear=True)
    pair.site.finish(undone, "Cy")
    assert pair.kinds() == [("undone", cleared), ("undone", undone)]


def test_a_renamed_player_is_known_by_id_and_then_by_either_name(pair):
    pair.table.do(details.edit, "Bo", site_id=77)
    pair.site.finish(pair.site.create(["Ann", "Bo the Bold"], "R1-B1"), "Bo the Bold")
    pair.create("R1-B1-2", winner="Bo")
    assert pair.sync([SitePlayer(77, "Bo the Bold")]) == ()
    assert pair.winners("R1-B1") == ["Bo the Bold", "Bo the Bold", None]


def test_with_no_id_a_rename_is_offered_and_not_guessed(pair):
    pair.create("R1-B1-1", winner="Bo the Bold", names=["Ann", "Bo the Bold"])
    pair.create_set("R1-B4")
    assert commands(pair.sync()[0])[-1] == 'rename Bo "Bo the Bold"'
    assert pair.winners("R1-B1")[0] is None


def test_a_new_name_that_another_entrant_has_is_reported(pair):
    pair.table.do(details.edit, "Bo", site_id=77)
    assert [finding.kind for finding in pair.sync([SitePlayer(77, "Cy")])] == ["renamed"]


def test_waiting_lists_games_to_create_and_invitations_by_player(pair):
    invited, lapsed = pair.create("R1-B1-1", joined=False), pair.create("R1-B2-1", "R1-B2", joined=False)
    pair.site.join(invited, "Ann")
    pair.site.join(lapsed, "Cy")
    pair.site.lapse(lapsed, "Bo")
    pair.sync()
    assert not pair.waiting(hours=47).unjoined[0].overdue
    pair.sync()
    waiting = pair.waiting(hours=1)
    (bo,) = waiting.unjoined
    assert (bo.name, bo.overdue) == ("Bo", True)
    assert [(wait.number, wait.lapsed) for wait in bo.games] == [(invited, False), (lapsed, True)]
    assert len(waiting.uncreated) == 11
    assert {wait.waited.total_seconds() / 3600 for wait in waiting.uncreated + bo.games} == {49}


def test_a_game_that_no_longer_matters_is_never_chased(pair):
    pair.create_set("R1-B1", winners=["Ann", "Ann"])
    pair.create_set("R1-B2", winners=["Bo", "Bo"])
    pair.create("R1-B2-3", joined=False)
    pair.sync()
    waiting = pair.waiting(hours=100)
    assert waiting.unjoined == ()
    assert not any(wait.game.startswith(("R1-B1", "R1-B2")) for wait in waiting.uncreated)


@pytest.mark.parametrize("fault", [{}, {"war_fog": "N"}])
def test_a_spare_game_of_a_closed_round_needs_no_settling(pair, fault):
    pair.create_set("R1-B1", winners=["Ann", "Ann"])
    spare = pair.site.finish(pair.create("R1-B1-3", **fault), None)
    assert [finding.number for finding in pair.sync()] == [spare]
    pair.table.finish_games().close()
    assert pair.sync() == ()


def test_an_older_saved_reply_does_not_take_back_a_win(pair):
    number = pair.create("R1-M1")
    running = read_page(pair.site.saved()).games
    pair.site.finish(number, "Cy")
    pair.sync()
    (game,) = take_snapshot(pair.t, running, pair.now, pair.snapshot, from_file=True).games
    assert (game.state, game.winners) == ("finished", ["Cy"])
