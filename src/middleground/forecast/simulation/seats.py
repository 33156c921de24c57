"""Arithmetic on a batch of rings. An array has a row for each seat and a column for each run.

Everything is a whole-array operation on the narrowest integers that will do. Multiplying by a mask stands in for
`np.where`, and `_running` for `np.cumsum`, which are fifty times slower on such arrays.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]

NOBODY = -1  # in an array of seat numbers
_WIDE = 2048  # with fewer runs than this, a call for each seat costs more than the arithmetic that it saves


def narrowest(limit: int) -> np.dtype[Any]:
    """The smallest integer type that holds `limit` and its negative."""
    return np.min_scalar_type(-limit - 1)


def seat_numbers(seats: int) -> Numbers:
    return np.arange(seats, dtype=narrowest(seats))[:, None]


def ones(mask: Mask) -> Numbers:
    return mask.view(np.int8)


def count(mask: Mask) -> Numbers:
    """How many seats in each run."""
    total: Numbers = ones(mask).sum(axis=0, dtype=narrowest(len(mask)))
    return total


def or_nobody(seats: Numbers, keep: Mask) -> Numbers:
    return (seats + 1) * ones(keep) - 1


def times_named(named: Numbers, seats: int) -> Numbers:
    """From rows of seat numbers to how often each seat is among them."""
    numbers = seat_numbers(seats)
    times = np.zeros((seats, named.shape[1]), narrowest(len(named)))
    for row in named:
        times += ones(numbers == row)
    return times


def last_seat(present: Mask) -> Numbers:
    last: Numbers = (seat_numbers(len(present)) * ones(present)).max(axis=0)
    return last


def first_seat(present: Mask) -> Numbers:
    return len(present) - 1 - last_seat(present[::-1])


def nth_seats(present: Mask, places: Numbers) -> Numbers:
    """For each row of `places`, the seat of the player who is so far along the ring, counting from 0."""
    so_far = _running(np.add, present.astype(narrowest(len(present))))
    return np.array([count(so_far <= place) for place in places], so_far.dtype).reshape(places.shape)


def from_behind(values: Numbers, limit: int, present: Mask) -> Numbers:
    """F9: the value, 0 to `limit`, of the nearest player before each seat, the last seat joining the first."""
    seats, bits = len(present), limit.bit_length()
    value_bits = (1 << bits) - 1
    # With the seat number above the value, the greatest so far belongs to the nearest player.
    tags = np.arange(1, seats + 1, dtype=narrowest((seats + 1) << bits))[:, None] << bits
    tagged = np.empty((seats + 1, present.shape[1]), tags.dtype)
    np.multiply(tags | values, ones(present), out=tagged[1:])
    tagged[0] = tagged[1:].max(axis=0) & value_bits
    return _running(np.maximum, tagged[:-1]) & value_bits


def from_ahead(values: Numbers, limit: int, present: Mask) -> Numbers:
    return from_behind(values[::-1], limit, present[::-1])[::-1]


def _running(combine: np.ufunc, rows: Numbers) -> Numbers:
    """Each row combined with all those before it, in place."""
    if rows.shape[1] >= _WIDE:
        for row in range(1, len(rows)):
            combine(rows[row - 1], rows[row], out=rows[row])
    else:
        for step in (1 << power for power in range((len(rows) - 1).bit_length())):
            rows[step:] = combine(rows[:-step], rows[step:])
    return rows
