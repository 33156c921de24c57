"""Times and lengths of time, in words."""

from datetime import UTC, datetime, timedelta

from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural

QUIET_THREAD = timedelta(weeks=2)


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
