"""A consistent copy of the whole database, taken while it is in use."""

import os
import shutil
import subprocess
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.db import OperationalError, connection

from middleground.engine.errors import Refusal
from middleground.files.saving import make_folder, replacing
from middleground.store.damage import has_whole_notes, whole_logs
from middleground.store.errors import StoreError, explained
from middleground.store.location import Location
from middleground.store.sqlite_file import is_read_only

DAILY_BACKUPS = 7
_DUMP_CAUSES = {  # by words in pg_dump's complaint
    "version mismatch": "This pg_dump is older than the PostgreSQL server. Install the server's version of it.",
    "No space left": "The disk is full.",
    "output file": "pg_dump could not write in that folder.",
    "permission denied for": "The database's user may not read all of its tables.",
    "password": "PostgreSQL refused pg_dump the password. Put it in the database's address.",
    "connect": "pg_dump could not reach the PostgreSQL server.",
}


def back_up(location: Location, to: Path | None = None, note: str = "backup") -> Path:
    """Copy the database to a new file or into a folder, by default the backups folder beside it."""
    name = f"middleground-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{note}.{'sqlite3' if location.path else 'dump'}"
    with explained():
        if to is None:
            to = location.backups
            make_folder(to)
        target = to / name if to.is_dir() else to
        if target.exists():
            raise StoreError(f"{target} already exists, and a backup never overwrites. Name a new file.")
        with replacing(target, private=True) as partial:
            if location.path:
                _copy(partial)
            else:
                _dump(location.url, partial)
    return target


def back_up_daily(location: Location) -> str | None:
    """Copy a SQLite database, unless that has been done today. If that fails, gives what to tell the organiser."""
    today = f"middleground-{datetime.now(UTC):%Y%m%d}-*-daily.sqlite3"
    if not location.path or is_read_only(location.path) or any(location.backups.glob(today)):
        return None
    try:
        copy = back_up(location, note="daily")
    except Refusal as refusal:
        return f"Today's backup could not be made, and is tried again at each change. {refusal.message}"
    lengths = whole_logs(copy)
    # A damaged copy must never push out a whole one.
    if lengths and all(lengths.values()) and has_whole_notes(copy):
        earlier = sorted(set(location.backups.glob("middleground-*-daily.sqlite3")) - {copy}, reverse=True)
        for old in earlier[DAILY_BACKUPS - 1 :]:
            with suppress(OSError):  # it goes with a later backup
                old.unlink()
    return None


def make_up_daily_backup(location: Location, last_change: datetime) -> str | None:
    """Try again for a daily backup that the last change went without, and give what `back_up_daily` gives."""
    due = f"middleground-{last_change.astimezone(UTC):%Y%m%d}"
    if any(copy.name >= due for copy in location.backups.glob("middleground-*-daily.sqlite3")):
        return None
    return back_up_daily(location)


def _copy(to: Path) -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(to)])
    except OperationalError as error:
        if "locked" in str(error):
            raise
        raise StoreError(f"No backup could be written in {to.parent}. Check that its disk has room.") from error


def _dump(url: str, to: Path) -> None:
    program = shutil.which("pg_dump")
    if not program:
        raise StoreError("A backup of PostgreSQL needs pg_dump, one of its client programs. Put it on the PATH.")
    # The password goes in the environment, where other users of the machine can't read it.
    password = urlsplit(url).password
    secret = {"PGPASSWORD": unquote(password)} if password else {}
    address = url.replace(f":{password}@", "@", 1) if password else url
    command = [program, "--format=custom", "--no-owner", "--no-password", f"--file={to}", f"--dbname={address}"]
    done = subprocess.run(command, env={**os.environ, **secret}, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise StoreError(f"No backup was made. {_why_no_dump(done.stderr)}")


def _why_no_dump(complaint: str) -> str:
    for words, cause in _DUMP_CAUSES.items():
        if words in complaint:
            return cause
    return "pg_dump failed. Run it by hand on the same address to see why."
