"""Taking a real tournament up where it stands, in the middle of a round or of a tie-break."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.forecast.outlook import OpenSet, open_set, outlook, still_in_heat
from middleground.forecast.simulation.draws import Draws
from middleground.forecast.simulation.model import LOTS, WinModel
from middleground.forecast.simulation.playout import Ending, PlayedRound, RoundsAhead, play_out
from middleground.forecast.simulation.seats import Mask, Numbers, narrowest, ones, times_named
from middleground.forecast.simulation.steps import Results, bombard, break_ties


@dataclass(frozen=True, slots=True)
class Sample:
    ending: Ending
    through: Mask  # who came through the round, or the stage of the tie-break


class _StartingPoint:
    """Where a simulation starts. Only those who can still win get a seat in it: a drop-out wins no more games."""

    def __init__(self, players: Sequence[PlayerId], scores: Mapping[PlayerId, float], exponent: float) -> None:
        self.players = players
        self.seat = {player: seat for seat, player in enumerate(players)}
        self.model = WinModel([scores[player] for player in players], exponent)

    def _rows(self, players: Iterable[PlayerId], runs: int) -> Numbers:
        seats = np.array([self.seat[player] for player in players], narrowest(len(self.players)))
        return np.repeat(seats[:, None], runs, axis=1)

    def _winners(self, games: Iterable[Iterable[PlayerId]], draws: Draws) -> Numbers:
        performance = draws.performance()
        best = [performance[[self.seat[player] for player in game]].max(axis=0, initial=0) for game in games]
        return draws.seat_of(np.array(best, performance.dtype).reshape(-1, draws.runs))

    def _set_sampler(self, sets: Sequence[OpenSet]) -> Callable[[Draws], Numbers]:
        """What each half-played set brings its first player, as a function of the random draws."""

        def lots_giving(swing: int) -> Numbers:
            chances = [self.model.chance_of(swing, each, self.seat) for each in sets]
            return np.array([round(LOTS * chance) for chance in chances], np.int32)[:, None]

        won, lost = lots_giving(1), lots_giving(-1)
        level = np.array([0 in each.swings(each.first) for each in sets], bool)[:, None]
        not_lost = np.where(level, LOTS - lost, won)  # so that rounding can't make a level set of one that has none

        def swings(draws: Draws) -> Numbers:
            lots = draws.lots("sets", len(sets))
            return ones(lots < won) - ones(lots >= not_lost)

        return swings


class FromRound(_StartingPoint):
    def __init__(self, t: Tournament, scores: Mapping[PlayerId, float], exponent: float) -> None:
        self.outlook = ahead = outlook(t)
        self.returning = t.board.returning
        super().__init__([each for each in t.seats if each in ahead.land or each in self.returning], scores, exponent)
        self.rounds_ahead = RoundsAhead.from_round(t.rules, t.round, ahead.final)
        self.rounds = len(self.rounds_ahead.numbers)
        self.most_land = max(map(abs, (*ahead.land.values(), *self.returning.values())))
        self._swings = self._set_sampler(ahead.sets)

    def sample(self, draws: Draws, also_hit: PlayerId | None = None) -> Sample:
        ahead, runs = self.outlook, draws.runs
        land = [ahead.land.get(player, 0) for player in self.players]
        if also_hit is not None:
            land[self.seat[also_hit]] -= 1
        rings = self.rounds_ahead.rings(land, [player in ahead.land for player in self.players], runs, self.most_land)
        returning = np.array([self.returning.get(player, 0) for player in self.players], rings.land.dtype)[:, None]
        through = []

        def watch(played: PlayedRound) -> None:
            if played.number == self.rounds_ahead.first:
                through.append(played.after.alive | played.leaders)

        ending = play_out(self.rounds_ahead, rings, draws, watch, self._finish_games(rings.alive, draws), returning)
        return Sample(ending, through[0])

    def _finish_games(self, alive: Mask, draws: Draws) -> Results:
        ahead, runs = self.outlook, draws.runs
        swing, swings = np.zeros(alive.shape, np.int8), self._swings(draws)
        swing[[self.seat[each.first] for each in ahead.sets]] += swings
        swing[[self.seat[each.second] for each in ahead.sets]] -= swings

        named = self._rows((target for _, target in ahead.aimed), runs)
        named_hit = draws.beats("named", self._rows((holder for holder, _ in ahead.aimed), runs), named)
        drawn, drawn_hit = bombard(self._rows(ahead.silent, runs), alive, draws)

        middles = [[player for player in group if player in ahead.land] for group in ahead.middles]
        winners = self._winners([*middles, *([winner] for winner in sorted(ahead.middle_winners))], draws)
        return Results(swing, np.vstack([named, drawn]), np.vstack([named_hit, drawn_hit]), winners)


class FromTiebreak(_StartingPoint):
    rounds = 1

    def __init__(self, t: Tournament, scores: Mapping[PlayerId, float], exponent: float) -> None:
        super().__init__(t.board.contenders, scores, exponent)
        matches, self._heat_size = t.rounds[-1].matches, t.rules.heat_size
        waiting = [[player] for player in self.players if not any(player in match.players for match in matches)]
        self._heats = [still_in_heat(t, match) for match in matches if match.is_group] + waiting
        self._swings = self._set_sampler([open_set(t, match) for match in matches if not match.is_group])

    def sample(self, draws: Draws) -> Sample:
        if self._heats:
            through = times_named(self._winners(self._heats, draws), len(self.players)) > 0
        else:
            swing = self._swings(draws)
            through = np.vstack([swing >= 0, swing <= 0])  # R7: a level set is played again
        return Sample(Ending(break_ties(through, draws, self._heat_size), np.ones(draws.runs, np.bool_), 0), through)
