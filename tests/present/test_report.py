"""A round's report, and the cases in which outputs could tell it differently. See also `test_outputs_agree.py`."""

import pytest

import middleground as mg
from middleground.present.picture.scene_building import scene_of
from middleground.present.report import matches as m
from middleground.present.report.rounds import report_of, reports
from middleground.present.views.explain import explain
from tests.support.play import Table
from tests.support.read_back import post


def test_a_void_bombardment_is_void_everywhere():
    t = Table.at(2, {"Ann": 3, "Bo": 3, "Cy": 3}, ["Cy"]).do(mg.name_target, "Cy", "Ann").open().win("R2-X1", None).t
    assert scene_of(t, None).bombardments[0].outcome == "void"
    assert "R2-X1: Cy bombards Ann: void" in post(t, "update")
    assert "Cy's bombardment of Ann was void." in post(t, "update")


def test_a_drop_out_between_rounds_belongs_to_the_next_round():
    table = Table.seated(4).open().finish_games("Ann").close().do(mg.withdraw, "Ann").open()
    first, second = reports(table.t)
    assert (first.before, first.during) == ([], [])
    assert [(table.t.name_of(each.player), each.vanished) for each in second.before] == [("Ann", 5)]
    assert [each.title for each in explain(table.t, table.t.player("Ann").id)] == [
        "Start",
        "Round 1: ends with 5 territories",
        "After round 1",
    ]


def test_a_middle_that_is_won_is_not_drawn_like_one_with_no_result():
    table = Table.seated(4).open()
    assert scene_of(table.t, None).islands[0].player is None
    assert scene_of(table.win("R1-M1", "Bo").t, None).islands[0].text == "Bo"


def test_a_result_after_drop_outs_have_closed_the_round_counts_for_nothing():
    table = Table.seated(3).open().do(mg.withdraw, "Bo").do(mg.withdraw, "Cy").close().win("R1-M1", "Ann")
    assert reports(table.t)[0].matches_of("middle")[0].outcome == m.Unneeded()


@pytest.mark.parametrize(
    ("state", "outcome"),
    [
        ("uncreated", m.NotCreated()),
        ("ticked", m.Awaited()),
        ("waiting", m.NotBegun()),
        ("playing", m.BeingPlayed(None)),
    ],
)
def test_a_match_with_no_result_is_as_the_site_last_showed_it(state, outcome):
    t = Table.seated(4).open().t
    assert report_of(t, t.current, {"R1-M1": state}).matches_of("middle")[0].outcome == outcome
