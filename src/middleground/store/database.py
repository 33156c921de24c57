"""Connecting to the database, which is created and migrated on first use."""

import pkgutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.db import connection, connections, transaction

from middleground.store import migrations
from middleground.store.backup import back_up
from middleground.store.errors import StoreError, explained
from middleground.store.location import Location

APPS = ["django.contrib.contenttypes", "django.contrib.auth", "django.contrib.sessions", "middleground.store"]
APPLICATION_ID = int.from_bytes(b"MdGr")
WAIT_SECONDS = 30

_DURABLE = "PRAGMA synchronous=FULL"


def connect(location: Location, extra: Mapping[str, Any] | None = None) -> None:
    """Open the database. `extra` adds Django settings, and counts only the first time in a process."""
    database = _sqlite(location.path) if location.path else _postgres(location.url)
    database["LOCATION"] = location
    if settings.configured:
        connections.close_all()
        connections.settings["default"] = connections.configure_settings({"default": database})["default"]
        connections["default"] = connections.create_connection("default")
    else:
        # With no TIME_ZONE Django leaves the process's own zone alone; times are stored in UTC.
        base = {"INSTALLED_APPS": APPS, "USE_I18N": False, "TIME_ZONE": None, "LOGGING_CONFIG": None}
        settings.configure(**{**base, **(extra or {})}, DATABASES={"default": database})
        django.setup()
    with explained():
        if location.path:
            _claim(location, location.path)
            if not extra and not _can_share(location.path):
                # On a full disk SQLite can't make the file through which it shares. Alone, a command can still read.
                connection.settings_dict["OPTIONS"]["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {_DURABLE}"
        if _unapplied():
            _migrate(location)


def _can_share(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=WAIT_SECONDS)) as plain:
            plain.execute("PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        return "disk" not in str(error)
    return True


def connected() -> Location:
    location: Location = connection.settings_dict["LOCATION"]
    return location


@contextmanager
def exclusively(purpose: str) -> Iterator[None]:
    """A transaction that no other with the same purpose runs beside. On SQLite every transaction is one."""
    with explained(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s, hashtext(%s))", [APPLICATION_ID, purpose])
        yield


def _sqlite(path: Path) -> dict[str, Any]:
    options = {"transaction_mode": "IMMEDIATE", "timeout": WAIT_SECONDS, "init_command": _DURABLE}
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options, "CONN_MAX_AGE": None}


def _postgres(url: str) -> dict[str, Any]:
    try:
        import dj_database_url
        import psycopg  # noqa: F401 - Django's own error for a missing driver is a traceback
    except ImportError:
        raise StoreError(
            'PostgreSQL needs its driver. In the project\'s folder run: pip install ".[postgres]"'
        ) from None
    try:
        database = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        database = {}
    if not database.get("NAME"):
        raise StoreError(
            "The PostgreSQL address can't be read. Write postgres://user:password@host/database, with signs in the "
            "password percent-encoded (# as %23)."
        )
    options: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": {"connect_timeout": 10, **options}}


def _claim(location: Location, path: Path) -> None:
    """Look at the header before connecting, since merely connecting can change a stranger's file."""
    if _is_ready(path):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with _file_lock(location):
        if not _is_ready(path):
            with closing(sqlite3.connect(path, timeout=WAIT_SECONDS)) as plain:
                plain.executescript(f"PRAGMA application_id={APPLICATION_ID}; PRAGMA journal_mode=WAL;")


def _is_ready(path: Path) -> bool:
    if not path.exists():
        return False
    if not path.is_file():
        raise StoreError(f"{path} is not a file. Name a database file, such as {path / 'tournaments.sqlite3'}.")
    with path.open("rb") as file:
        header = file.read(100)
    if header and (header[:16] != b"SQLite format 3\0" or int.from_bytes(header[68:72]) != APPLICATION_ID):
        raise StoreError(f"{path} is not a Middleground database, so it was left alone. Name another file.")
    return header[18:19] == b"\2"  # write-ahead logging is on


def _file_lock(location: Location) -> AbstractContextManager[Any]:
    from filelock import FileLock

    return FileLock(location.beside(".lock"), timeout=4 * WAIT_SECONDS)


def _applied() -> set[str]:
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM django_migrations WHERE app = 'middleground'")
        return {name for (name,) in cursor.fetchall()}


def _unapplied() -> set[str]:
    # Ours depend on Django's, so this quick look stands for all of them.
    known, applied = {module.name for module in pkgutil.iter_modules(migrations.__path__)}, _applied()
    if newer := applied - known:
        raise StoreError(f"A newer Middleground has changed this database ({max(newer)}). Install it to open it.")
    return known - applied


def _migrate(location: Location) -> None:
    from django.db.migrations.executor import MigrationExecutor

    if _applied() and (unapplied := _unapplied()):
        back_up(location, note=f"before-{min(unapplied)}")
    # One transaction, so that first uses can race and a kill leaves no half-made tables.
    with connection.constraint_checks_disabled(), exclusively("migration"):
        if not _unapplied():
            return
        if not _applied() and connection.introspection.table_names():
            raise StoreError("That database holds another program's tables, so it was left alone. Use an empty one.")
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
