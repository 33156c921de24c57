"""The public pages tell a round as its report does."""

import re

from django.utils.html import strip_tags

import middleground as mg
from tests.support.play import Table
from tests.support.stored import stored


def words(visitor, address=""):
    return re.sub(r"\s+", " ", strip_tags(visitor().get(f"/t/winter-ring/{address}").text))


def test_a_ruling_and_a_drop_out_between_rounds_leave_the_closed_round_as_it_was(visitor):
    table = Table.at(2, {"Ann": 6, "Bo": 7, "Cy": 3, "Di": 4}).open().win("R2-M1", "Di").finish_games("Ann", "Bo")
    stored(table.close().do(mg.make_ruling, "late", "Ann", -3).do(mg.withdraw, "Bo"))
    then, now = words(visitor, "round/2/"), words(visitor)
    assert "Ann leads with 7 territories, 1 ahead of Bo." in then
    assert "1 Ann 7 2 Bo 6" in then
    assert "dropped out" not in then
    assert "Since round 2 closed Ann leads with 4 territories" in now
    assert "leads with 7" not in now
    assert "Round 2: ends with 6 territories" in words(visitor, "players/2/")


def test_the_standings_show_the_live_count_that_the_story_uses(visitor):
    stored(Table.seated(4).open().win("R1-B1", "Ann", "Ann").win("R1-M1", "Ann"))
    now = words(visitor)
    assert "Ann would lead with 4 territories and the middle, 2 ahead of Cy and Di" in now
    assert "Territories Live 1 Ann 4 4+1 1 Bo 4 2 1 Cy 4 3" in now
