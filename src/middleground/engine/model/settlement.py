"""Settling a round. Closing, previews, corrections and `adjudicate` all come through `settle`."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from middleground.engine.model.player import PlayerId
from middleground.engine.model.rules import Rules
from middleground.engine.model.verdict import Verdict, by_count, of_survivors


@dataclass(frozen=True, slots=True)
class RoundResults:
    """What happened in one round."""

    ring: Mapping[PlayerId, int]  # territories at the start, in seat order
    sets: Collection[tuple[PlayerId, PlayerId]] = ()  # winner and loser of each set that had a winner
    hits: Collection[PlayerId] = ()  # the target of each bombardment that hit
    middle: Collection[PlayerId] = ()  # the winner of each middle game
    withdrawn: Collection[PlayerId] = ()
    final: bool = False


@dataclass(frozen=True, slots=True)
class LedgerLine:
    """One player's ledger: start + won − lost + created − destroyed − loss − vanished = end."""

    player: PlayerId
    start: int
    won: int
    lost: int
    created: int
    destroyed: int
    loss: int
    vanished: int
    end: int


@dataclass(frozen=True, slots=True)
class Settlement:
    ledger: tuple[LedgerLine, ...]
    ring: tuple[tuple[PlayerId, int], ...]  # the survivors
    holders: tuple[PlayerId, ...]
    verdict: Verdict


def settle(rules: Rules, results: RoundResults) -> Settlement:
    """Work out a round's ledger, survivors and verdict all at once, so the order of games can't matter (R1)."""
    won = Counter(winner for winner, _ in results.sets)
    lost = Counter(loser for _, loser in results.sets)
    hits = Counter(results.hits)
    stayed = [player for player in results.ring if player not in results.withdrawn]
    holders = tuple(player for player in stayed if player in results.middle)  # F4; R8: never a drop-out

    ledger = {}
    for player, start in results.ring.items():
        land = start + won[player] - lost[player]  # F3
        created = max(0, -land)  # F12, R2: the winner of a set gains even when the loser has nothing to give
        land += created
        destroyed = min(land, hits[player])  # F5
        land -= destroyed
        vanished = land if player in results.withdrawn else 0  # R8
        land -= vanished
        spared = rules.middle_spares_attrition and player in holders
        loss = 0 if spared else min(land, rules.attrition)  # F7
        land -= loss
        ledger[player] = LedgerLine(player, start, won[player], lost[player], created, destroyed, loss, vanished, land)

    # F7, F9: those with no territory leave the ring. F8: except a holder.
    survivors = {player: ledger[player].end for player in stayed if ledger[player].end or player in holders}

    if len(stayed) == 1:  # R9
        verdict = Verdict("winner", tuple(stayed), "dropouts")
    elif not survivors:  # F15, R10: the most just before the end-of-round loss
        verdict = by_count({player: ledger[player].loss for player in stayed}, "wipeout")
    else:
        verdict = of_survivors(survivors, holders, results.final, "survival")
    return Settlement(tuple(ledger.values()), tuple(survivors.items()), holders, verdict)


class Border(NamedTuple):
    first: PlayerId
    second: PlayerId


def borders(rules: Rules, ring: Mapping[PlayerId, int]) -> list[Border]:
    """F2: each seat and the next, the last joining the ends. F10: so two players border each other twice."""
    seats = [player for player, land in ring.items() if land or rules.landless_holder == "stays"]  # R2
    return list(map(Border, seats, seats[1:] + seats[:1])) if len(seats) > 1 else []


def neighbours(rules: Rules, ring: Mapping[PlayerId, int], player: PlayerId) -> list[PlayerId]:
    """Those who share a border with a player, each once, in seat order."""
    beside: set[PlayerId] = set()
    for border in borders(rules, ring):
        if player in border:
            beside.update(border)
    return [each for each in ring if each in beside and each != player]
