from collections import Counter
from functools import cache
from itertools import permutations, product
from math import prod, sqrt
from random import Random

import pytest

import middleground as mg
from middleground.engine.model.draws import split
from middleground.engine.model.settlement import RoundResults, borders, settle
from middleground.forecast.exact.needs import needs
from middleground.forecast.simulation.odds import advice, odds
from tests.forecast.brute import endings, half_played, scored, shot_results, tied
from tests.support.play import Table, names

SCORES = [1600, 3100, 2000, 2500, 1800, 2200]
RUNS = 40_000


def near(exact, runs=RUNS):
    return pytest.approx(exact, abs=4.5 * sqrt(max(0, exact * (1 - exact)) / runs) + 1e-4)


def wins(result):
    return [each.win for each in result.players]


class Exact:
    """The true chances, by settling every way that the rest of a short tournament can go."""

    def __init__(self, t):
        self.t, self.rules = t, t.rules
        self.next_round, self.middles, self.set = map(cache, (self.next_round, self.middles, self.set))

    def strength(self, player):
        return self.t.players[player].score ** 2

    def game(self, players):
        return {each: self.strength(each) / sum(map(self.strength, players)) for each in players}

    def set(self, first, second, games):
        found = Counter()
        for results in product(self.game([first, second]).items(), repeat=games):
            winner = Counter(each for each, _ in results).most_common(1)[0][0]
            found[winner, first + second - winner] += prod(share for _, share in results)
        return found

    def middles(self, ring):
        found, orders = Counter(), list(permutations(ring))
        for order in orders:
            for results in product(
                *(self.game(group).items() for group in split(order, self.rules.middle_seats // self.rules.team_size))
            ):
                found[frozenset(each for each, _ in results)] += prod(share for _, share in results) / len(orders)
        return found

    def champion(self, settled, round):
        leaders = settled.verdict.leaders
        if not leaders:
            return self.next_round(settled.ring, settled.holders, round + 1)
        if len(leaders) == 2:
            return {winner: share for (winner, _), share in self.set(*leaders, 3).items()}
        return self.game(leaders)

    def next_round(self, ring, holders, round):
        ring, found = dict(ring), Counter()
        sets = [self.set(*pair, self.rules.games_per_border).items() for pair in borders(self.rules, ring)]
        shots = [shot_results(each, ring.keys() - {each}, self.strength).items() for each in holders]
        for won, hits, (held, share) in product(product(*sets), product(*shots), self.middles(tuple(ring)).items()):
            play = RoundResults(
                ring, [s for s, _ in won], [h[1] for h, _ in hits if h], held, (), round == self.rules.round_limit
            )
            for player, chance in self.champion(settle(self.rules, play), round).items():
                found[player] += chance * share * prod(each for _, each in won + hits)
        return found

    def chances(self):
        win, survive = Counter(), Counter()
        for ending in endings(self.t, self.strength):
            survive.update({each: ending.chance for each in self.t.seats if ending.stays(each)})
            for player, chance in self.champion(ending.settled, self.t.round).items():
                win[player] += chance * ending.chance
        return win, survive


@pytest.mark.parametrize(("final", "players", "seeds"), [(True, 5, range(80)), (False, 4, range(25))])
@pytest.mark.slow
def test_the_odds_of_a_half_played_round_are_the_exact_ones(final, players, seeds):
    for seed in seeds:
        t = scored(half_played(seed, final, players), SCORES if seed % 4 else [1700] * 6)
        win, survive = Exact(t).chances()
        for each in odds(t, RUNS, f"{seed}").players:
            assert (each.win, each.survive_round) == (near(win[each.player]), near(survive[each.player])), seed


def test_later_middles_are_drawn_into_groups():
    table = Table.at(1, dict.fromkeys("ABCDE", 1), round_limit=2, middle_seats=3, games_per_border=1, attrition=0)
    table.open()
    for game in list(table.t.games):
        table.do(mg.void, game, "nobody joined")
    t = scored(table, [400, 3100, 800, 2500, 1200])
    win, _ = Exact(t).chances()
    assert wins(odds(t, 400_000)) == [near(win[each], 400_000) for each in t.seats]


@pytest.mark.slow
def test_the_odds_agree_with_what_is_certain_at_every_moment():
    for seed in range(6):
        chance = Random(seed)
        table = Table.seated(chance.randint(3, 14), starting_territories=2, round_limit=3, games_per_border=1)
        while table.t.phase != "finished":
            by_player = {each.player: each for each in odds(table.t, 200).players}
            assert tuple(by_player) == table.t.seats
            assert sum(each.win for each in by_player.values()) == pytest.approx(1)
            assert all(each.win <= each.survive_round for each in by_player.values())
            for need in needs(table.t):
                each = by_player[need.player]
                if need.fate != "depends":
                    assert (each.survive_round, each.survive_margin) == (need.fate == "safe", 0)
                if need.title in ("clinched", "gone"):
                    assert (each.win, each.win_margin) == (need.title == "clinched", 0)
            table.stumble_on(chance, steps=3, mishaps=0.08)
        assert wins(odds(table.t)) == [each == table.t.winner for each in table.t.seats]


def test_a_tiebreak_set_goes_on_from_its_score_and_is_replayed_if_level():
    table = tied(2).open().win("R8-T1", "Ann")
    assert wins(odds(table.t, RUNS))[0] == near(0.75)
    ann = odds(scored(table.win("R8-T1", None), [2000, 1000]), RUNS).players[0]
    assert (ann.win, ann.survive_round) == (near(0.8 + 0.2 * (0.8**3 + 3 * 0.8**2 * 0.2)), 1)


def test_the_winner_of_one_heat_waits_for_the_other():
    table = tied(13).open()
    first, second = table.matches().values()
    table.win("R8-T1", first[0]).win("R8-T2", None)
    for moment in (table.t, table.close().t):
        chances = {moment.name_of(each.player): each.win for each in odds(moment, RUNS).players}
        assert chances == dict.fromkeys(first, 0) | {first[0]: near(0.5)} | dict.fromkeys(second, near(1 / 12))


def test_a_player_returned_by_a_ruling_has_a_chance():
    table = Table.at(7, {"Ann": 1, "Bo": 1, "Cy": 1}).open().do(mg.withdraw, "Cy")
    assert wins(odds(table.t, 100))[2] == 0
    assert wins(odds(table.do(mg.make_ruling, "Back from holiday", "Cy", 500, returns=True).t, 100)) == [0, 0, 1]


@pytest.mark.slow
def test_the_same_seed_gives_the_same_figures_on_any_number_of_cores():
    t = scored(Table.seated(24).play_out(rounds=1), SCORES * 4)
    holder = t.name_of(t.board.holders[0])
    assert odds(t, 60_000, "a", threads=1) == odds(t, 60_000, "a", threads=3) != odds(t, 60_000, "b")
    assert advice(t, holder, runs=500, threads=1) == advice(t, holder, runs=500, threads=3)


def test_the_margins_cover_the_truth_about_nineteen_times_in_twenty():
    t = tied(5).t
    chances = [each for seed in range(100) for each in odds(t, 2000, f"{seed}").players]
    assert 0.92 < sum(abs(each.win - 0.2) <= each.win_margin for each in chances) / len(chances) < 0.98


def test_unknown_scores_are_the_median_of_the_known():
    table = Table.seated(4)
    partly = odds(scored(table, [1600, None, 3000, 2000]), 1000)
    assert partly.players == odds(scored(table, [1600, 2000, 3000, 2000]), 1000).players
    assert (partly.weighted, partly.unscored) == (True, 1)
    assert "median" in partly.model
    assert "not been fitted" in partly.model


def test_players_are_equal_without_scores_or_without_an_exponent():
    table = Table.seated(4)
    unknown, ignored = odds(scored(table, [None] * 4), 1000), odds(scored(table, SCORES), 1000, exponent=0)
    assert unknown.players == ignored.players
    assert not unknown.weighted
    assert not ignored.weighted


def test_a_score_of_nothing_and_the_largest_exponent_are_playable():
    assert wins(odds(scored(Table.seated(3), [0, 100_000, 1]), 1000, exponent=10)) == [0, 1, 0]


def test_progress_adds_up_to_the_runs():
    done = []
    odds(Table.seated(24).t, 40_000, progress=done.append)
    assert done == [13_334, 13_333, 13_333]


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"runs": 0}, "1 to 10,000,000"),
        ({"runs": 10**30}, "1 to 10,000,000"),
        ({"exponent": -1}, "0 to 10"),
        ({"exponent": float("nan")}, "0 to 10"),
        ({"runs": 10_000_000}, "3,000,000,000, which here allows 5,000,000 runs"),
    ],
)
def test_too_much_is_refused_with_the_limit(options, limit):
    with pytest.raises(mg.BadInput, match=limit):
        odds(Table.seated(6, round_limit=0).t, **options)


def test_there_are_no_odds_before_seating():
    with pytest.raises(mg.WrongPhase):
        odds(Table().t)


@pytest.mark.slow
def test_advice_gives_the_exact_chance_with_each_target_best_first():
    table = Table.at(7, {"Ann": 4, "Bo": 5, "Cy": 2, "Di": 3}, ["Ann", "Di"], games_per_border=1).open()
    t = scored(table.win("R7-B2", "Bo").win("R7-B3", "Di"), SCORES[2:])
    options = advice(t, "ann", runs=RUNS).options
    for option in options:
        win, _ = Exact(mg.apply(t, mg.name_target(t, "Ann", t.name_of(option.target)))).chances()
        assert option.win == pytest.approx(win[t.player("Ann").id], abs=2 * option.margin)
    assert t.name_of(options[0].target) == "Bo"
    assert [each.within_noise for each in options] == [True, False, False]
    # Both targets meet the same luck, so their difference is known better than either chance.
    assert options[1].behind_margin < options[1].margin


@pytest.mark.slow
def test_targets_that_are_alike_are_within_the_noise():
    t = Table.at(6, {"Ann": 4, "Bo": 4, "Cy": 4}, ["Ann"]).t
    alike = [advice(t, "Ann", f"{seed}", runs=1000).options[1].within_noise for seed in range(100)]
    assert 88 <= sum(alike) < 100


def test_advice_is_for_a_holder_who_can_still_choose():
    table = Table.at(7, {"Ann": 4, "Bo": 5, "Cy": 2}, ["Ann"]).open()
    before = advice(table.t, "Ann", runs=500)
    with pytest.raises(mg.AgainstRules, match="doesn't hold the middle"):
        advice(table.t, "Bo")
    assert advice(table.do(mg.name_target, "Ann", "Cy").t, "Ann", runs=500) == before
    with pytest.raises(mg.Conflict, match="can't change any more"):
        advice(table.do(mg.link, "R7-X1", 123).t, "Ann")


def test_there_is_no_advice_when_everyone_else_has_dropped_out():
    table = Table.at(7, {"Ann": 4, "Bo": 5, "Cy": 2}, ["Ann"]).open().do(mg.waive_bombardment, "Ann")
    with pytest.raises(mg.AgainstRules, match="Nobody is left"):
        advice(table.do(mg.withdraw, "Bo").do(mg.withdraw, "Cy").t, "Ann")


def test_advice_on_a_huge_tournament_that_may_never_end_is_refused():
    t = Table.at(2, dict.fromkeys(names(256), 4), ["Ann"], round_limit=0, attrition=0).t
    with pytest.raises(mg.BadInput, match="limit of 500,000,000"):
        advice(t, "Ann")


@pytest.mark.slow
def test_dropping_losers_early_changes_neither_the_choice_nor_its_figure():
    land = {"Ann": 7, "Bo": 8, "Cy": 2, "Di": 3, "Ed": 7, "Flo": 1}
    t = scored(Table.at(7, land, ["Ann"]), SCORES)
    sifted = advice(t, "Ann")
    full = {each.target: each for each in advice(t, "Ann", runs=sifted.runs).options}
    assert sifted.options[0] == next(iter(full.values()))
    assert ({each.runs for each in full.values()}, len(sifted.options)) == ({sifted.runs}, 5)
    assert sifted.options[-1].runs < sifted.runs / 4
    for each in sifted.options:
        assert each.win == pytest.approx(full[each.target].win, abs=each.margin)
        assert each.behind == pytest.approx(sifted.options[0].win - each.win)
