"""Each kind of draw: its purpose, and who or what is in it. Decisions and the public page of draws both call these."""

from collections.abc import Iterable

from middleground.engine.model.draws import Draw, draw
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import possible_targets
from middleground.engine.model.rules import Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.model.verdict import Verdict


def ring(seed: str, named: Iterable[tuple[PlayerId, str]]) -> Draw[PlayerId]:
    """F2: the seats."""
    return draw(seed, "seat", 0, named)


def middle_groups(t: Tournament, round: int) -> Draw[PlayerId]:
    """F11, R4: everyone who is in as the round opens."""
    return _of_players(t, "middle", round, t.board.ring)


def middle_map(t: Tournament, round: int, group: int, size: int) -> Draw[str]:
    """R4: the maps that are listed for a group of this size."""
    return _of_maps(t, f"map-{group}", round, t.rules.maps_for(size * t.rules.team_size))


def pool_maps(t: Tournament, round: int, label: str) -> Draw[str]:
    """R21: the pool, in an order for one match."""
    return _of_maps(t, f"map-{label}", round, t.rules.one_v_one_maps)


def target(t: Tournament, round: int, holder: PlayerId) -> Draw[PlayerId]:
    """R5: everyone whom the holder could name now."""
    return _of_players(t, f"target-{t.remembered.seated_as[holder]}", round, possible_targets(t, holder))


def needs_heats(rules: Rules, verdict: Verdict) -> bool:
    """R11: whether more are tied than one game seats. Games that are played again keep their players (R7)."""
    return not verdict.replays and len(verdict.leaders) > max(2, rules.heat_size)


def heats(t: Tournament, stage: int) -> Draw[PlayerId]:
    """R11: everyone who is still tied."""
    return _of_players(t, f"heat-{stage}", t.round, t.board.verdict.leaders)


def _of_players(t: Tournament, purpose: str, round: int, players: Iterable[PlayerId]) -> Draw[PlayerId]:
    return draw(t.seed, purpose, round, ((player, t.remembered.seated_as[player]) for player in players))


def _of_maps(t: Tournament, purpose: str, round: int, titles: Iterable[str]) -> Draw[str]:
    return draw(t.seed, purpose, round, ((title, title) for title in titles))
