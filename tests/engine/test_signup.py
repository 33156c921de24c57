from hashlib import sha256

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions import details, signup
from middleground.engine.decisions.creation import change_rules
from middleground.engine.model.player import eligibility
from tests.support.play import Table, names


def listings(table):
    assert audit(table.log) is None
    return {player.name: player.listing for player in table.t.players.values()}


def signed_up(*entrants, **rules):
    entrants = [mg.Entrant(each) if isinstance(each, str) else each for each in entrants]
    return Table(mg.Rules(**rules)).do(mg.sign_up, entrants)


def test_f1_leaves_out_a_low_score_and_a_free_member_and_enters_the_unknown_as_unchecked():
    table = signed_up(mg.Entrant("Ann", 1600, True), mg.Entrant("Bo", 1599, True), mg.Entrant("Cy", None, False), "Di")
    assert listings(table) == {"Ann": "entered", "Bo": "left_out", "Cy": "left_out", "Di": "entered"}
    assert eligibility(table.t.rules, table.t.player("Di")) == "unchecked"


def test_r13_a_waiver_lets_in_someone_who_was_left_out():
    table = signed_up(mg.Entrant("Bo", 10, True)).do(details.waive, "bo", "a friend of the format")
    assert (listings(table), table.t.member("Bo").waiver) == ({"Bo": "entered"}, "a friend of the format")


def test_a_checked_player_who_fails_stays_listed_but_stops_the_start():
    table = signed_up("Ann", "Bo", "Cy").do(details.edit, "Cy", 1000)
    assert listings(table)["Cy"] == "entered"
    with pytest.raises(mg.AgainstRules, match="Cy has a score of 1000"):
        table.do(mg.start, "s")


def test_a_lower_bar_lets_in_those_it_had_left_out():
    table = signed_up(mg.Entrant("Bo", 1500, True)).do(change_rules, mg.Rules(min_score=1400))
    assert listings(table) == {"Bo": "entered"}


@pytest.mark.parametrize("twin", ["zoë  x", " ZOË X", "Zoe\u0308 X", "Ｚoë\xa0X", "Zoë\u200b X"])
def test_names_that_differ_in_case_spacing_or_unicode_form_are_one_player(twin):
    assert list(listings(signed_up("Zoë X", twin))) == ["Zoë X"]


def test_late_sign_ups_wait_in_order_and_the_first_takes_a_freed_place():
    table = signed_up("Ann", "Bo", "Cy", "Di", max_players=2).do(signup.remove, "Ann")
    assert listings(table) == {"Ann": "removed", "Bo": "entered", "Cy": "entered", "Di": "waiting"}


def test_the_list_again_never_brings_back_someone_removed_but_add_does():
    table = signed_up("Ann", "Bo").do(signup.remove, "Ann")
    assert mg.sign_up(table.t, [mg.Entrant("ann", 2000, True), mg.Entrant("Bo")]) == ()
    assert listings(table.do(signup.add, mg.Entrant("ann")))["Ann"] == "entered"


def test_the_field_holds_256():
    table = signed_up(*names(257)).do(mg.start, "s").open()
    assert (len(table.land()), listings(table)["Player 257"]) == (256, "waiting")
    assert sorted({len(group) for group in table.matches("middle").values()}) == [11, 12]


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(mg.NotFound, match="Did you mean Brass Kettle"):
        signed_up("Brass Kettle", "zorq").t.player("bras ketle")


def test_f2_the_ring_is_ordered_by_a_hash_that_anyone_can_check():
    table = signed_up(*names(8)).do(mg.start, "winter")
    assert list(table.land()) == sorted(names(8), key=lambda name: sha256(f"winter|seat|0|{name}".encode()).hexdigest())


def test_neither_undoing_nor_renaming_rolls_a_draw_again():
    table = signed_up(*names(14)).do(mg.start, "winter").open()
    seats, matches = table.t.seats, table.t.rounds[-1].matches
    table.undo().undo().do(details.rename, "Ann", "Zed")
    with pytest.raises(mg.Conflict, match="winter"):
        table.do(mg.start, "spring")
    table.do(mg.start, "winter").open()
    assert (table.t.seats, table.t.rounds[-1].matches, audit(table.log)) == (seats, matches, None)


def test_an_id_is_never_used_again_for_other_players():
    table = Table.seated(4).open()
    first = table.matches()
    second = table.undo().do(mg.withdraw, "Di").open().matches()
    assert second == {
        "R1-B1": first["R1-B1"],
        "R1-B2": first["R1-B2"],
        "R1-B5": ["Cy", "Ann"],
        "R1-M2": second["R1-M2"],
    }


def test_r15_a_newcomer_takes_the_seat_and_the_games_of_a_no_show():
    table = Table.seated(4).open().win("R1-B3", "Cy").do(mg.record, "R1-B1-1", "Bo", forfeit=True, number=7)
    table.do(mg.replace_player, "Ann", mg.Entrant("Zed"))
    assert list(table.land()) == ["Zed", "Bo", "Cy", "Di"]
    assert table.matches("border") == {
        "R1-B5": ["Zed", "Bo"],
        "R1-B2": ["Bo", "Cy"],
        "R1-B3": ["Cy", "Di"],
        "R1-B6": ["Di", "Zed"],
    }
    assert (table.t.numbers, listings(table)["Ann"]) == ({}, "replaced")
    assert table.finish_games().close().t.round == 1


def test_r15_ends_with_a_played_game_or_with_round_1():
    table = Table.seated(4).open().win("R1-B1", "Bo")
    with pytest.raises(mg.AgainstRules, match="R1-B1-1 has a result"):
        table.do(mg.replace_player, "Ann", mg.Entrant("Zed"))
    with pytest.raises(mg.AgainstRules, match="only in round 1"):
        table.finish_games().close().do(mg.replace_player, "Cy", mg.Entrant("Zed"))


def test_r17_a_position_is_taken_over_with_its_holder():
    table = Table.at(5, {"Ann": 3, "Bo": 0, "Cy": 1}, ["bo"])
    assert (table.t.phase, table.t.round, table.t.names(mg.silent_holders(table.t))) == ("ready", 4, ["Bo"])
    assert next(iter(table.open().matches())) == "R5-B1"
    assert audit(table.log) is None


@pytest.mark.parametrize("finished", [False, True])
def test_r15_a_middle_game_that_began_without_the_no_show_stands(finished):
    table = Table.seated(4).open().do(mg.remake, "R1-M1", "a no-show", ["Di"]).do(mg.link, "R1-M1", 555)
    table.win("R1-M1", *["Bo"] * finished).do(mg.make_ruling, "late", "Di", -2)
    game = table.do(mg.replace_player, "Di", mg.Entrant("Zed")).t.game(555)
    assert (game.id, sorted(table.t.names(game.players)), bool(game.result)) == ("R1-M1", ["Ann", "Bo", "Cy"], finished)
    assert (table.finish_games().close().land()["Zed"], audit(table.log)) == (3, None)


def test_someone_left_out_who_is_listed_again_as_a_reserve_waits():
    table = signed_up(mg.Entrant("Ann", 900)).do(mg.sign_up, [mg.Entrant("Ann", 1700, True, reserve=True)])
    assert listings(table) == {"Ann": "waiting"}


def test_a_former_name_is_the_same_player_in_a_list_but_can_be_added_as_another():
    table = signed_up("Ann").do(details.rename, "Ann", "Anna").do(mg.sign_up, [mg.Entrant("Ann")])
    assert list(listings(table)) == ["Anna"]
    assert list(listings(table.do(signup.add, mg.Entrant("Ann")))) == ["Anna", "Ann"]
