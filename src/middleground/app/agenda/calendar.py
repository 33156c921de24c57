"""A stored tournament's coming dates, for any calendar."""

from middleground.app.agenda.tasks import tasks_of
from middleground.app.stored import StoredTournament, now


def calendar_of(stored: StoredTournament) -> bytes:
    from middleground.present.agenda.calendar import calendar_file  # icalendar is slow to load

    return calendar_file(stored.t.name, f"{stored.slug} {stored.log[0].at}", tasks_of(stored), now())
