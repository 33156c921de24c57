"""Standings and places (R12)."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

from middleground.engine.model.board import Board
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament

Status = Literal["alive", "eliminated", "withdrawn"]


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's line in the standings. Equals share a `place`, which counts from 1 (R12)."""

    player: PlayerId
    name: str
    status: Status
    territories: int  # the middle not counted
    holds_middle: bool
    place: int
    left_in: int | None = None  # the round


def standings(t: Tournament, board: Board | None = None) -> list[Standing]:
    """Each player's standing in seat order, now or on an earlier `board`. During sign-up, of those entered."""
    if not t.seats:
        land = t.rules.starting_territories
        return [Standing(each.id, each.name, "alive", land, False, 1) for each in t.listed_as("entered")]
    board = board or t.board
    ranks = {player: _rank(board, player) for player in t.seats}
    ordered = sorted(ranks.values())
    best = 1 if board.contenders else 2  # R9: when drop-outs have left nobody, nobody is first
    return [
        Standing(
            player,
            t.name_of(player),
            _status(board, player),
            0 if board.has_withdrawn(player) else board.ring.get(player, 0),
            player in board.holders,
            bisect_left(ordered, rank) + best,  # equals share a place: 1, 2, 2, 4
            None if board.is_in(player) else board.exits[player].round,
        )
        for player, rank in ranks.items()
    ]


def _status(board: Board, player: PlayerId) -> Status:
    if board.has_withdrawn(player):
        return "withdrawn"
    return "alive" if board.is_in(player) else "eliminated"


def _rank(board: Board, player: PlayerId) -> tuple[int, ...]:
    """A sort key for R12's order.

    First come the champion or those tied, then those who lost the tie-break, then the ring by count. Last come those
    who have left, the latest first, and within a round those who were put out before those who dropped out.
    """
    verdict = board.verdict
    if not board.has_withdrawn(player):
        if player in verdict.leaders:
            return (0,)
        if player in verdict.finalists:
            return (1,)
        if player in board.ring:
            return (2, -board.ring[player] - (player in board.holders))
    exit = board.exits[player]
    return (3, -exit.round, exit.withdrew)
