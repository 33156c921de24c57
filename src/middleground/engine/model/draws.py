"""Every draw orders things by a hash that anyone can check, so none can be re-rolled."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


def ticket(seed: str, purpose: str, round: int, name: str) -> str:
    return sha256(f"{seed}|{purpose}|{round}|{name}".encode()).hexdigest()


def draw(seed: str, purpose: str, round: int, named: Iterable[tuple[T, str]]) -> list[T]:
    """The things, each given with its name, from the lowest ticket to the highest."""
    return [thing for thing, _ in sorted(named, key=lambda each: ticket(seed, purpose, round, each[1]))]


def group_sizes(players: int, seats: int) -> list[int]:
    """R4: as few groups as the seats allow, differing in size by one at most, the larger first."""
    groups = -(-players // seats)
    return [players // groups + (group < players % groups) for group in range(groups)]


def split(drawn: Sequence[T], seats: int) -> list[tuple[T, ...]]:
    groups, start = [], 0
    for size in group_sizes(len(drawn), seats):
        groups.append(tuple(drawn[start : start + size]))
        start += size
    return groups
