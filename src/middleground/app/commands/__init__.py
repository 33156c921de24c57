"""Running a command: its decision, its preview, and the one function that executes it."""

from middleground.app.commands.deciding import AnyCommand
from middleground.app.commands.executing import Outcome, execute, rehearse
from middleground.app.commands.previewing import preview, preview_unplayed

__all__ = ["AnyCommand", "Outcome", "execute", "preview", "preview_unplayed", "rehearse"]
