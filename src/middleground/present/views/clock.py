"""How long things have waited. Times come from the log; they raise warnings, and the organiser decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from middleground.engine.history.log import Action, standing
from middleground.engine.model.commands import Bombard
from middleground.engine.model.events import Closed, Seated
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import choosing_holders
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural

QUIET_THREAD = timedelta(weeks=2)


@dataclass(frozen=True, slots=True)
class SilentHolder:
    player: PlayerId
    waited: timedelta
    deadline: datetime
    overdue: bool
    remedy: Bombard  # what the rules say to do once they are overdue


def target_deadline(t: Tournament, log: Sequence[Action]) -> datetime | None:
    """Give the time by which holders must name their targets, or None if none has a choice to make.

    It runs from the close of the round in which they won the middle (R5), or from the taking over of a position.
    """
    if not choosing_holders(t):
        return None
    began = next(action.at for action in reversed(standing(log)) if _makes_holders(action))
    return began + timedelta(hours=t.rules.target_hours)


def _makes_holders(action: Action) -> bool:
    return any(isinstance(event, Closed | Seated) for event in action.events)


def waiting_holders(t: Tournament, log: Sequence[Action], now: datetime) -> list[SilentHolder]:
    """Holders with a target to choose."""
    holders, deadline = choosing_holders(t), target_deadline(t, log)
    if not deadline:
        return []
    allowed, draw = timedelta(hours=t.rules.target_hours), t.rules.silent_holder == "draw"
    waited = now - (deadline - allowed)
    return [
        SilentHolder(each, waited, deadline, now > deadline, Bombard(t.name_of(each), draw=draw, waive=not draw))
        for each in holders
    ]


def overdue_holders(t: Tournament, log: Sequence[Action], now: datetime) -> list[SilentHolder]:
    return [holder for holder in waiting_holders(t, log, now) if holder.overdue]


def thread_warning(t: Tournament, since: datetime, now: datetime) -> str | None:
    """Warn of a thread that has gone quiet. `since` is its last update, or else the tournament's creation."""
    if t.phase == "finished" or now - since < QUIET_THREAD:
        return None
    return (
        f"The thread has had no update for {duration(now - since)}. "
        "After three silent weeks the site lets another organiser take the tournament over."
    )


def date_and_zone(at: datetime) -> str:
    """Write a time in UTC, for text that players read anywhere in the world."""
    at = at.astimezone(UTC)
    return f"{at:%a} {at.day} {at:%b %Y, %H:%M} UTC"


def duration(span: timedelta) -> str:
    minutes = max(0, int(span.total_seconds() // 60))
    if minutes < 60:
        return plural(minutes, "minute") if minutes else "less than a minute"
    return plural(minutes // 60, "hour") if minutes < 72 * 60 else plural(minutes // 1440, "day")
