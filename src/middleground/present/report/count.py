"""What a round's matches add up to: the ledger, the holders, the lead, and who goes out and why."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from middleground.engine.model.player import PlayerId
from middleground.engine.model.settlement import LedgerLine, Settlement
from middleground.present.report.matches import MatchReport


@dataclass(frozen=True, slots=True)
class Lead:
    """Who is ahead. As in the standings, the middle counts as one (R12)."""

    leaders: tuple[PlayerId, ...]
    count: int  # each leader's
    chasers: tuple[PlayerId, ...]  # those next behind; empty if everyone is level
    margin: int
    with_middle: frozenset[PlayerId]  # the leaders and chasers whose count includes a middle


@dataclass(frozen=True, slots=True)
class WentOut:
    """What cost a player their last territories."""

    beaten_by: tuple[PlayerId, ...]  # one for each set lost
    hit_by: tuple[PlayerId, ...]  # empty if no hit destroyed anything
    round_loss: int


@dataclass(frozen=True, slots=True)
class Count:
    """A round settled: for good if it is closed, or else as it would be if it closed now (the live count)."""

    ledger: Mapping[PlayerId, LedgerLine]  # in seat order
    survivors: Mapping[PlayerId, int]
    holders: tuple[PlayerId, ...]  # of this round's middles
    lead: Lead | None  # None if nobody survives
    out: Mapping[PlayerId, WentOut]  # drop-outs are not among them
    destroying: frozenset[str]  # the labels of the bombardments whose hit found a territory to destroy


def lead_of(ring: Mapping[PlayerId, int], holders: Collection[PlayerId]) -> Lead | None:
    if not ring:
        return None
    holding = frozenset(holders)
    by_count: dict[int, list[PlayerId]] = defaultdict(list)
    for player, land in ring.items():
        by_count[land + 1 if player in holding else land].append(player)
    most = max(by_count)
    leaders = by_count.pop(most)
    second = max(by_count, default=most)
    chasers = by_count.get(second, [])
    return Lead(tuple(leaders), most, tuple(chasers), most - second, holding.intersection(leaders + chasers))


def count_of(settled: Settlement, matches: Sequence[MatchReport], dropouts: Collection[PlayerId]) -> Count:
    """Join the engine's figures to the matches that they came from."""
    ledger = {line.player: line for line in settled.ledger}
    beaten_by: dict[PlayerId, list[PlayerId]] = defaultdict(list)
    hit_by: dict[PlayerId, list[PlayerId]] = defaultdict(list)
    destroying = set()
    for each in matches:
        if each.match.kind == "border" and each.winner is not None:
            beaten_by[each.match.opponent(each.winner)].append(each.winner)
        elif each.match.kind == "bombardment" and each.shot == "hit":
            holder, target = each.match.players
            hit_by[target].append(holder)
            if len(hit_by[target]) <= ledger[target].destroyed:
                destroying.add(each.match.label)

    survivors = dict(settled.ring)
    not_out = {*survivors, *settled.verdict.leaders, *dropouts}  # a leader may be without a seat (F15)
    out = {}
    for player, line in ledger.items():
        if player not in not_out:
            hits = tuple(hit_by[player]) if line.destroyed else ()
            out[player] = WentOut(tuple(beaten_by[player]), hits, line.loss)
    lead = lead_of(survivors, settled.holders)
    return Count(ledger, survivors, settled.holders, lead, out, frozenset(destroying))
