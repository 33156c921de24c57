"""Times and lengths of time, in words."""

from datetime import UTC, datetime, timedelta

from middleground.engine.text import plural


def date_and_zone(at: datetime) -> str:
    """Write a time in UTC, for text that players read anywhere in the world."""
    at = at.astimezone(UTC)
    return f"{at:%a} {at.day} {at:%b %Y, %H:%M} UTC"


def duration(span: timedelta) -> str:
    minutes = max(0, int(span.total_seconds() // 60))
    if minutes < 60:
        return plural(minutes, "minute") if minutes else "less than a minute"
    return plural(minutes // 60, "hour") if minutes < 72 * 60 else plural(minutes // 1440, "day")
