"""Every draw orders things by a hash that anyone can check, so none can be re-rolled."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from math import ceil
from operator import attrgetter
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Ticket(Generic[T]):
    thing: T  # a player or a map
    text: str  # exactly what was hashed
    hash: str


@dataclass(frozen=True, slots=True)
class Draw(Generic[T]):
    """A draw with its working, so that what is published is what decided."""

    purpose: str
    round: int
    tickets: tuple[Ticket[T], ...]  # the lowest first

    @property
    def order(self) -> list[T]:
        return [ticket.thing for ticket in self.tickets]


def draw(seed: str, purpose: str, round: int, named: Iterable[tuple[T, str]]) -> Draw[T]:
    """Give a ticket to each thing, which comes with its name, and sort them."""
    tickets = []
    for thing, name in named:
        text = f"{seed}|{purpose}|{round}|{name}"
        tickets.append(Ticket(thing, text, sha256(text.encode()).hexdigest()))
    return Draw(purpose, round, tuple(sorted(tickets, key=attrgetter("hash"))))


def group_sizes(players: int, seats: int) -> list[int]:
    """R4: as few groups as the seats allow, differing in size by one at most, the larger first."""
    groups = ceil(players / seats)
    if not groups:
        return []
    size, larger = divmod(players, groups)
    return [size + 1] * larger + [size] * (groups - larger)


def split(drawn: Sequence[T], seats: int) -> list[tuple[T, ...]]:
    groups, start = [], 0
    for size in group_sizes(len(drawn), seats):
        groups.append(tuple(drawn[start : start + size]))
        start += size
    return groups
