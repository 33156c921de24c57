"""Running a command: its decision, its preview, and the one function that executes it."""

from middleground.app.commands.decide import AnyCommand
from middleground.app.commands.execute import Outcome, execute, rehearse
from middleground.app.commands.preview import preview

__all__ = ["AnyCommand", "Outcome", "execute", "preview", "rehearse"]
