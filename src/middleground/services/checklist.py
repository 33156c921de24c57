"""Which matches the organiser has created on the site, before a sync has seen them."""

from middleground.engine.progress import needed_games
from middleground.services.actions import Record
from middleground.store.log import locked
from middleground.store.notes import Slot

_TICKS = Slot("ticks", dict[str, int])


def tick(record: Record, label: str, done: bool) -> None:
    labels = {game.match.label for game in needed_games(record.t)}
    with locked(record.slug):
        now = ticks(record) | {label: record.position if done else 0}
        _TICKS.put(record.slug, {key: position for key, position in now.items() if key in labels and position})


def ticks(record: Record) -> dict[str, int]:
    return _TICKS.get(record.slug) or {}
