from collections import Counter

import pytest

import middleground as mg
from middleground.forecast.simulation.margins import spread
from middleground.forecast.simulation.size import simulate


@pytest.mark.parametrize(
    ("players", "rounds", "games", "tiebreaks"),
    [(6, 6.27, 87.2, 0.033), (12, 7.63, 169.1, 0.104), (16, 7.86, 225.1, 0.128), (24, 7.99, 331.5, 0.153)],
)
def test_the_default_rules_match_an_independent_simulation(players, rounds, games, tiebreaks):
    forecast = simulate(players, mg.Rules(), 40_000)  # the other had 20,000 runs
    assert forecast.mean_rounds == pytest.approx(rounds, abs=0.005 + 3 * forecast.rounds.margin)
    assert forecast.mean_games == pytest.approx(games, abs=0.05 + 3 * forecast.games.margin)
    assert forecast.tiebreak_rate == pytest.approx(tiebreaks, abs=0.0005 + 3 * forecast.tiebreak_margin)
    assert forecast.cut_short == 0


def test_one_round_of_two_players_is_known_exactly():
    forecast = simulate(2, mg.Rules(round_limit=1), 40_000, scores=(1000, 2000))
    assert (forecast.games.least, forecast.games.most, forecast.games_at_once.most) == (7, 7, 7)
    assert forecast.tiebreak_rate == 0
    one_set = 0.8**3 + 3 * 0.8**2 * 0.2
    exact = one_set**2 + 2 * one_set * (1 - one_set) * 0.8  # both sets, or one and the middle
    assert forecast.best_player_wins == pytest.approx(exact, abs=2 * forecast.best_player_margin)


def test_with_no_exponent_the_best_player_is_like_any_other():
    forecast = simulate(5, mg.Rules(), 40_000, exponent=0)
    assert forecast.best_player_wins == pytest.approx(0.2, abs=2 * forecast.best_player_margin)


def test_players_alive_and_the_spreads_describe_the_same_runs():
    forecast = simulate(6, mg.PRESETS["last-standing"], 5000)
    rounds = forecast.rounds
    assert rounds.least < rounds.low < rounds.median < rounds.high < rounds.most
    assert [each.round for each in forecast.by_round] == list(range(1, rounds.most + 1))
    assert sum(each.played for each in forecast.by_round) == pytest.approx(rounds.mean)
    # A round has a border for each player and one middle game, and all but the first have a bombardment.
    games = sum(each.played * (each.alive + 2) for each in forecast.by_round) - 1
    assert games == pytest.approx(forecast.mean_games)


def test_rules_that_may_never_end_are_cut_short_and_say_so():
    forecast = simulate(4, mg.Rules(round_limit=0, attrition=0, starting_territories=1000), 200)
    assert (forecast.rounds.least, forecast.rounds.most, forecast.cut_short) == (100, 100, 1)


@pytest.mark.slow
def test_the_same_seed_gives_the_same_forecast_on_any_number_of_cores():
    one, three, other = (
        simulate(30, mg.PRESETS["last-standing"], 30_000, seed, threads=threads)
        for seed, threads in [("a", 1), ("a", 3), ("b", 3)]
    )
    assert one == three != other


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"players": 1}, "2 to 256"),
        ({"players": 257}, "2 to 256"),
        ({"players": 8, "runs": 10**9}, "1 to 10,000,000"),
        ({"players": 256, "runs": 10**7}, "3,000,000,000"),
        ({"players": 8, "exponent": 11}, "0 to 10"),
        ({"players": 8, "scores": (2000, 1000)}, "1 to 100,000"),
    ],
)
def test_too_much_is_refused_with_the_limit(options, limit):
    with pytest.raises(mg.BadInput, match=limit):
        simulate(rules=mg.Rules(), **options)


def test_a_spread_runs_from_the_5th_to_the_95th_of_a_hundred():
    found = spread(Counter(range(1, 101)))
    assert (found.least, found.low, found.median, found.high, found.most) == (1, 5, 50, 95, 100)
