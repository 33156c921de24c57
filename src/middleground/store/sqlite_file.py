"""The SQLite file itself: recognising it, and keeping the whole database in it alone."""

import atexit
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from django.db import connections

from middleground.store.damage import advice
from middleground.store.errors import StoreError
from middleground.store.location import Location

APPLICATION_ID = int.from_bytes(b"MdGr")
WAIT_SECONDS = 30


class FileIdentity(NamedTuple):
    """What tells a file from another that is later given its name."""

    device: int
    inode: int


def is_ready(path: Path) -> bool:
    """Whether the file exists and has the rollback journal. A file that is not ours is refused."""
    if not path.exists():
        return False
    if not path.is_file():
        raise StoreError(f"{path} is not a file. Name a database file, such as {path / 'tournaments.sqlite3'}.")
    # Only the header is read, since merely connecting can change a stranger's file.
    with path.open("rb") as file:
        header = file.read(100)
    if header and (header[:16] != b"SQLite format 3\0" or int.from_bytes(header[68:72]) != APPLICATION_ID):
        if Location(path).backups.is_dir():
            raise StoreError(f"{path} is damaged, or another file has taken its place. {advice(Location(path))}")
        raise StoreError(f"{path} is not a Middleground database, so it was left alone. Name another file.")
    return header[18:19] == b"\1"  # 2 is write-ahead logging


def make_ready(path: Path) -> None:
    """Create the file, or move into it whatever an earlier release left in its write-ahead log."""
    if is_ready(path):
        return
    from filelock import FileLock  # slow to import, and needed once in a file's life

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(Location(path).beside(".lock"), timeout=4 * WAIT_SECONDS):
        if is_ready(path):
            return
        try:
            with closing(sqlite3.connect(path, timeout=2)) as plain:
                plain.executescript(f"PRAGMA journal_mode=DELETE; PRAGMA application_id={APPLICATION_ID};")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StoreError(
                "The database needs updating, but another program has it open, probably an older Middleground. "
                "Nothing was changed. Close that program and try again."
            ) from None


def identity(path: Path) -> FileIdentity | None:
    """The identity of the file that is now at this path, or None if there is none."""
    try:
        found = path.stat()
    except OSError:
        return None
    return FileIdentity(found.st_dev, found.st_ino)


def is_read_only(path: Path) -> bool:
    # Writing needs the folder too, for the journal.
    return path.exists() and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))


def temporary_copy(path: Path) -> Path:
    """A writable copy of the database, which is removed when the program ends."""
    folder = Path(tempfile.mkdtemp(prefix="middleground-"))
    atexit.register(_discard, folder)
    for suffix in ("", "-wal", "-journal"):
        part = Location(path).beside(suffix)
        if part.exists():
            shutil.copyfile(part, folder / part.name)
    return folder / path.name


def _discard(folder: Path) -> None:
    connections.close_all()  # Windows can't remove an open file
    shutil.rmtree(folder, ignore_errors=True)
