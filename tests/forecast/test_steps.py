"""The simulator is a second statement of the rules: given the engine's results, it must give the engine's rounds."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import middleground as mg
from middleground.engine.model.progress import score
from middleground.forecast.simulation.playout import RoundsAhead, play_out
from middleground.forecast.simulation.size import games_in, most_games_for_one
from tests.support.play import Table, any_edition, entrants, seeded


def seats_in(column):
    return np.flatnonzero(column).tolist()


@dataclass(frozen=True)
class Replay:
    """Stands in for draws. It answers from finished tournaments, one a column, and checks what it is asked."""

    tournaments: list
    moment: str = ""

    @property
    def runs(self):
        return len(self.tournaments)

    def at(self, moment):
        return replace(self, moment=moment)

    def only(self, runs):
        return replace(self, tournaments=[self.tournaments[run] for run in runs])

    def results(self, *kinds):
        """For each run, the seats and the winning seat of each match at this moment."""
        for run, t in enumerate(self.tournaments):
            matches = [m for each in t.rounds for m in each.matches if m.kind in kinds and moment_of(m) == self.moment]
            seat = t.seats.index
            yield run, [([seat(each) for each in m.players], seat(score(t, m).winner)) for m in matches]

    def beats_behind(self, fighting, games):
        won = np.zeros_like(fighting)
        for run, sets in self.results("border"):
            assert games == self.tournaments[run].rules.games_per_border
            assert sorted(ahead for (_, ahead), _ in sets) == seats_in(fighting[:, run])
            for (_, ahead), winner in sets:
                won[ahead, run] = winner == ahead
        return won

    def targets(self, holders, alive):
        targets = np.full_like(holders, -1)
        for run, shots in self.results("bombardment"):
            aimed = dict(seats for seats, _ in shots)
            assert sorted(aimed) == sorted(holder for holder in holders[:, run] if holder >= 0)
            targets[:, run] = [aimed.get(holder, -1) for holder in holders[:, run]]
        return targets

    def beats(self, purpose, seats, rivals, games=1):
        won = np.ones(seats.shape, bool)
        for run, matches in self.results("bombardment", "tiebreak"):
            for (first, second), winner in matches:
                row = seats[:, run].tolist().index(first)
                assert (rivals[row, run], games) == (second, 3 if self.moment == "tie-break" else 1)
                won[row, run] = winner == first
        return won

    def group_winners(self, entrants, groups):
        winners = np.full((max(groups), self.runs), -1, np.int16)
        for run, games in self.results("middle", "tiebreak"):
            assert len(games) == groups[run]
            assert sorted(seat for seats, _ in games for seat in seats) == seats_in(entrants[:, run])
            winners[: len(games), run] = [winner for _, winner in games]
        return winners


def moment_of(match):
    if not match.stage:
        return f"round {match.round}"
    return f"heat {match.stage}" if match.is_group else "tie-break"


def require_the_same_rounds(players, rules, runs):
    field = entrants(players, rules.team_size, 1700, True)
    tournaments = [Table(rules).do(mg.sign_up, field).do(mg.start, f"{run}").play_out(run).t for run in range(runs)]
    seen = [0] * runs

    def watch(played):
        games, at_once = games_in(rules, played), most_games_for_one(rules, played)
        for column, run in enumerate(np.arange(runs)[played.runs]):
            if not played.before.alive[:, column].any():
                assert games[column] == 0
                continue
            t = tournaments[run]
            round = t.rounds[seen[run]]
            seen[run] += 1
            board, seat = round.closing.after, t.seats.index
            assert played.number == round.number
            assert seats_in(played.after.alive[:, column]) == list(map(seat, board.ring))
            assert played.after.land[:, column].tolist() == [board.ring.get(each, 0) for each in t.seats]
            assert seats_in(played.leaders[:, column]) == list(map(seat, board.verdict.leaders))
            assert games[column] == len(t.games_of(round))
            assert at_once[column] == max(Counter(p for game in t.games_of(round) for p in game.players).values())

    rounds_ahead, land = RoundsAhead.from_round(rules, 1), rules.starting_territories
    ending = play_out(
        rounds_ahead, rounds_ahead.rings([land] * players, [True] * players, runs, land), Replay(tournaments), watch
    )
    assert seen == [t.round for t in tournaments]
    assert ending.champions.tolist() == [t.seats.index(t.winner) for t in tournaments]
    assert ending.tied.sum() == sum(t.rounds[-1].stage > 0 for t in tournaments)


@seeded(30)
@given(st.integers(2, 14), any_edition)
def test_the_simulator_plays_the_engines_rounds_under_any_rules(players, rules):
    require_the_same_rounds(players, rules, runs=3)


@pytest.mark.parametrize(("teams", "size"), [(7, 2), (13, 3), (13, 4)])
def test_and_with_teams_whose_middle_and_heats_split_sooner(teams, size):
    require_the_same_rounds(teams, mg.Rules(games_per_border=1, team_size=size), runs=2)
    all_out = mg.Rules(games_per_border=1, team_size=size, round_limit=1, attrition=9)  # the middles' winners tie
    require_the_same_rounds(teams, all_out, runs=2)


@pytest.mark.parametrize(
    ("spares", "landless", "limit"), list(product([False, True], ["stays", "middle-only"], [0, 8]))
)
def test_and_to_the_last_survivor(spares, landless, limit):
    rules = mg.Rules(games_per_border=1, round_limit=limit, middle_spares_attrition=spares, landless_holder=landless)
    require_the_same_rounds(7, rules, runs=6)


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (24, mg.Rules()),
        (60, mg.Rules(games_per_border=1, round_limit=1, attrition=9, middle_seats=3)),  # twenty tie, and play heats
        (127, mg.Rules(games_per_border=1, round_limit=2, starting_territories=1)),
        (256, mg.Rules(games_per_border=1, round_limit=2, starting_territories=2)),
        (3, mg.Rules(starting_territories=126, attrition=0)),
        (3, mg.Rules(starting_territories=1000, attrition=300)),
    ],
)
def test_and_with_numbers_too_large_for_a_byte(players, rules):
    require_the_same_rounds(players, rules, runs=1)
