"""Which matches the organiser has created on the site, before a sync has seen them."""

from middleground.engine.events import Remade
from middleground.engine.game import Game
from middleground.engine.log import standing
from middleground.engine.progress import needed_games
from middleground.services.actions import Record
from middleground.store.log import locked
from middleground.store.notes import Slot

_TICKS = Slot("ticks", dict[str, int])  # for each label, the log's position when it was ticked


def tick(record: Record, label: str, done: bool) -> None:
    labels = {game.match.label for game in needed_games(record.t)}
    with locked(record.slug):
        ticks = (_TICKS.get(record.slug) or {}) | {label: record.position if done else 0}
        _TICKS.put(record.slug, {key: position for key, position in ticks.items() if key in labels and position})


def to_create(record: Record) -> list[Game]:
    """Needed games with no site number and no tick. A remake takes a tick away."""
    ticks = _TICKS.get(record.slug) or {}
    remade = {
        event.game: action.position
        for action in standing(record.log)
        for event in action.events
        if isinstance(event, Remade)
    }
    return [
        game
        for game in needed_games(record.t)
        if game.number is None and ticks.get(game.match.label, 0) < remade.get(game.id, 1)
    ]
