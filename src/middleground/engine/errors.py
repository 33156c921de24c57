"""The ways a request can be wrong. Every message is written for the organiser."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from middleground.engine.model.commands import Suggestion


class Refusal(Exception):
    """A request that was turned down and changed nothing. `message` says why; `command` may suggest a remedy."""

    def __init__(self, message: str, command: "Suggestion | str | None" = None) -> None:
        super().__init__(message)
        self.message = message
        self.command = None if command is None else str(command)
        self.suggestion = None if isinstance(command, str) else command


class BadInput(Refusal):
    """Text or a file that can't be read, or is past a limit."""


class BadRules(Refusal):
    """A setting that no tournament could be played with."""


class WrongPhase(Refusal):
    """A request that would make sense at another point of the tournament."""


class NotFound(Refusal):
    """No such player, game, round or tournament."""


class AgainstRules(Refusal):
    """A request that a clause or a ruling forbids."""


class Conflict(Refusal):
    """A request that contradicts what is already on the record."""
