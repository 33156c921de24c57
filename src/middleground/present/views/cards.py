"""The games to create on the site, one at a time."""

from middleground.engine.model.game import Game
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament

_KINDS = ("border", "bombardment", "middle", "tiebreak")  # R16


def creation_order(t: Tournament) -> list[Game]:
    """The needed games with no site number, in the order that changes the site's form least."""
    return [game for game in _in_order(t, needed_games(t)) if game.number is None]


def _in_order(t: Tournament, games: list[Game]) -> list[Game]:
    """Matches with the same seats and map come together. A set stays whole and in order, as a sync expects."""

    def form(game: Game) -> tuple[int, int, str]:
        first = t.games[game.match.games[0]]
        return _KINDS.index(game.match.kind), -len(first.players), first.map

    return sorted(games, key=form)
