"""Everything that chance decides in a batch of runs.

Each draw has a stream of its own, named by the seed, the round and its purpose, and laid out by seat and run.
So two batches with one seed get the same draws even where their positions differ.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, NamedTuple, Self, TypeVar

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

Drawn = TypeVar("Drawn")


class _Deal(NamedTuple):
    """Each run's seats in a random order, to be dealt into groups."""

    cells: Numbers  # places in a flattened array of seats by runs
    performance: Numbers  # of the seat in each of those places


@dataclass(frozen=True, slots=True)
class Draws:
    model: WinModel
    seed: str
    runs: int
    seating: Numbers  # the model's player in each seat: one column for all the runs, or one for each
    advantage: Numbers  # of the player in each seat, likewise
    moment: str = ""  # the round or the stage of the tie-break, as part of each stream's name
    kept: dict[tuple[str, str, int], Any] | None = None  # what has been drawn, if the batch is to be played again

    @classmethod
    def seated(cls, model: WinModel, seed: str, runs: int) -> Self:
        return cls(model, seed, runs, seat_numbers(model.players), model.advantage[:, None])

    def keeping(self) -> Self:
        """These draws, each made only once however often the batch is played."""
        return replace(self, kept={})

    def shuffled(self) -> Self:
        """These draws, with the players seated at random in each run (F2)."""
        seating = self._random_order("ring").astype(self.seating.dtype)
        return replace(self, seating=seating, advantage=self.model.advantage.take(seating))

    def at(self, moment: str) -> Self:
        return replace(self, moment=moment)

    def only(self, runs: Numbers) -> Self:
        """These draws, for only those of the runs."""
        fewer = replace(self, runs=len(runs), kept=None)
        if self.seating.shape[1] == 1:
            return fewer
        return replace(fewer, seating=self.seating.take(runs, axis=1), advantage=self.advantage.take(runs, axis=1))

    def generator(self, purpose: str) -> np.random.Generator:
        """A stream of its own, for what is not laid out by seat."""
        return np.random.Generator(self._stream(purpose))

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
        most = max(1, groups.max())
        if self.model.equal or most == 1:  # among equals, any players are as likely as any others to be the winners
            return self.seat_of(_best_few(self.performance() * ones(entrants), most, groups))
        order, performance = self._once("groups", self.model.players, self._dealing_order)
        return self.seat_of(_best_of_each_group(performance, entrants.take(order, mode="wrap"), most, groups))

    def performance(self) -> Numbers:
        """A number above 0 for each seat, with the seat in its lowest bits. The highest in a game wins it."""
        seats = self.model.players

        def draw() -> Numbers:
            lots = self._fresh_lots("form", seats)
            performance: Numbers
            if self.model.equal:
                performance = np.left_shift(lots, SEAT_BITS, dtype=np.int32)
                performance += 1 << SEAT_BITS
            else:
                performance = PERFORMANCE_BY_LOT.take(lots, mode="wrap")
                performance += self.advantage
            performance += seat_numbers(seats).astype(np.int32)
            return performance

        return self._once("form", seats, draw)

    def seat_of(self, performance: Numbers) -> Numbers:
        """The seat whose performance this is, or NOBODY for a performance of 0."""
        return or_nobody((performance & ((1 << SEAT_BITS) - 1)).astype(narrowest(self.model.players)), performance > 0)

    def player_in(self, seats: Numbers) -> Numbers:
        if self.seating.shape[1] == 1:
            return seats
        return self.seating.take(self._cells(seats), mode="wrap")

    def lots(self, purpose: str, rows: int) -> NDArray[np.uint16]:
        return self._once(purpose, rows, lambda: self._fresh_lots(purpose, rows))

    def _once(self, purpose: str, rows: int, draw: Callable[[], Drawn]) -> Drawn:
        if self.kept is None:
            return draw()
        key = (self.moment, purpose, rows)
        if key not in self.kept:
            self.kept[key] = draw()
        drawn: Drawn = self.kept[key]
        return drawn

    def _fresh_lots(self, purpose: str, rows: int) -> NDArray[np.uint16]:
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

    def _dealing_order(self) -> _Deal:
        order = self._cells(self._random_order("groups"))
        return _Deal(order, self.performance().take(order, mode="wrap"))

    def _random_order(self, purpose: str) -> Numbers:
        seats = self.model.players
        keys: Numbers = np.left_shift(~self._fresh_lots(purpose, seats), SEAT_BITS, dtype=np.int32)
        keys |= seat_numbers(seats).astype(np.int32)
        keys.sort(axis=0)
        keys &= (1 << SEAT_BITS) - 1
        return keys

    def _cells(self, seats: Numbers) -> Numbers:
        """From rows of seat numbers to their places in a flattened array of seats by runs."""
        cells: Numbers = np.multiply(seats, self.runs, dtype=np.intp)
        cells += np.arange(self.runs)
        return cells

    def _stream(self, purpose: str) -> np.random.SFC64:
        name = f"{self.seed}|{self.moment}|{purpose}".encode(errors="backslashreplace")
        return np.random.SFC64(int.from_bytes(sha256(name).digest()))


def _best_few(performance: Numbers, most: int, wanted: Numbers) -> Numbers:
    """So many of each run's highest performances, and then zeros. It overwrites `performance`."""
    best = [performance.max(axis=0)]
    for place in range(1, most):
        performance *= ones(performance != best[-1])
        best.append(performance.max(axis=0) * ones(wanted > place))
    return np.array(best)


def _best_of_each_group(performance: Numbers, entrants: Mask, most: int, groups: Numbers) -> Numbers:
    """Each group's best performance. Dealing the entrants out like cards makes groups that differ by one at most."""
    dealt, next_group = np.empty(entrants.shape, groups.dtype), np.zeros_like(groups)
    for row, entered in enumerate(ones(entrants)):
        dealt[row] = next_group
        next_group += entered
        next_group *= ones(next_group < groups)
    dealt = or_nobody(dealt, entrants)
    return np.array([(performance * ones(dealt == group)).max(axis=0) for group in range(most)])
