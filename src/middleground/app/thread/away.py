"""A stored tournament's preparations for the organiser's absence. They change nothing."""

from datetime import date
from typing import NamedTuple

from middleground.app.agenda.tasks import situation_of
from middleground.app.stored import StoredTournament, now
from middleground.engine.errors import BadInput
from middleground.engine.text import quoted, tidy
from middleground.present.agenda.agenda import agenda
from middleground.present.agenda.away import Absence, absence
from middleground.present.forum.away import away_notice

MAX_CO_HOST = 60


class Preparations(NamedTuple):
    absence: Absence
    notice: str


def prepare(stored: StoredTournament, until: str, co_host: str = "") -> Preparations:
    try:
        back = date.fromisoformat(until.strip())
    except ValueError:
        raise BadInput(f"{quoted(until)} is not a date. Write it as year-month-day, like {now():%Y-%m-%d}.") from None
    if len(co_host) > MAX_CO_HOST:
        raise BadInput(f"The co-host's name is too long: the limit is {MAX_CO_HOST} characters.")
    situation = situation_of(stored)
    found = absence(situation, agenda(situation, now()), back, now())
    return Preparations(found, away_notice(stored.t, back, tidy(co_host)))
