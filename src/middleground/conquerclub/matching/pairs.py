"""Which game of a set each of its site games is. A result entered by hand must never be counted a second time."""

from dataclasses import dataclass, field

from middleground.conquerclub.matching.faults import setup_faults
from middleground.conquerclub.matching.fixtures import Fixture, Sighting, was_played
from middleground.engine.model.game import Game
from middleground.engine.model.tournament import Tournament


@dataclass
class Pairs:
    linked: list[tuple[Game, Sighting]] = field(default_factory=list)
    # A result entered by hand that no site game bears out, and the game held back for it.
    held: list[tuple[Game, Sighting]] = field(default_factory=list)
    extra: list[Sighting] = field(default_factory=list)


def pair_up(t: Tournament, fixture: Fixture) -> Pairs:
    pairs, free = Pairs(), fixture.free
    left = sorted(fixture.placed, key=lambda s: (_unfit(t, fixture, s), s.number))
    left, pairs.extra = sorted(left[: len(free)], key=lambda s: s.number), left[len(free) :]

    def take(game: Game, sighting: Sighting | None) -> None:
        if sighting:
            pairs.linked.append((game, sighting))
            free.remove(game)
            left.remove(sighting)

    for game in list(free):
        take(game, next((s for s in left if s.label.game == game.id), None))
    for game in [game for game in free if was_played(game)]:
        take(game, next((s for s in left if s.winner == game.winner), None))

    by_hand = [game for game in free if was_played(game)]
    finished = [s for s in left if s.site.state == "finished"]
    if by_hand and len(by_hand) < len(free) and len(finished) < len(free):
        # Any game still running could turn out to be the one that was entered.
        pairs.held = list(zip(by_hand, finished, strict=False))
        open = [game for game in free if not game.result]
        pairs.linked += zip(open, finished[len(by_hand) :], strict=False)
        return pairs

    # A forfeited or void game may never have been made, so it takes a site game only if one is to spare.
    unplayed = [game for game in free if game.result and not was_played(game)]
    for game in unplayed[max(0, len(free) - len(left)) :]:
        take(game, next((s for s in left if s.site.state == "waiting"), None))
    spared = [game for game in unplayed if game in free][: len(free) - len(left)]
    pairs.linked += zip((game for game in free if game not in spared), left, strict=False)
    return pairs


def _unfit(t: Tournament, fixture: Fixture, sighting: Sighting) -> bool:
    """Such a game gives way to a later one. A faulty game of the right players does so only if it hasn't begun."""
    unbegun = sighting.site.state == "waiting"
    return not fixture.fits(sighting) or (unbegun and bool(setup_faults(fixture.games[0], sighting.site)))
