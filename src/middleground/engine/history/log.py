"""A tournament is its log: a list of actions, none of which is ever changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from middleground.engine.errors import WrongPhase
from middleground.engine.history.apply import apply
from middleground.engine.model.events import Event, Events, Replaced, Seated
from middleground.engine.model.tournament import Tournament

LIFT = "lift"  # the command of an undo that only makes way for another, so that its events aren't remembered


@dataclass(frozen=True, slots=True)
class Action:
    """One entry of the log: the events of one command, or an undo."""

    position: int  # from 1
    at: datetime
    by: str
    command: str
    events: Events = ()
    undoes: int | None = None  # the position of the action that this one takes back

    def has(self, *kinds: type[Event]) -> bool:
        """Whether any of its events is of one of these kinds."""
        return any(isinstance(event, kinds) for event in self.events)


def standing(log: Sequence[Action]) -> list[Action]:
    """The actions that count: not undone, and not themselves an undo."""
    undone = {action.undoes for action in log}
    return [action for action in log if action.undoes is None and action.position not in undone]


def replay(log: Sequence[Action]) -> Tournament:
    """The tournament that a log describes."""
    undone = {action.undoes for action in log}
    taken_back = {action.undoes for action in log if action.command != LIFT}
    counted: list[Event] = []
    only_remembered: list[Event] = []
    for action in log:
        if action.position not in undone:
            counted += action.events
        if action.position in taken_back:
            only_remembered += action.events
    return apply(Tournament(), counted, undone=only_remembered)


def replay_on(t: Tournament, log: Sequence[Action], new: Sequence[Action]) -> Tournament:
    """Give the same as `replay(log)`, more quickly. The log ends with `new`, and `t` is the tournament before those."""
    if not new:
        return t
    events: list[Event] = []
    for action in new:
        # What is remembered of a seating depends on its order among those that were undone.
        seats = any(isinstance(event, Seated | Replaced) for event in action.events)
        if seats or action.undoes is not None:
            return replay(log)
        events += action.events
    return apply(t, events)


def last_undoable(log: Sequence[Action]) -> Action:
    """The action that an undo would take back: the last that stands, unless it is the tournament's creation."""
    actions = standing(log)
    if len(actions) < 2:
        raise WrongPhase("There is nothing to undo.")
    return actions[-1]
