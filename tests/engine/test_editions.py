"""Pools of maps (R21) and polymorphic games (R22)."""

from dataclasses import replace
from hashlib import sha256

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.readers.rulesfile import read_rules
from tests.support.play import POOL, Table

POLYMORPHIC = mg.GameSettings(game_type="polymorphic", armies=3)


def maps(t, label):
    return [game.map for game in t.games.values() if game.match.label == label]


def test_anyone_can_check_the_maps_of_a_set():
    t = Table.seated(3, games_per_border=5, one_v_one_maps=POOL).open().t
    for label in ("R1-B1", "R1-B2", "R1-B3"):
        hashes = {sha256(f"test|map-{label}|1|{title}".encode()).hexdigest(): title for title in POOL}
        order = [hashes[each] for each in sorted(hashes)]
        assert maps(t, label) == [*order, order[0]]


def test_a_remade_game_keeps_its_map():
    table = Table.seated(3, one_v_one_maps=POOL).open()
    drawn = maps(table.t, "R1-B1")
    assert maps(table.do(mg.link, "R1-B1-2", 7).do(mg.remake, 7, "wrong settings").t, "R1-B1") == drawn


def test_verifying_notices_maps_that_were_not_drawn():
    *earlier, opening = Table.seated(3, one_v_one_maps=POOL).open().log
    (opened,) = opening.events
    first, *others = opened.matches
    chosen = replace(first, maps=(first.maps[0], first.maps[2], first.maps[1]))
    assert audit([*earlier, replace(opening, events=(replace(opened, matches=(chosen, *others)),))]).kind == "Opened"


def kinds(table):
    return {game.match.kind: (game.settings.game_type, game.settings.seats_each) for game in table.t.games.values()}


def test_borders_and_bombardments_are_polymorphic_and_the_middle_is_not():
    table = Table.at(2, {"Ann": 3, "Bo": 3}, ["Ann"], one_v_one=POLYMORPHIC).open()
    assert kinds(table) == {"border": ("polymorphic", 3), "bombardment": ("polymorphic", 3), "middle": ("standard", 1)}


@pytest.mark.parametrize(("tied", "expected"), [(2, ("polymorphic", 3)), (3, ("standard", 1))])
def test_only_a_tie_break_of_two_is_polymorphic(tied, expected):
    table = Table.seated(tied, round_limit=1, one_v_one=POLYMORPHIC).open()
    for game in mg.needed_games(table.t):
        table.do(mg.void, game.id, "nobody joined")
    assert kinds(table.close().open())["tiebreak"] == expected


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"team_size": 2, "one_v_one": POLYMORPHIC}, "R22"),
        ({"middle": POLYMORPHIC}, "R22"),
        ({"one_v_one": replace(POLYMORPHIC, armies=5)}, "2 to 4"),
        ({"one_v_one": mg.GameSettings(armies=3)}, "only in polymorphic"),
        ({"one_v_one": mg.GameSettings(game_type="doubles")}, "team_size"),
        ({"team_size": 4, "middle_seats": 11}, "12 or more"),
        ({"team_size": 5}, "1 to 4"),
        ({"one_v_one_maps": ("Classic", "classic")}, "twice"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(settings, why):
    with pytest.raises(mg.BadRules, match=why):
        mg.Rules(**settings)


def test_a_heat_of_teams_is_played_on_the_1v1_map():
    table = Table.seated(7, team_size=2, round_limit=1, games_per_border=1, one_v_one_map="Classic").open()
    for game in mg.needed_games(table.t):
        table.do(mg.void, game.id, "nobody joined")
    heats = table.close().open().t.current.matches
    assert [(len(each.players), each.map) for each in heats] == [(4, "Classic"), (3, "Classic")]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('[one_v_one]\nfog = false\none_v_one_maps = ["Classic"]', "to the top of the file"),
        ('game_type = "polymorphic"', r"below the line \[one_v_one\]"),
        ('[one_v_one]\ngame_type = "poly"', '"standard" or "polymorphic"'),
        ('one_v_one_map = "Classic; Luxembourg"', "this is a list"),
    ],
)
def test_a_slip_in_a_rules_file_is_named(text, why):
    with pytest.raises(mg.BadRules, match=why):
        read_rules(text.encode())
