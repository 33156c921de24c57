"""Connecting to the database, which is created and migrated on first use."""

import atexit
import pkgutil
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.signals import request_started
from django.db import connection, connections, transaction
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from middleground.store import migrations
from middleground.store.backup import back_up
from middleground.store.errors import StoreError, explained
from middleground.store.location import Location
from middleground.store.sqlite_file import (
    APPLICATION_ID,
    WAIT_SECONDS,
    identity,
    is_read_only,
    is_ready,
    make_ready,
    temporary_copy,
)

APPS = ["django.contrib.contenttypes", "django.contrib.auth", "django.contrib.sessions", "middleground.store"]

# An older release turns write-ahead logging on merely by trying the file. Even then, each commit goes into the file.
_DURABLE = "PRAGMA synchronous=EXTRA; PRAGMA wal_autocheckpoint=1"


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
        atexit.register(connections.close_all)
    with explained():
        if location.path and is_read_only(location.path):
            _open_read_only(location.path)
            return
        if location.path:
            make_ready(location.path)
            connection.settings_dict["FILE"] = identity(location.path)
        unapplied = _unapplied()
        if unapplied:
            if _applied():
                back_up(location, note=f"before-{min(unapplied)}")
            _migrate()


def _open_read_only(path: Path) -> None:
    """Open a file that can't be written. If it needs migrating, open a migrated copy, also read-only."""
    if not is_ready(path) or _unapplied():
        path = temporary_copy(path)
        make_ready(path)
        _switch_to(str(path))
        _migrate()
    _switch_to(f"{path.as_uri()}?mode=ro")


def _switch_to(name: str) -> None:
    connection.close()
    connection.settings_dict["NAME"] = name


def connected() -> Location:
    location: Location = connection.settings_dict["LOCATION"]
    return location


def require_the_same_file() -> None:
    """Refuse to go on once the file has been replaced, moved or deleted.

    Open connections would keep the old file and new ones get the new, so a change could go where nobody sees it again.
    """
    opened, path = connection.settings_dict.get("FILE"), connected().path
    if opened and path and identity(path) != opened:
        raise StoreError(
            "The database file has been replaced, moved or deleted since Middleground started, so nothing more is read "
            "or saved. Close Middleground's window, or stop it, and start it again."
        )


def _with_the_same_file(execute: Callable[..., Any], *statement: Any) -> Any:
    require_the_same_file()
    return execute(*statement)


@receiver(connection_created)
def _check_before_each_statement(connection: Any, **_: Any) -> None:
    if _with_the_same_file not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _with_the_same_file)


@receiver(request_started)
def _read_the_file_afresh(**_: Any) -> None:
    """Empty SQLite's cache before each request, in case a backup has been copied over the file.

    SQLite would notice only if the two files had different counts of changes.
    """
    if connection.vendor == "sqlite" and connection.connection:
        with suppress(sqlite3.Error):  # the request's own statements will meet the trouble, and explain it
            connection.connection.execute("PRAGMA shrink_memory")


@contextmanager
def exclusively(purpose: str) -> Iterator[None]:
    """Start a transaction, after waiting for any other with the same purpose. SQLite waits for every other."""
    with explained(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s, hashtext(%s))", [APPLICATION_ID, purpose])
        yield


def _sqlite(path: Path) -> dict[str, Any]:
    options = {"transaction_mode": "IMMEDIATE", "timeout": WAIT_SECONDS, "init_command": _DURABLE}
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options, "CONN_MAX_AGE": None}


def _postgres(url: str) -> dict[str, Any]:
    try:  # an optional extra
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


def _applied() -> set[str]:
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM django_migrations WHERE app = 'middleground'")
        return {name for (name,) in cursor.fetchall()}


def _unapplied() -> set[str]:
    """Our migrations that the database lacks. They depend on Django's, so those need no check of their own."""
    known = {module.name for module in pkgutil.iter_modules(migrations.__path__)}
    applied = _applied()
    newer = applied - known
    if newer:
        raise StoreError(f"A newer Middleground has changed this database ({max(newer)}). Install it to open it.")
    return known - applied


def _migrate() -> None:
    from django.db.migrations.executor import MigrationExecutor  # slow to import, and seldom needed

    # One transaction, so that first uses can race and a kill leaves no half-made tables.
    with connection.constraint_checks_disabled(), exclusively("migration"):
        if not _unapplied():
            return
        if not _applied() and connection.introspection.table_names():
            raise StoreError("That database holds another program's tables, so it was left alone. Use an empty one.")
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
