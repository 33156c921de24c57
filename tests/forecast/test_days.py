import re
from math import exp, log
from random import Random
from statistics import NormalDist, mean

import pytest

import middleground as mg
from middleground.engine.model.rules import GameSettings
from middleground.forecast.simulation.figures import DAYS_MODEL, GAME_DAYS_SPREAD, USUAL_GAME_DAYS
from middleground.forecast.simulation.size import simulate
from middleground.present.rules.rulebook import PRESET_WORDS
from middleground.present.views import size


def game(chance, most):
    return min(int(chance.lognormvariate(log(10), 0.5)) + 1, most)


def set_of_three(chance):
    _, second, third = sorted(game(chance, 40) for _ in range(3))
    return chance.choice([second, third])


def test_one_round_matches_games_drawn_one_by_one():
    chance, found = Random(1), simulate(6, mg.Rules(round_limit=1), 20_000)
    rounds = [2 + max(game(chance, 20), *(set_of_three(chance) for _ in range(6))) for _ in range(3000)]
    tie_breaks = [2 + set_of_three(chance) for _ in range(3000)]
    assert found.days.mean == pytest.approx(mean(rounds) + found.tiebreak_rate * mean(tie_breaks), abs=0.5)


def test_no_game_outlasts_its_round_limit():
    quick = GameSettings(play_order="freestyle", round_limit=3)
    assert simulate(2, mg.Rules(round_limit=1, one_v_one=quick, middle=quick), 2000).days.most == 2 + 3


def test_the_statement_gives_the_models_own_range():
    length = NormalDist(log(USUAL_GAME_DAYS), GAME_DAYS_SPREAD)
    assert f"from {exp(length.inv_cdf(0.05)):.0f} to {exp(length.inv_cdf(0.95)):.0f}" in DAYS_MODEL


@pytest.mark.parametrize(("round_limit", "words"), [(8, []), (12, ["may well"]), (20, ["would probably"])])
def test_a_design_that_risks_the_directors_year_is_warned_of(round_limit, words):
    found = simulate(16, mg.Rules(round_limit=round_limit, starting_territories=30), 500)
    assert re.findall("may well|would probably", " ".join(size.warnings(found))) == words


@pytest.mark.parametrize("name", mg.PRESETS)
def test_a_preset_says_how_many_games_the_simulator_finds(name):
    games, field = re.search(r"About (\d+) games for (\d+)", PRESET_WORDS[name]).groups()
    assert int(games) == pytest.approx(simulate(int(field), mg.PRESETS[name], 2000).mean_games, abs=4)


def test_simulate_gives_the_days_as_a_spread(cli):
    days = cli("simulate", "--players", 16, "--runs", 500, "--json").json["days"]
    assert 100 < days["low"] < days["median"] < days["high"] < 365


def test_simulate_says_that_its_days_are_a_guess(cli):
    assert DAYS_MODEL in cli("simulate", "--players", 4, "--runs", 50).out
