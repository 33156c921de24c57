import pytest

import middleground as mg
from middleground.present.picture import odds_svg, territories_svg
from tests.present.picture.reading import Picture, awkward_names
from tests.support.play import Table

NAMES = {1: "Ann", 2: "Bo", 3: "Cy"}


def test_each_player_has_a_row_of_their_territories_by_round_in_order_of_place():
    table = Table.at(3, {"Di": 5, "Ann": 4, "Bo": 1, "Cy": 4}).open().finish_games("Ann", "Cy", "Di").close()
    picture = Picture(territories_svg(table.t))
    assert picture.row("Start") == ["3"]
    assert picture.row("Ann") == ["4", "5", "5 + middle"]
    assert picture.row("Di") == ["5", "2", "2"]
    assert picture.row("Bo") == ["1", "out in round 3"]
    assert sorted(["Di", "Ann", "Bo", "Cy"], key=lambda name: picture.find(name).at.imag) == ["Ann", "Cy", "Di", "Bo"]
    assert territories_svg(table.open().t) == territories_svg(table.undo().t)


def test_a_tie_break_adds_no_column():
    table = Table.at(8, {"Ann": 3, "Bo": 3}).open()
    table.win("R8-B1", "Ann", "Ann").win("R8-B2", "Bo", "Bo").win("R8-M1", None).close()
    assert Picture(territories_svg(table.t)).row("Start") == ["8"]
    table.open().win("R8-T1", "Bo", "Bo").close()
    assert Picture(territories_svg(table.t)).row("Bo") == ["3", "2", "2 · champion"]


def test_territories_can_be_charted_before_there_is_anything_to_show():
    table = Table()
    assert "No players yet" in Picture(territories_svg(table.t)).lines
    assert Picture(territories_svg(table.do(mg.sign_up, [mg.Entrant("Ann")]).t)).row("Ann") == ["4"]


def test_a_long_tournament_shows_even_steps_and_its_last_round():
    table = Table.seated(3, round_limit=0, attrition=0, starting_territories=500, games_per_border=1)
    picture = Picture(territories_svg(table.play_out(rounds=42).t, compact=True))
    assert picture.row("Start") == ["6", "12", "18", "24", "30", "36", "42"]
    assert "one round in 6 is shown" in picture.words
    assert picture.row("Ann")[-1] == str(table.land()["Ann"])


def test_odds_are_never_rounded_to_nothing_or_to_certainty():
    picture = Picture(odds_svg(NAMES, [("R1", {1: 0.25, 2: 0.5, 3: 0.25}), ("R2", {1: 0.998, 2: 0.002})]))
    assert [picture.row(name) for name in NAMES.values()] == [["25", ">99", ">99%"], ["50", "<1", "<1%"], ["25", "0%"]]


@pytest.mark.parametrize("compact", [False, True])
def test_one_forecast_is_a_bar_chart_with_the_favourite_first(compact):
    picture = Picture(odds_svg(NAMES, [("Start", {1: 0.2, 2: 0.8})], compact=compact))
    assert picture.lines == ["Chance of the title", "Start", "Bo", "80%", "Ann", "20%", "Cy", "0%"]


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.slow
def test_odds_cope_with_the_most_players_and_rounds(compact):
    names = dict(enumerate(awkward_names(256)))
    history = [(f"Round {round}", dict.fromkeys(names, 1 / 256)) for round in range(1, 1001)]
    picture = Picture(odds_svg(names, history, compact=compact))
    assert picture.faults() == []
    assert "1000" in picture.lines


@pytest.mark.parametrize("history", [[], [("R1", {1: 25})], [("R1", {1: -0.1})], [("R1", {1: float("nan")})]])
def test_odds_that_are_not_fractions_are_refused(history):
    with pytest.raises(mg.BadInput):
        odds_svg(NAMES, history)
