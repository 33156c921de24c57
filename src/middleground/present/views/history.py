"""A tournament's log, as JSON and as the outcome of verifying it."""

from collections.abc import Sequence
from typing import Any

from middleground.engine.history.log import Action, replay
from middleground.engine.text import plural
from middleground.present.views.narrative import entries
from middleground.present.views.stage import stage
from middleground.store.export import action_data


def log_data(log: Sequence[Action]) -> list[dict[str, Any]]:
    """The JSON of `log`, and of the API."""
    return [
        {"undoes": None, "events": [], **action_data(entry.action), "undone": entry.undone, "summary": entry.lines}
        for entry in entries(log)
    ]


def verified_words(log: Sequence[Action]) -> str:
    t = replay(log)
    return f"{t.name} holds: {plural(len(log), 'action')} checked against the rules and the seed. {stage(t)}."
