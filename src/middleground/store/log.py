"""Reading and appending a tournament's log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from uuid import uuid4

import msgspec
from django.db import connection, transaction

from middleground.engine.errors import NotFound, Refusal
from middleground.engine.history.log import Action
from middleground.engine.model.commands import GoTo
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import did_you_mean, quoted
from middleground.store.codec import FORMAT_VERSION, check_version, dump_events, load_events
from middleground.store.errors import StoreError, explained
from middleground.store.models import ActionRow, TournamentRow

_READ = (
    'SELECT position, at, "by", command, undoes, version, events FROM middleground_action '
    "WHERE tournament_id = %s ORDER BY position"
)


def find(slug: str, lock: bool = False) -> TournamentRow:
    rows = TournamentRow.objects.select_for_update() if lock else TournamentRow.objects.all()
    with explained():
        if slug.isprintable() and (row := next(iter(rows.filter(slug=slug)), None)):
            return row
        nearest = did_you_mean(slug, TournamentRow.objects.values_list("slug", flat=True)[:200])
    raise NotFound(f"There is no tournament {quoted(slug)}.{nearest}", GoTo("list"))


@contextmanager
def locked(slug: str) -> Iterator[TournamentRow]:
    """A transaction in which nobody else writes to this tournament. No network call or prompt belongs in it."""
    with explained(), transaction.atomic():
        yield find(slug, lock=True)


def read(row: TournamentRow) -> list[Action]:
    # Plain SQL: the ORM's conversion of each row would cost as much as the replay.
    with explained(), connection.cursor() as cursor:
        cursor.execute(_READ, [row.pk])
        rows = cursor.fetchall()
    check_version(max((each[5] for each in rows), default=0), f"The log of {row.slug}")
    log = []
    for position, at, by, command, undoes, _, events in rows:
        try:
            log.append(Action(position, _aware(at), by, command, load_events(events), undoes))
        except (Refusal, msgspec.DecodeError) as error:
            raise StoreError(f"Action {position} of {row.slug} is damaged: {error}. Restore a backup.") from None
    return log


def append(row: TournamentRow, actions: Sequence[Action], t: Tournament, stage: str) -> None:
    """Add actions to the log. `t` is the tournament after them and `stage` where it stands, for the list."""
    row.name, row.phase, row.stage, row.players = t.name, t.phase, stage, len(t.listed_as("entered"))
    row.position, row.changed, row.revision = actions[-1].position, actions[-1].at, uuid4()
    row.save()
    ActionRow.objects.bulk_create(
        ActionRow(
            tournament=row,
            position=action.position,
            at=action.at,
            by=action.by,
            command=action.command,
            undoes=action.undoes,
            version=FORMAT_VERSION,
            events=dump_events(action.events),
        )
        for action in actions
    )


def _aware(at: datetime) -> datetime:
    return at if at.tzinfo else at.replace(tzinfo=UTC)
