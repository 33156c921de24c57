"""Which game of a set each of its site games is. A result entered by hand must never be counted a second time."""

from dataclasses import dataclass, field

from middleground.conquerclub.matching.faults import setup_faults
from middleground.conquerclub.matching.unlinked import DrawnMatch, UnlinkedGame, was_played
from middleground.engine.model.game import Game


@dataclass
class SetLinks:
    linked: list[tuple[Game, UnlinkedGame]] = field(default_factory=list)
    # A result entered by hand that no site game bears out, and the game held back for it.
    held: list[tuple[Game, UnlinkedGame]] = field(default_factory=list)
    extra: list[UnlinkedGame] = field(default_factory=list)


def link_within_set(drawn: DrawnMatch) -> SetLinks:
    links, unnumbered = SetLinks(), drawn.unnumbered
    left = sorted(drawn.assigned, key=lambda one: (gives_way(drawn, one), one.number))
    left, links.extra = sorted(left[: len(unnumbered)], key=lambda one: one.number), left[len(unnumbered) :]

    def take(game: Game, unlinked: UnlinkedGame | None) -> None:
        if unlinked:
            links.linked.append((game, unlinked))
            unnumbered.remove(game)
            left.remove(unlinked)

    for game in list(unnumbered):
        take(game, next((one for one in left if one.label.game == game.id), None))
    for game in [game for game in unnumbered if was_played(game)]:
        take(game, next((one for one in left if one.winner == game.winner), None))

    by_hand = [game for game in unnumbered if was_played(game)]
    finished = [one for one in left if one.site.state == "finished"]
    if by_hand and len(by_hand) < len(unnumbered) and len(finished) < len(unnumbered):
        # Any game still running could turn out to be the one that was entered.
        links.held = list(zip(by_hand, finished, strict=False))
        open = [game for game in unnumbered if not game.result]
        links.linked += zip(open, finished[len(by_hand) :], strict=False)
        return links

    # A forfeited or void game may never have been made, so it takes a site game only if one is to spare.
    unplayed = [game for game in unnumbered if game.result and not was_played(game)]
    for game in unplayed[max(0, len(unnumbered) - len(left)) :]:
        take(game, next((one for one in left if one.site.state == "waiting"), None))
    spared = [game for game in unplayed if game in unnumbered][: len(unnumbered) - len(left)]
    links.linked += zip((game for game in unnumbered if game not in spared), left, strict=False)
    return links


def gives_way(drawn: DrawnMatch, unlinked: UnlinkedGame) -> bool:
    """Whether a site game gives way to a later one: it has other players, or is wrongly set up and hasn't begun."""
    unbegun = unlinked.site.state == "waiting"
    return not drawn.fits(unlinked) or (unbegun and bool(setup_faults(drawn.games[0], unlinked.site)))
