"""Needs and odds for teams, whose middle splits sooner (R19)."""

from random import Random

import pytest

import middleground as mg
from middleground.engine.decisions.details import edit
from middleground.forecast.simulation.odds import odds
from middleground.forecast.simulation.size import simulate
from tests.forecast.test_needs import check_against_brute_force
from tests.forecast.test_odds import Exact, near, wins
from tests.support.play import Table, entrants


def teams_at(round, land, size, **rules):
    ring = dict(zip((each.name for each in entrants(len(land), size)), land, strict=True))
    return Table.at(round, ring, team_size=size, games_per_border=1, **rules)


def all_void(table):
    for game in list(table.open().t.games):
        table.do(mg.void, game, "nobody joined")
    return table


def with_scores(table, scores):
    """Members differ, and each team's mean is its score."""
    for player, score in zip(table.t.seats, scores, strict=True):
        for name, own in zip(table.t.accounts([player]), [score - 300, score + 300, score, score], strict=False):
            table.do(edit, name, own)
    return table.t


@pytest.mark.parametrize(("teams", "size"), [(7, 2), (5, 3), (4, 4)])
def test_needs_with_two_middles_match_brute_force(teams, size):
    for seed in range(8):
        chance = Random(seed)
        table = teams_at(8, [chance.randint(1, 4) for _ in range(teams)], size).open()
        for label, sides in chance.sample(sorted(table.matches("border").items()), teams - 3):
            table.win(label, chance.choice(sides))
        assert (len(table.matches("middle")), len(list(check_against_brute_force(table.t)))) == (2, teams)


def test_the_odds_draw_later_middles_into_groups_of_teams():
    t = with_scores(all_void(teams_at(7, [2, 2, 2, 3], 4)), [400, 3100, 800, 2500])
    exact, _ = Exact(t).chances()
    assert wins(odds(t, 200_000)) == [near(exact[each], 200_000) for each in t.seats]


def test_the_odds_of_heats_follow_the_groups_that_were_drawn():
    table = all_void(teams_at(8, [3] * 5, 3)).close().open()
    t = table.t
    exact = {player: 0.5 / len(heat.players) for heat in t.current.matches for player in heat.players}
    assert sorted(len(heat.players) for heat in t.current.matches) == [2, 3]
    assert wins(odds(t, 40_000)) == [near(exact[each]) for each in t.seats]


@pytest.mark.parametrize(("teams", "size"), [(6, 2), (7, 2), (9, 3), (10, 4)])
def test_a_simulated_round_has_the_engines_number_of_games(teams, size):
    t = Table.seated(teams, team_size=size, round_limit=1).open().t
    assert simulate(teams, t.rules, 100).games.least == len(t.games)
