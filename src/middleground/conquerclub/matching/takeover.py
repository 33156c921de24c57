"""A tournament that was taken over may have earlier rounds on the site, of which we have no record (R17)."""

from collections import Counter
from collections.abc import Sequence

from middleground.conquerclub.matching.fixtures import Sighting
from middleground.engine.model.tournament import Tournament


def lists_earlier_rounds(t: Tournament, sightings: Sequence[Sighting]) -> bool:
    """Whether any sign of them shows under this tournament's name. If so, an unlabelled game may be one of theirs."""
    if t.first_round == 1:
        return False
    if any(is_earlier(t, s) or (s.latest and s.latest[0] < t.first_round) for s in sightings):
        return True
    called_for = Counter(frozenset(game.players) for game in t.games.values() if game.number is None)
    bombarded = any(game.match.holder for game in t.games.values())
    if bombarded and Counter(s.players for s in sightings) == called_for:  # round 1 had no bombardment
        return False
    finished = Counter(s.players for s in sightings if s.site.state == "finished" and s.label.round is None)
    fewest = (t.first_round - 1) * len(t.seats) * (t.rules.games_per_border // 2 + 1)
    return finished.total() >= fewest or bool(finished - called_for)


def is_earlier(t: Tournament, sighting: Sighting) -> bool:
    """By its label."""
    return 0 < (sighting.label.round or 0) < t.first_round


def may_be_earlier(t: Tournament, sighting: Sighting) -> bool:
    if t.first_round == 1 or sighting.label.round is not None:
        return False
    return sighting.site.state == "finished" and sighting.number < min(t.numbers, default=sighting.number + 1)
