"""A tournament's log, as JSON, and in words for someone who verifies or imports it."""

from collections.abc import Sequence
from typing import Any

from middleground.engine.history.log import Action, replay
from middleground.engine.text import plural
from middleground.present.sheet import Preview
from middleground.present.views.entrants import entrants_sheet
from middleground.present.views.narrative import entries
from middleground.present.views.stage import stage
from middleground.present.views.status import standings_sheet
from middleground.store.export import Archive, action_data


def log_data(log: Sequence[Action]) -> list[dict[str, Any]]:
    """The JSON of `log`, and of the API."""
    return [
        {"undoes": None, "events": [], **action_data(entry.action), "undone": entry.undone, "summary": entry.lines}
        for entry in entries(log)
    ]


def verified_words(log: Sequence[Action]) -> str:
    t = replay(log)
    return f"{t.name} holds: {plural(len(log), 'action')} checked against the rules and the seed. {stage(t)}."


def import_preview(archive: Archive) -> Preview:
    t, last = replay(archive.log), archive.log[-1]
    lines = [f"Its record holds under the rules, up to action {last.position}, by {last.by} on {last.at:%d %b %Y}."]
    lines.append("It brings its own name, rules and seed.")
    sheet = standings_sheet(t) if t.seats else entrants_sheet(t)
    return Preview(f"{t.name}: {stage(t)}", lines, "Take it over", sheet)
