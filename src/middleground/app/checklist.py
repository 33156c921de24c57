"""Which matches the organiser has created on the site, before a sync has seen them."""

from typing import Any

from middleground.app.stored import StoredTournament
from middleground.engine.model.commands import MarkCreated
from middleground.engine.model.progress import needed_games
from middleground.present.sheet import Hint
from middleground.present.views.status import next_step, status_data
from middleground.store.notes import TournamentNote

_TICKS = TournamentNote("ticks", dict[str, int])


def mark_created(stored: StoredTournament, command: MarkCreated) -> None:
    labels = {game.match.label for game in needed_games(stored.t)}
    now = ticks(stored) | dict.fromkeys(command.labels, 0 if command.undo else stored.position)
    _TICKS.put(stored.slug, {key: position for key, position in now.items() if key in labels and position})


def what_is_next(stored: StoredTournament) -> Hint:
    return next_step(stored.t, stored.log, ticks(stored))


def status(stored: StoredTournament) -> dict[str, Any]:
    return status_data(stored.t, stored.slug, what_is_next(stored))


def ticks(stored: StoredTournament) -> dict[str, int]:
    return _TICKS.get(stored.slug) or {}
