"""Turning notifications on and off, sending what is due, and remembering how that went."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from middleground.app.stored import StoredTournament, now
from middleground.app.watching.addresses import Address, address_of, forget_address, keep_address
from middleground.app.watching.sending import NotSent, read_address, send
from middleground.engine.errors import WrongPhase
from middleground.present.agenda.announcing import Notification, Told, announcement, notification
from middleground.present.agenda.task import Task
from middleground.store.notes import TournamentNote


@dataclass(frozen=True, slots=True)
class Status:
    """How notifying has gone."""

    told: dict[str, Told] = field(default_factory=dict)  # by the task's key
    tried: datetime | None = None
    failure: str = ""  # why that try failed


_STATUS = TournamentNote(
    "notified", Status, if_lost="The list of what you were notified of was damaged, so you may be told again."
)


def status_of(slug: str) -> Status:
    return _STATUS.get(slug) or Status()


def checked_address(stored: StoredTournament, typed: str) -> Address:
    if stored.practice:
        raise WrongPhase("A practice tournament sends no notifications.")
    return read_address(typed)


def turn_on(slug: str, address: Address) -> None:
    """Keep an address. A new one has heard nothing yet, so it will be told of whatever is due."""
    if address != address_of(slug):
        _STATUS.put(slug, Status())
        keep_address(slug, address)


def turn_off(slug: str) -> None:
    _STATUS.put(slug, Status())
    forget_address(slug)


def send_test(stored: StoredTournament) -> str:
    """Send a test, and give what to tell the organiser. A failure is noted, and raised."""
    address = address_of(stored.slug)
    if address is None:
        raise WrongPhase("Notifications are off for this tournament, as no address has been given.")
    _send(stored.slug, address, _test(stored))
    return f"A test was sent through {address.service}. See that it has reached you."


def try_and_turn_on(stored: StoredTournament, typed: str) -> str:
    """Test an address, and keep it only if that works, so that a slip never replaces a good one."""
    address = checked_address(stored, typed)
    send(address, _test(stored))
    turn_on(stored.slug, address)
    _STATUS.put(stored.slug, replace(status_of(stored.slug), tried=now(), failure=""))
    return f"Notifications are on. See that a test has reached you, through {address.service}."


def _test(stored: StoredTournament) -> Notification:
    return Notification(f"{stored.t.name}: a test", "This is how Middleground will call you when you are needed.")


def notify(stored: StoredTournament, tasks: Sequence[Task], last_click: datetime | None) -> list[Task]:
    """Send what is due as one notification, and give its tasks. A failure is noted and raised, and they stay due."""
    address, told = address_of(stored.slug), status_of(stored.slug).told
    if address is None:
        return []
    due = announcement(tasks, told, now(), last_click)
    if due.tasks:
        _send(stored.slug, address, notification(stored.t.name, due))
    if due.told != told:
        _STATUS.put(stored.slug, replace(status_of(stored.slug), told=due.told))
    return due.tasks


def _send(slug: str, address: Address, message: Notification) -> None:
    try:
        send(address, message)
    except NotSent as error:
        _STATUS.put(slug, replace(status_of(slug), tried=now(), failure=error.message))
        raise
    _STATUS.put(slug, replace(status_of(slug), tried=now(), failure=""))
