"""Each player's line in the round's post."""

import re

import middleground as mg
from middleground.forecast.exact.needs import needs
from middleground.present.forum.posts import Extras, write_post
from tests.support.play import Table


def post(table):
    return write_post(table.t, "pairings", Extras())[0]


def lines(table):
    return dict(re.findall(r"(?m)^\[b\]\[player\](.*?)\[/player\]\[/b\]: (.*)", post(table)))


def bombarding():
    table = Table.at(2, {"Zoe": 2, "Éowyn": 4, "Flo": 4, "Ann": 6}, ["Ann", "Flo"], middle_seats=3)
    return table.do(mg.name_target, "Ann", "Zoe").open()


def test_the_lines_are_in_the_order_of_the_names():
    assert list(lines(bombarding())) == ["Ann", "Éowyn", "Flo", "Zoe"]


def test_a_line_has_the_neighbours_the_middle_game_the_bombardment_and_the_need():
    table = bombarding()
    middle = next(each for each in table.t.current.matches_of("middle") if 1 in each.players)
    games, _, needed = lines(table)["Zoe"].partition(". ")
    assert games == f"borders with Éowyn and Ann; middle {middle.label} on {middle.map}; bombarded by Ann"
    assert needed.lower() == f"{needs(table.t)[0].text}.".lower()


def test_a_holder_is_bombarding_or_has_a_target_to_name():
    found = lines(bombarding())
    assert "; bombarding Zoe." in found["Ann"]
    assert "; a target to name." in found["Flo"]


def test_a_drop_out_has_no_line_and_is_marked_in_the_neighbours():
    found = lines(Table.seated(4).open().do(mg.withdraw, "Bo"))
    assert list(found) == ["Ann", "Cy", "Di"]
    assert "Bo (dropped out)" in found["Ann"]


def test_the_last_two_share_both_borders():
    assert lines(Table.seated(2).open())["Ann"].startswith("both borders with Bo;")


def test_a_tie_break_has_lines_only_for_those_who_are_tied():
    table = Table.at(8, {"Ann": 5, "Bo": 5, "Cy": 2}, games_per_border=1).open()
    for game in list(table.t.games):
        table.do(mg.void, game, "nobody joined")
    found = lines(table.close().open())
    assert list(found) == ["Ann", "Bo"]
    assert found["Ann"].startswith("a set against Bo.")


def test_round_1_has_a_sentence_in_place_of_a_table_of_equal_rows():
    text = post(Table.seated(16).open())
    assert "Each of the 16 players has 4 territories." in text
    assert "[code]" not in text
