"""When each round opened and each match was drawn, so that a site game can be seen to be older."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from middleground.engine.history.log import Action
from middleground.engine.model import events as e


@dataclass(frozen=True, slots=True)
class Timeline:
    """Undone actions count too: a game made for a round that was opened by mistake serves when it opens again."""

    opened: dict[int, datetime] = field(default_factory=dict)  # by round
    drawn: dict[str, Action] = field(default_factory=dict)  # by match: the action that first drew it
    recorded: dict[str, int] = field(default_factory=dict)  # by game: the position of its latest result


def timeline_of(log: Sequence[Action]) -> Timeline:
    timeline = Timeline()
    for action in log:
        for event in action.events:
            if isinstance(event, e.Recorded | e.Corrected):
                timeline.recorded[event.game] = action.position
            elif isinstance(event, e.Targeted) and event.match:
                timeline.drawn.setdefault(event.match.label, action)
            elif isinstance(event, e.Opened | e.Replaced):
                for match in event.matches:
                    timeline.opened.setdefault(match.round, action.at)
                    timeline.drawn.setdefault(match.label, action)
    return timeline
