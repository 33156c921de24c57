"""Reading and appending a tournament's log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from django.db import connection, transaction

from middleground.engine.errors import NotFound, Refusal
from middleground.engine.history.log import Action
from middleground.engine.model.commands import GoTo
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import did_you_mean, quoted
from middleground.store.backup import back_up_daily
from middleground.store.codec import FORMAT_VERSION, check_version, dump_events, load_events
from middleground.store.damage import COLUMNS, UNREADABLE, checksum, first_damaged, in_utc
from middleground.store.database import connected
from middleground.store.errors import damaged, explained
from middleground.store.models import ActionRow, TournamentRow
from middleground.store.notices import leave_notice

ActionRows = tuple[tuple[Any, ...], ...]

_READ = f"SELECT {COLUMNS}, checksum FROM middleground_action WHERE tournament_id = %s ORDER BY position"


def find(slug: str, lock: bool = False) -> TournamentRow:
    rows = TournamentRow.objects.select_for_update() if lock else TournamentRow.objects.all()
    with explained():
        try:
            found = list(rows.filter(slug=slug)) if slug.isprintable() else []
            if found:
                return found[0]
        except UNREADABLE:
            raise damaged(f"The tournament {slug}", slug) from None
        nearest = did_you_mean(slug, TournamentRow.objects.values_list("slug", flat=True)[:200])
    raise NotFound(f"There is no tournament {quoted(slug)}.{nearest}", GoTo("list"))


@contextmanager
def locked(slug: str) -> Iterator[TournamentRow]:
    """A transaction in which nobody else writes to this tournament. No network call or prompt belongs in it."""
    if not connection.in_atomic_block:
        failure = back_up_daily(connected())
        if failure:
            leave_notice(slug, failure)
    with explained(), transaction.atomic():
        yield find(slug, lock=True)


def fetch(row: TournamentRow) -> ActionRows:
    """The whole log as it is stored, not yet checked."""
    try:
        # Plain SQL: the ORM's conversion of each row would cost as much as the replay.
        with explained(), connection.cursor() as cursor:
            cursor.execute(_READ, [row.pk])
            return tuple(cursor.fetchall())
    except UNREADABLE:
        raise damaged(f"The log of {row.slug}", row.slug) from None


def read(slug: str, rows: ActionRows, length: int, after: int = 0) -> list[Action]:
    """Read the actions `after` a position, in a log that has reached `length`. Refuse if any is changed or lost."""
    fault = first_damaged(slug, rows, length, after)
    if fault:
        find(slug)  # a tournament that was deleted just now is gone, not damaged
        raise damaged(f"Action {fault} of {slug}", slug)
    log = []
    for position, at, by, command, undoes, version, events, _ in rows[after:]:
        check_version(version, "This tournament's log")
        try:
            log.append(Action(position, in_utc(at), by, command, load_events(events), undoes))
        except (Refusal, ValueError):  # damaged before it had a checksum
            raise damaged(f"Action {position} of {slug}", slug) from None
    return log


def append(row: TournamentRow, actions: Sequence[Action], t: Tournament, stage: str) -> None:
    """Add actions to the log. `t` is the tournament after them and `stage` where it stands, for the list."""
    row.name, row.phase, row.stage, row.players = t.name, t.phase, stage, len(t.listed_as("entered"))
    row.position, row.changed, row.revision = actions[-1].position, actions[-1].at, uuid4()
    row.save()
    ActionRow.objects.bulk_create(_stored(row, action) for action in actions)


def _stored(row: TournamentRow, action: Action) -> ActionRow:
    events = dump_events(action.events)
    columns = (action.position, action.at, action.by, action.command, action.undoes, FORMAT_VERSION, events)
    return ActionRow(
        tournament=row,
        position=action.position,
        at=action.at,
        by=action.by,
        command=action.command,
        undoes=action.undoes,
        version=FORMAT_VERSION,
        events=events,
        checksum=checksum(row.slug, *columns),
    )
