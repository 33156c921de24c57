"""A tournament's log, as JSON, and in words for someone who verifies or imports it."""

from collections.abc import Sequence
from typing import Any

from middleground.engine.decisions.practice import is_practice
from middleground.engine.history.log import Action, replay
from middleground.engine.text import plural
from middleground.present.sheet import Preview
from middleground.present.views.entrants import entrants_sheet
from middleground.present.views.narrative import entries
from middleground.present.views.stage import stage
from middleground.present.views.status import standings_sheet
from middleground.store.export import Archive, action_data

STAYS_BEHIND = (
    "These stay behind, for you to set up again: publishing, the export folder, accounts, API tokens and the players' "
    "private links. So do the last sync and the note of which posts were copied. An export from before Middleground "
    "1.2 has no options or sign-up answers."
)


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
    if is_practice(archive.log):
        lines.append("It is a practice tournament, and stays one.")
    lines.append("It brings its own name, rules, seed, options, sign-up answers and ticks.")
    lines.append(STAYS_BEHIND)
    sheet = standings_sheet(t) if t.seats else entrants_sheet(t)
    return Preview(f"{t.name}: {stage(t)}", lines, "Take it over", sheet)
