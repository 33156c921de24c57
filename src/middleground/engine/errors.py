"""The ways a request can be wrong. Every message is written for the organiser."""

from typing import Protocol


class Suggestion(Protocol):
    """What would help: a `Command` or a `GoTo`, from `model/commands.py`. Each front end shows it in its own way."""

    @property
    def verb(self) -> str: ...


class Refusal(Exception):
    """A request that was turned down and changed nothing. `message` says why."""

    def __init__(self, message: str, suggestion: Suggestion | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.suggestion = suggestion


class BadInput(Refusal):
    """Text or a file that can't be read, or is past a limit."""


class WrongUsage(BadInput):
    """A command whose parts don't go together, whatever the tournament. The terminal exits with 2."""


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
