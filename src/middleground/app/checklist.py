"""The games that the organiser has ticked as created on the site, and the next step that follows."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from middleground.app.stored import StoredTournament, now
from middleground.engine.model.commands import MarkCreated
from middleground.engine.text import tidy
from middleground.present.sheet import Hint
from middleground.present.site.checklist import ticked, unticked
from middleground.present.views.games import created_ids
from middleground.present.views.status import next_step, status_data
from middleground.store.notes import TournamentNote

TICKS = TournamentNote("ticks", dict[str, int], public=True)  # the export has them
_TICKED_AT = TournamentNote("ticked-at", dict[str, datetime])


def mark_created(stored: StoredTournament, command: MarkCreated) -> None:
    """No tick is ever dropped unasked: a game that a correction or an undo takes away may be called for again."""
    t, changed = stored.t, dict[str, int]()
    for label in command.labels:
        in_match = [game for game in t.games.values() if game.match.label == tidy(label).upper()]
        changed |= {game.id: 0 if command.undo else stored.position for game in in_match or [t.game(label)]}
    TICKS.put(stored.slug, {**ticks(stored), **changed})
    _TICKED_AT.put(stored.slug, (_TICKED_AT.get(stored.slug) or {}) | dict.fromkeys(changed, now()))


def ticks(stored: StoredTournament) -> Mapping[str, int]:
    return TICKS.get(stored.slug) or {}


def ticked_games(stored: StoredTournament) -> set[str]:
    return ticked(stored.t, stored.log, ticks(stored))


def created(stored: StoredTournament) -> set[str]:
    return created_ids(stored.t, unticked(stored.t, stored.log, ticks(stored)))


def ticked_by(stored: StoredTournament, moment: datetime) -> set[str]:
    """The games that were already ticked then, so that a sync at that moment should have found them."""
    times = _TICKED_AT.get(stored.slug) or {}
    return {id for id in ticked_games(stored) if times.get(id, moment) <= moment}


def what_is_next(stored: StoredTournament) -> Hint:
    return next_step(stored.t, stored.log, ticks(stored), stored.practice)


def status(stored: StoredTournament) -> dict[str, Any]:
    return status_data(stored.t, stored.slug, what_is_next(stored))
