"""Everything that chance decides in a batch of runs.

Each draw has a stream of its own, named by the seed, the round and its purpose, and laid out by seat and run.
So two batches with one seed get the same draws even where their positions differ.
"""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Self

import numpy as np
from numpy.typing import NDArray

from middleground.forecast.simulation.model import LOTS, PERFORMANCE_BY_LOT, SEAT_BITS, WinModel
from middleground.forecast.simulation.seats import (
    NOBODY,
    Mask,
    Numbers,
    count,
    from_behind,
    last_seat,
    narrowest,
    nth_seats,
    ones,
    or_nobody,
    seat_numbers,
)


@dataclass(frozen=True, slots=True)
class Draws:
    model: WinModel
    seed: str
    runs: int
    seating: Numbers  # the model's player in each seat: one column for all the runs, or one for each
    moment: str = ""

    @classmethod
    def seated(cls, model: WinModel, seed: str, runs: int) -> Self:
        return cls(model, seed, runs, seat_numbers(model.players))

    def shuffled(self) -> Self:
        """These draws, with the players seated at random in each run (F2)."""
        chance = np.random.Generator(self._stream("ring"))
        return replace(self, seating=chance.permuted(np.repeat(self.seating, self.runs, axis=1), axis=0))

    def at(self, moment: str) -> Self:
        return replace(self, moment=moment)

    def only(self, runs: Numbers) -> Self:
        shared = self.seating.shape[1] == 1
        return replace(self, runs=len(runs), seating=self.seating if shared else self.seating.take(runs, axis=1))

    def beats_behind(self, fighting: Mask, games: int) -> Mask:
        """Whether each player wins the set against the one before them in the ring."""
        players = self.model.players
        if self.model.equal:
            return self._coins("sets", players)
        rivals = from_behind(self.seating, players - 1, fighting)
        return self._beats("sets", self.seating, rivals, games)

    def beats(self, purpose: str, seats: Numbers, rivals: Numbers, games: int = 1) -> Mask:
        """Whether each seat beats its rival. The answer for NOBODY means nothing."""
        if self.model.equal:
            return self._coins(purpose, len(seats))
        return self._beats(purpose, self.player_in(seats), self.player_in(rivals), games)

    def targets(self, holders: Numbers, alive: Mask) -> Numbers:
        """A target for each holder: any other player, all equally likely."""
        others = np.maximum(count(alive) - 1, 0)
        places = (self.lots("targets", len(holders)) * others.astype(np.int32)) // LOTS
        drawn = nth_seats(alive, places.astype(others.dtype))
        # The last player is never drawn, and stands in for a holder who draws their own seat.
        drawn += (last_seat(alive) - drawn) * ones(drawn == holders)
        return or_nobody(drawn, holders != NOBODY)

    def group_winners(self, entrants: Mask, groups: Numbers) -> Numbers:
        """R4: the entrants are drawn into so many groups, and each plays one game. A row for each group."""
        performance = self.performance() * ones(entrants)
        best = np.zeros((max(1, groups.max()), self.runs), performance.dtype)
        best[0] = performance.max(axis=0)
        if len(best) > 1:
            split = np.flatnonzero(groups > 1)
            best[:, split] = _best_of_each_group(self._drawn_order(performance, split), groups[split])
        return self.seat_of(best)

    def performance(self) -> Numbers:
        """A number above 0 for each seat, with the seat in its lowest bits. The highest in a game wins it."""
        seats = self.model.players
        performance: Numbers = PERFORMANCE_BY_LOT.take(self.lots("form", seats))
        performance += self.model.advantage.take(self.seating) + seat_numbers(seats)
        return performance

    def seat_of(self, performance: Numbers) -> Numbers:
        return or_nobody((performance & ((1 << SEAT_BITS) - 1)).astype(narrowest(self.model.players)), performance > 0)

    def player_in(self, seats: Numbers) -> Numbers:
        if self.seating.shape[1] == 1:
            return seats
        return np.take_along_axis(self.seating, seats, axis=0)

    def lots(self, purpose: str, rows: int) -> NDArray[np.uint16]:
        size = rows * self.runs
        return self._stream(purpose).random_raw(size // 4 + 1).view(np.uint16)[:size].reshape(rows, self.runs)

    def _coins(self, purpose: str, rows: int) -> Mask:
        size = rows * self.runs
        bits = np.unpackbits(self._stream(purpose).random_raw(size // 64 + 1).view(np.uint8), count=size)
        return bits.view(np.bool_).reshape(rows, self.runs)

    def _beats(self, purpose: str, players: Numbers, rivals: Numbers, games: int) -> Mask:
        field = self.model.players
        pairs = players.astype(narrowest(field * field + field)) * field + rivals
        return self.lots(purpose, len(pairs)) < self.model.winning_lots(games).take(pairs, mode="wrap")

    def _drawn_order(self, performance: Numbers, runs: Numbers) -> Numbers:
        """The performance of the entrants of these runs in a random order, and then zeros."""
        performance = performance.take(runs, axis=1)
        tickets = self.lots("groups", len(performance)).take(runs, axis=1)
        keys = (~tickets.astype(np.int32) * ones(performance > 0)).astype(np.int64)  # an entrant's is below 0
        keys <<= 32
        keys |= performance
        keys.sort(axis=0)
        return keys.astype(np.int32)

    def _stream(self, purpose: str) -> np.random.SFC64:
        name = f"{self.seed}|{self.moment}|{purpose}".encode(errors="backslashreplace")
        return np.random.SFC64(int.from_bytes(sha256(name).digest()))


def _best_of_each_group(drawn: Numbers, groups: Numbers) -> Numbers:
    """Each group's best performance. Dealing the players out like cards makes groups that differ by one at most."""
    best = np.zeros((groups.max(), len(groups)), drawn.dtype)
    for hands in range(groups.min(), groups.max() + 1):
        these = ones(groups == hands)
        for hand in range(hands):
            best[hand] += drawn[hand::hands].max(axis=0) * these
    return best
