"""Every way a round can end, each settled by the engine. Nothing here comes from the forecasts."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from random import Random

import middleground as mg
from middleground.engine.model.progress import possible_targets
from middleground.engine.model.settlement import RoundResults, Settlement, settle
from tests.support.play import Table, names


@dataclass
class Ending:
    chance: float
    sets: dict  # match: winner, or None if level
    hits: list  # holder and target of each hit that was still to come
    middle: list
    settled: Settlement

    def stays(self, player):
        return player in dict(self.settled.ring) or player in self.settled.verdict.leaders


def endings(t, strength=lambda player: 1):
    matches = t.current.matches
    borders, shots, middles = (
        [each for each in matches if each.kind == kind] for kind in ("border", "bombardment", "middle")
    )
    landed = [each.players[1] for each in shots if t.games[each.label].winner == each.players[0]]
    to_come = [(each.players[0], [each.players[1]]) for each in shots if not t.games[each.label].result]
    to_come += [(holder, possible_targets(t, holder)) for holder in mg.silent_holders(t)]
    withdrawn = set(filter(t.board.has_withdrawn, t.board.ring))
    for sets, hits, middle in product(
        product(*(match_winners(t, each, strength).items() for each in borders)),
        product(*(shot_results(holder, targets, strength).items() for holder, targets in to_come)),
        product(*(match_winners(t, each, strength).items() for each in middles)),
    ):
        chance = prod(share for _, share in sets + hits + middle)
        won = dict(zip(borders, (winner for winner, _ in sets), strict=True))
        hit, held = [each for each, _ in hits if each], [winner for winner, _ in middle]
        pairs = [(winner, match.opponent(winner)) for match, winner in won.items() if winner is not None]
        play = RoundResults(
            t.board.ring, pairs, landed + [target for _, target in hit], held, withdrawn, t.current.final
        )
        yield Ending(chance, won, hit, held, settle(t.rules, play))


def match_winners(t, match, strength):
    """A drop-out can win an open middle game, but the odds give that no chance."""

    def results(game):
        if game.result:
            return [(game.winner, 1)]
        weights = {each: 0 if t.board.has_withdrawn(each) else strength(each) for each in game.players}
        total = sum(weights.values())
        return [(each, weight / total if total else 1 / len(weights)) for each, weight in weights.items()]

    found = Counter()
    for games in product(*(results(t.games[id]) for id in match.games)):
        (leader, most), (_, next_most) = [
            *Counter(winner for winner, _ in games if winner is not None).most_common(2),
            (None, 0),
            (None, 0),
        ][:2]
        found[leader if most > next_most else None] += prod(share for _, share in games)
    return found


def shot_results(holder, targets, strength):
    hits = {(holder, each): strength(holder) / (strength(holder) + strength(each)) / len(targets) for each in targets}
    return hits | {None: 1 - sum(hits.values())}


def half_played(seed, final=None, most_players=6):
    """A small round under odd rules, with some results, voids, targets and drop-outs already in."""
    chance = Random(seed)
    players = names(chance.randint(2, most_players))
    holders = chance.sample(players, chance.choice([0, 1, 1, 2, 2, min(3, len(players))]))
    most = chance.choice([1, 2, 3, 5])
    table = Table.at(
        2,
        {name: chance.randint(0 if name in holders else 1, most) for name in players},
        holders,
        round_limit=2 if final or (final is None and chance.random() < 0.5) else 3,
        games_per_border=chance.choice([1, 3, 3, 5]),
        attrition=chance.choice([0, 1, 1, 1, 2, 3]),
        middle_seats=chance.choice([3, 12]),
        middle_spares_attrition=chance.random() < 0.3,
        landless_holder=chance.choice(["stays", "middle-only"]),
    ).open()
    for holder in mg.silent_holders(table.t):
        if chance.random() < 0.5:
            aim = chance.choice([mg.draw_target] * 4 + [mg.waive_bombardment])
            table.do(aim, table.t.name_of(holder))
    played, voids = chance.random(), chance.choice([0, 0.2, 0.5])
    for game in list(table.t.games.values()):
        if chance.random() < (voids if game.match.kind == "middle" else voids * played):
            table.do(mg.void, game.id, "nobody joined")
        elif chance.random() < played:
            table.do(mg.record, game.id, table.t.name_of(chance.choice(game.players)))
    if len(players) > 2 and chance.random() < 0.25:
        table.do(mg.withdraw, chance.choice(players))
    return table


def tied(players):
    """Everyone level after the final round, with the tie-break about to open."""
    table = Table.at(8, dict.fromkeys(names(players), 3)).open()
    for game in list(table.t.games):
        table.do(mg.void, game, "nobody joined")
    return table.close()


def scored(table, scores):
    """The tournament with these scores in seat order; None is unknown."""
    t = table.t
    players = {
        id: replace(t.players[id], members=tuple(replace(each, score=score) for each in t.players[id].members))
        for id, score in zip(t.seats, scores, strict=False)
    }
    return replace(t, players={**t.players, **players})
