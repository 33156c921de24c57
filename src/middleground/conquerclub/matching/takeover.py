"""A tournament that was taken over may have earlier rounds on the site, of which we have no record (R17)."""

from collections import Counter
from collections.abc import Sequence

from middleground.conquerclub.matching.unlinked import UnlinkedGame
from middleground.engine.model.tournament import Tournament


def lists_earlier_rounds(t: Tournament, site_games: Sequence[UnlinkedGame]) -> bool:
    """Whether the site shows any sign of rounds before the take-over. If so, an unlabelled game may be of one."""
    if t.first_round == 1:
        return False
    if any(is_earlier(t, one) or (one.latest_stage and one.latest_stage[0] < t.first_round) for one in site_games):
        return True
    called_for = Counter(frozenset(game.players) for game in t.games.values() if game.number is None)
    bombarded = any(game.match.holder for game in t.games.values())
    if bombarded and Counter(one.players for one in site_games) == called_for:  # round 1 had no bombardment
        return False
    finished = Counter(one.players for one in site_games if one.site.state == "finished" and one.label.round is None)
    fewest = (t.first_round - 1) * len(t.seats) * (t.rules.games_per_border // 2 + 1)
    return finished.total() >= fewest or bool(finished - called_for)


def is_earlier(t: Tournament, unlinked: UnlinkedGame) -> bool:
    """Whether its label names a round before the take-over."""
    return 0 < (unlinked.label.round or 0) < t.first_round


def may_be_earlier(t: Tournament, unlinked: UnlinkedGame) -> bool:
    if t.first_round == 1 or unlinked.label.round is not None:
        return False
    return unlinked.site.state == "finished" and unlinked.number < min(t.numbers, default=unlinked.number + 1)
