"""Which matches the organiser has created on the site, before a sync has seen them."""

from middleground.app.actions import StoredTournament
from middleground.engine.model.progress import needed_games
from middleground.store.log import locked
from middleground.store.notes import TournamentNote

_TICKS = TournamentNote("ticks", dict[str, int])


def tick(stored: StoredTournament, label: str, done: bool) -> None:
    labels = {game.match.label for game in needed_games(stored.t)}
    with locked(stored.slug):
        now = ticks(stored) | {label: stored.position if done else 0}
        _TICKS.put(stored.slug, {key: position for key, position in now.items() if key in labels and position})


def ticks(stored: StoredTournament) -> dict[str, int]:
    return _TICKS.get(stored.slug) or {}
