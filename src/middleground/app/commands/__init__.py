"""Running a command: its decision, its preview, and the one function that executes it."""

from middleground.app.commands.deciding import AnyCommand
from middleground.app.commands.executing import execute
from middleground.app.commands.outcome import Outcome
from middleground.app.commands.previewing import (
    preview,
    preview_accept,
    preview_rename,
    preview_unplayed,
    rehearse,
    require_same_preview,
)

__all__ = [
    "AnyCommand",
    "Outcome",
    "execute",
    "preview",
    "preview_accept",
    "preview_rename",
    "preview_unplayed",
    "rehearse",
    "require_same_preview",
]
