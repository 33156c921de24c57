import middleground as mg
from middleground.present.report.rounds import report_of
from middleground.present.views.story import latest_stories, story
from tests.support.play import Table


def told(table):
    return story(table.t, report_of(table.t, table.t.rounds[-1])).sentences


def test_a_closed_round_is_told_from_its_ledger():
    table = Table.at(3, {"Ann": 5, "Bo": 2, "Cy": 2, "Di": 1, "Ed": 2}, holders=["Ann"]).open()
    table.do(mg.name_target, "Ann", "Bo").win("R3-M1", "Di").finish_games("Ann", "Bo", "Cy", "Ed").close()
    assert told(table) == [
        "Ann leads with 6 territories, 5 ahead of Cy, Di and Ed, the middle counting as one.",
        "Bo is out, after losing to Ann and taking a hit from Ann.",
        "Di took the middle, which keeps them in with no territory.",
        "Ann's bombardment of Bo destroyed a territory.",
        "Cy and Ed are on the brink, with only 1 left.",
    ]


def test_an_open_round_is_told_as_it_stands_once_something_is_decided():
    table = Table.at(3, {"Ann": 3, "Bo": 2, "Cy": 3, "Di": 3}, holders=["Cy"]).open().do(mg.name_target, "Cy", "Ann")
    assert told(table) == []
    assert told(table.win("R3-B1", "Ann", "Ann").win("R3-X1", "Ann")) == [
        "If the round closed now, Ann would lead with 3 territories, 1 ahead of Cy and Di.",
        "Cy's bombardment of Ann missed.",
        "Bo is on the brink, and would be out if the round closed now.",
    ]


def test_a_leader_who_drops_out_between_rounds_does_not_lead():
    table = Table.seated(4).open().finish_games("Ann", "Bo", "Cy").close().do(mg.withdraw, "Ann")
    closed, since = latest_stories(table.t)
    assert closed.sentences == ["Ann took the middle."]
    assert since.sentences == ["Bo and Cy share the lead on 3 territories.", "Ann dropped out after round 1."]


def test_the_lead_counts_the_middle_as_the_standings_do():
    table = Table.seated(3).open().win("R1-M1", "Bo").finish_games().close()
    assert (
        told(table)[0]
        == "Bo leads with 3 territories and the middle, 1 ahead of Ann and Cy, the middle counting as one."
    )
