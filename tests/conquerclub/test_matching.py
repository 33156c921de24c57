"""Which site game is which of ours."""

import middleground as mg
from middleground.engine.decisions import results
from tests.conquerclub.syncing import Pair, commands
from tests.support.play import Table


def two_nil(label=""):
    """Round 2 is open, and Ann took R1-B1 in two games: its third was never seen."""
    pair = Pair.playing()
    pair.create_set("R1-B1", label, ["Ann", "Ann"])
    pair.sync()
    pair.next_round()
    return pair


def two_left():
    """Round 2 of two players: two sets, the middle and Ann's bombardment."""
    return Pair(Table.at(2, {"Ann": 4, "Bo": 4}, ["Ann"]).open())


def test_labelled_games_give_numbers_maps_and_winners():
    pair = Pair.playing()
    numbers = pair.create_set("R1-B1", winners=["Bo", None, "Ann"])
    assert pair.sync() == ()
    assert (pair.numbers("R1-B1"), pair.winners("R1-B1")) == (numbers, ["Bo", None, "Ann"])
    assert pair.t.games["R1-B1-1"].site_map == "Luxembourg"


def test_a_known_number_comes_before_any_label():
    pair = Pair.playing()
    pair.table.do(mg.link, "R1-B1-3", pair.create("R1-B1-1", "R1-B2", "Bo"))
    assert (pair.sync(), pair.winners("R1-B1")) == ((), [None, None, "Bo"])


def test_other_tournaments_of_a_like_name_are_never_counted():
    pair = Pair.playing()
    pair.create("R1-B1-1", winner="Ann", tournament="Winter Ring 2")
    pair.create("R1-B1-1", names=["Ann", "Zed"], tournament="Winter Ring - Juniors")
    same_players = pair.create("R1-B1-1", winner="Ann", tournament="Winter Ring - Juniors")
    assert (pair.kinds(), pair.t.numbers) == ([("doubt", same_players)], {})


def test_a_late_third_game_goes_quietly_to_its_own_round():
    pair = Pair.playing()
    *_, third = pair.create_set("R1-B1", "", ["Ann", "Ann", None])
    pair.sync()
    pair.next_round()
    second_round = pair.create_set("R2-B1", "")
    pair.site.finish(third, "Bo")
    assert pair.sync() == ()
    assert (pair.winners("R1-B1"), pair.winners("R2-B1")) == (["Ann", "Ann", "Bo"], [None] * 3)
    assert pair.numbers("R2-B1") == second_round


def test_an_unlabelled_game_that_could_be_of_either_round_is_a_doubt():
    pair = two_nil()
    late = pair.create("R1-B1-3", "", "Bo")
    (doubt,) = pair.sync()
    assert commands(doubt) == [f"link R2-B1-1 {late}", f"link R1-B1-3 {late}", f"ignore {late}"]
    assert pair.winners("R2-B1") == [None] * 3
    second_round = pair.create_set("R2-B1", "")
    assert pair.proposed() == {late: "R1-B1", **dict.fromkeys(second_round, "R2-B1")}
    pair.take_proposals()
    assert (pair.winners("R1-B1")[2], pair.numbers("R2-B1")) == ("Bo", second_round)


def test_a_number_says_nothing_of_the_round_but_the_round_being_played_is_proposed():
    pair = two_nil()
    pair.create("R2-M1")
    numbers = pair.create_set("R2-B1", "", ["Bo", "Bo"])
    assert (pair.proposed(), pair.numbers("R2-B1")) == (dict.fromkeys(numbers, "R2-B1"), [None] * 3)


def test_an_unlabelled_game_counts_when_the_earlier_rounds_have_all_their_games():
    pair = Pair.playing()
    pair.create_set("R1-B1", "", ["Ann", "Ann", None])
    pair.sync()
    pair.next_round()
    number = pair.create("R2-B1-1", "", "Bo")
    assert (pair.sync(), pair.numbers("R2-B1")[0], pair.winners("R2-B1")[0]) == ((), number, "Bo")


def test_but_not_if_it_could_be_a_copy_that_no_sync_saw():
    pair = Pair.playing()
    pair.create_set("R1-B1", "")
    pair.sync()
    copy = pair.create("R1-B1-1", "")
    pair.table.win("R1-B1", "Ann", "Ann")
    pair.next_round()
    assert pair.kinds() == [("doubt", copy)]


def test_linking_one_game_of_a_doubt_can_leave_the_others_with_one_reading():
    pair = two_nil()
    pair.create("R2-M1")
    late = pair.create("R1-B1-3", "", "Bo")
    assert pair.kinds() == [("doubt", late)]
    second_round = pair.create_set("R2-B1", "")
    assert [kind for kind, _ in pair.kinds()] == ["doubt"] * 4
    pair.table.do(mg.link, "R1-B1-3", late)
    assert (pair.sync(), pair.numbers("R2-B1")) == ((), second_round)


def test_a_fourth_game_left_unsettled_is_not_given_to_the_next_round():
    pair = Pair.playing()
    *_, fourth = pair.create_set("R1-B1", "", ["Ann", "Ann", "Bo", "Bo"])
    pair.sync()
    pair.next_round()
    second_round = pair.create_set("R2-B1", "")
    assert (pair.kinds(), pair.numbers("R2-B1")) == ([("extra", fourth)], second_round)


def test_last_rounds_label_left_in_the_form_is_a_doubt():
    pair = two_nil(label=None)
    pair.create_set("R2-B1", "R1-B1", ["Bo"] * 3)
    assert [kind for kind, _ in pair.kinds()] == ["doubt"] * 3
    assert pair.winners("R1-B1") == ["Ann", "Ann", None]


def test_a_round_entered_by_hand_keeps_its_own_unlabelled_games():
    pair = Pair.playing()
    first_round = pair.create_set("R1-B1", "", ["Bo", "Ann", "Ann"])
    pair.table.win("R1-B1", "Ann", "Ann", "Bo")
    pair.next_round()
    assert pair.sync() == ()
    assert (sorted(pair.numbers("R1-B1")), pair.winners("R2-B1")) == (first_round, [None] * 3)


def test_a_round_that_was_never_on_the_site_is_proposed_no_running_games():
    pair = Pair.playing()
    pair.table.win("R1-B1", "Ann", "Bo", "Ann")
    pair.next_round()
    numbers = pair.create_set("R2-B1", "")
    assert pair.proposed() == dict.fromkeys(numbers, "R2-B1")


def test_seven_identical_games_are_proposed_in_order_and_settings_tell_the_middle():
    pair = two_left()
    middle = pair.create("R2-M1", "", "Bo")
    numbers = [pair.create("R2-B1-1", "", "Ann") for _ in range(7)]
    assert (list(pair.proposed()), pair.t.numbers) == (numbers, {middle: "R2-M1"})
    pair.take_proposals()
    assert pair.numbers("R2-B1") + pair.numbers("R2-B2") + pair.numbers("R2-X1") == numbers
    assert pair.winners("R2-X1") == ["Ann"]


def test_labels_come_before_r16():
    pair = two_left()
    bombardment, second_set = pair.create("R2-X1", "bombardment"), pair.create_set("R2-B2")
    first_set = pair.create_set("R2-B1", "")
    pair.take_proposals()
    assert [pair.numbers(each) for each in ("R2-B1", "R2-B2", "R2-X1")] == [first_set, second_set, [bombardment]]


def test_a_game_after_a_decided_set_could_be_its_third_or_the_bombardment():
    pair = Pair(Table.at(2, {"Ann": 4, "Bo": 4, "Cy": 4}, ["Ann"]).open())
    pair.create_set("R2-B1", winners=["Ann", "Ann"])
    pair.sync()
    pair.table.do(mg.name_target, "Ann", "Bo")
    number = pair.create("R2-X1", "", "Ann")
    assert commands(pair.sync()[0])[:2] == [f"link R2-B1-3 {number}", f"link R2-X1 {number}"]


def test_two_holders_who_name_each_other_need_labels():
    table = Table.at(2, dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 4), ["Ann", "Cy"], middle_seats=3)
    pair = Pair(table.do(mg.name_target, "Ann", "Cy").do(mg.name_target, "Cy", "Ann").open())
    numbers = [pair.create("R2-X1", "", "Ann"), pair.create("R2-X2", "", "Cy")]
    assert pair.kinds() == [("doubt", number) for number in numbers]


def test_a_label_and_players_that_name_different_matches_are_a_doubt():
    pair = Pair.playing()
    number = pair.create("R1-B2-1", "R1-B1", "Bo")
    assert commands(pair.sync()[0])[:2] == [f"link R1-B2-1 {number}", f"link R1-B1-1 {number}"]
    pair.create_set("R1-B1")
    assert pair.proposed() == {number: "R1-B2"}


def test_a_game_made_ahead_of_its_round_waits_for_it():
    pair = Pair.playing()
    early = pair.create("R1-B1-1", "R2-B1")
    assert pair.kinds() == [("stray", early)]
    pair.next_round()
    assert (pair.sync(), pair.numbers("R2-B1")[0]) == ((), early)


def test_a_superseded_label_with_the_new_players_is_the_new_match():
    pair = Pair.playing()
    old = pair.create("R1-B1-1", joined=False)
    pair.table.do(mg.replace_player, "Bo", mg.Entrant("Newt"))
    new = pair.site.finish(pair.site.create(["Ann", "Newt"], "R1-B1"), "Newt")
    assert (pair.kinds(), old in pair.t.numbers) == ([], False)  # made for the replaced player
    assert pair.t.name_of(pair.t.game(new).winner) == "Newt"


def test_so_it_is_after_a_change_of_target():
    pair = Pair(Table.at(2, dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 4), ["Ann"]).open())
    pair.table.do(mg.name_target, "Ann", "Cy").do(mg.name_target, "Ann", "Bo")
    number = pair.create("R2-X2", "R2-X1")
    assert (pair.sync(), pair.t.numbers) == ((), {number: "R2-X2"})


def test_games_set_aside_stay_aside_whether_known_or_not():
    pair = Pair.playing()
    pair.create_set("R1-B1", winners=["Ann", "Ann"])
    pair.sync()
    pair.next_round()
    known = pair.create("R2-B1-1")
    pair.sync()
    labelled, unlabelled = pair.create("R2-B1-2", winner="Bo"), pair.create("R2-B1-3", "", "Bo")
    pair.site.finish(known, "Bo")
    pair.table.do(mg.correct, "R1-B1-2", "Bo", "misread")
    assert ("doubt", unlabelled) in pair.kinds()
    assert pair.winners("R1-B1") == ["Ann", "Bo", None]
    pair.create("R1-B1-3", winner="Ann")
    pair.sync()
    pair.next_round()
    pair.take_proposals()
    assert pair.numbers("R2-B1") == [known, labelled, unlabelled]


def test_games_from_before_a_take_over_are_not_this_rounds():
    pair = Pair(Table.at(3, {"Ann": 4, "Bo": 4, "Cy": 4}))
    pair.site.finish(pair.site.create(["Ann", "Bo"], "Round 2"), "Ann")
    ended = [pair.site.finish(pair.site.create(["Ann", name]), "Ann") for name in ("Gone", "Bo")]
    running = pair.site.create(["Ann", "Bo"])
    pair.table.open()
    assert (pair.kinds(), pair.t.numbers) == ([("early", ended[0]), ("early", ended[1]), ("doubt", running)], {})


def test_nor_are_they_when_the_site_gives_no_times():
    pair = Pair(Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3}).open())
    for number in pair.create_set("R2-B1", "", ["Ann"] * 2):
        pair.site.games[number].ended = None
    assert ({kind for kind, _ in pair.kinds()}, pair.t.numbers) == ({"early"}, {})


def test_after_a_take_over_in_mid_round_its_finished_games_are_proposed():
    pair = Pair(Table.at(3, {"Ann": 4, "Bo": 4, "Cy": 4}))
    number = pair.site.finish(pair.site.create(["Ann", "Bo"], "Round 3"), "Ann")
    pair.table.open()
    assert pair.proposed() == {number: "R3-B1"}
    pair.take_proposals()
    assert (pair.sync(), pair.winners("R3-B1")[0]) == ((), "Ann")


def test_an_ignored_game_is_passed_over_for_good():
    pair = Pair.playing()
    stray = pair.site.create(["Ann", "Cy"])
    assert commands(pair.sync()[0]) == [f"ignore {stray}"]
    pair.table.do(results.ignore, stray)
    assert pair.sync() == ()


def test_a_middle_game_may_be_made_without_a_drop_out():
    pair = Pair.playing(3)
    pair.table.do(mg.withdraw, "Cy")
    pair.create("R1-M1", "", "Bo", names=["Ann", "Bo"])
    assert (pair.sync(), pair.winners("R1-M1")) == ((), ["Bo"])
