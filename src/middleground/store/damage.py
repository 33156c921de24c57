"""Noticing that what is stored is damaged, and finding a backup in which it is not.

Each stored action has a checksum, and each tournament's row says how many actions its log has. A log is *whole* when
all of those actions are there and match their checksums. Backups are read with plain SQLite, so that one from an
earlier release needs no migration.
"""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zlib import crc32

from middleground.engine.audit import audit
from middleground.engine.errors import Refusal
from middleground.engine.history.log import Action
from middleground.engine.text import plural
from middleground.store.codec import load_events
from middleground.store.location import Location

# A stored action is these columns, and then its checksum.
COLUMNS = 'position, at, "by", command, undoes, version, events'
# What a damaged row raises, where a column holds a value of the wrong form or type.
UNREADABLE = (ValueError, TypeError, AttributeError)

_NO_WHOLE_BACKUP = (
    "There is no whole backup beside it. Restore a copy of your own, or import an export into a new database."
)
_ON_A_SERVER = "Restore a backup, or import an export into a new database."


def in_utc(at: datetime) -> datetime:
    """Give a time its zone, UTC, if SQLite has returned it without one."""
    return at if at.tzinfo else at.replace(tzinfo=UTC)


def checksum(slug: str, position: int, at: datetime, *other_columns: object) -> int:
    """The checksum of an action's `COLUMNS`. Databases hold these, so it can never be worked out another way."""
    return crc32("\n".join(map(str, (slug, position, in_utc(at).timestamp(), *other_columns))).encode())


def first_damaged(slug: str, rows: Sequence[Sequence[Any]], length: int, after: int = 0) -> int | None:
    """The position of the first action that is changed or lost, in a log that has reached `length`.

    The actions up to the position `after` are taken as whole.
    """
    for position, row in enumerate(rows[after:], after + 1):
        try:
            if row[0] != position or checksum(slug, *row[:-1]) != row[-1]:
                return position
        except UNREADABLE:
            return position
    return len(rows) + 1 if len(rows) < length else None


def whole_logs(backup: Path) -> dict[str, int | None]:
    """The number of actions in each tournament of a backup, or None where one is damaged. Empty if the file is."""
    try:
        with _opened(backup) as plain:
            if plain.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return {}
            tournaments = plain.execute("SELECT id, slug, position FROM middleground_tournament").fetchall()
            lengths: dict[str, int | None] = {}
            for id, slug, length in tournaments:
                lengths[slug] = length if _is_whole(plain, id, slug, length) else None
            return lengths
    except (sqlite3.Error, *UNREADABLE):
        return {}


def has_whole_notes(backup: Path) -> bool:
    try:
        with _opened(backup) as plain:
            for (text,) in plain.execute("SELECT value FROM middleground_note"):
                json.loads(text)
    except (sqlite3.Error, *UNREADABLE):
        return False
    return True


def advice(location: Location, slug: str | None = None) -> str:
    """A sentence that names the newest backup in which this tournament, or else every tournament, is whole."""
    if not location.path:
        return _ON_A_SERVER
    for backup in _newest_first(location):
        lengths = whole_logs(backup)
        if slug and lengths.get(slug):
            return _restore(backup, lengths[slug])
        if not slug and lengths and all(lengths.values()):
            return _restore(backup)
    return _NO_WHOLE_BACKUP


def advice_on_note(location: Location, slug: str, key: str, read: Callable[[str], object]) -> str:
    """A sentence that names the newest backup in which the tournament is whole and `read` accepts this note."""
    if not location.path:
        return _ON_A_SERVER
    query = (
        "SELECT value FROM middleground_note JOIN middleground_tournament AS t ON t.id = tournament_id "
        "WHERE slug = ? AND key = ?"
    )
    for backup in _newest_first(location):
        with suppress(sqlite3.Error, *UNREADABLE), _opened(backup) as plain:
            for (text,) in plain.execute(query, [slug, key]):
                read(text)
            length = whole_logs(backup).get(slug)
            if length:
                return _restore(backup, length)
    return _NO_WHOLE_BACKUP


def _newest_first(location: Location) -> list[Path]:
    return sorted(location.backups.glob("middleground-*.sqlite3"), reverse=True)  # names begin with their time


def _restore(backup: Path, length: int | None = None) -> str:
    # No folder is given, since a public page may show this.
    holds = f", and holds {plural(length, 'action')} of this tournament" if length else ""
    return f"Restore {backup.name}, from the backups folder beside the database: it is the newest whole backup{holds}."


def _opened(backup: Path) -> closing[sqlite3.Connection]:
    # As immutable, the backup is left exactly as it is, and nothing appears beside it.
    return closing(sqlite3.connect(f"{backup.as_uri()}?immutable=1", uri=True))


def _is_whole(plain: sqlite3.Connection, id: int, slug: str, length: int) -> bool:
    checksummed = "checksum" in [column[1] for column in plain.execute("PRAGMA table_info(middleground_action)")]
    query = f"SELECT {COLUMNS}, {'checksum' if checksummed else 'NULL'} FROM middleground_action"
    try:
        stored = plain.execute(f"{query} WHERE tournament_id = ? ORDER BY position", [id])
        rows = [(position, datetime.fromisoformat(at), *rest) for position, at, *rest in stored]
        if checksummed:
            return first_damaged(slug, rows, length) is None
        # A backup from before checksums has only the rules to vouch for it.
        log = [
            Action(position, at, by, command, load_events(events), undoes)
            for position, at, by, command, undoes, _, events, _ in rows
        ]
        return len(log) == length and audit(log) is None
    except (Refusal, *UNREADABLE):
        return False
