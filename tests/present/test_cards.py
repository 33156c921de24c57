from itertools import groupby

import middleground as mg
from middleground.present.site.cards import creation_order
from tests.support.play import Table


def runs(values):
    return [value for value, _ in groupby(values)]


def test_no_form_is_come_back_to():
    t = Table.seated(62, middle_seats=5).open().t
    games = creation_order(t)
    forms = runs((game.settings, len(game.players), game.map) for game in games)
    drawn = runs((game.settings, len(game.players), game.map) for game in mg.needed_games(t))
    assert len(forms) == len(set(forms)) < len(drawn)
    assert sorted(game.id for game in games) == sorted(t.games)


def test_sets_stay_whole_and_bombardments_follow_the_borders():
    table = Table.at(2, {"Ann": 4, "Bo": 4, "Cy": 4}, holders=["Ann"]).open().do(mg.name_target, "Ann", "Bo")
    borders = [f"R2-B{border}-{game}" for border in (1, 2, 3) for game in (1, 2, 3)]
    assert [game.id for game in creation_order(table.t)] == [*borders, "R2-X1", "R2-M1"]


def test_numbered_and_needless_games_are_left_out():
    table = Table.seated(3).open().win("R1-B1", "Ann", "Ann").do(mg.link, "R1-B2-2", 77)
    assert [game.id for game in creation_order(table.t)][:3] == ["R1-B2-1", "R1-B2-3", "R1-B3-1"]
