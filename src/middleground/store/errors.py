"""What a database's failures mean to the organiser."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection

from middleground.engine.errors import Refusal
from middleground.files.saving import cause_of
from middleground.store.damage import advice

_CAUSES = {
    ("disk is full", "no space left", "could not extend", "disk i/o error", "file too large", "quota"): (
        "The database can't be written: its disk is full or failing. Nothing was changed. Free some space."
    ),
    ("readonly", "read-only", "unable to open", "permission denied"): (
        "The database can't be written. Nothing was changed. Check the permissions of its file and folder."
    ),
    ("is locked", "is busy"): "Another program is holding the database. Nothing was changed. Try again in a moment.",
    ("authentication failed", "no password supplied"): "The database can't be used: it refuses that user or password.",
    ("does not exist",): "The database can't be used: its server has no such database or user.",
    ("connection", "resolve host", "translate host"): (
        "The database can't be used: its server doesn't answer. Check its address, and that it is running."
    ),
}
_UNKNOWN = (
    "The database can't be used, and nothing was changed. With MIDDLEGROUND_DEBUG=1 the terminal gives the details."
)
_DAMAGE = ("malformed", "not a database", "unsupported file format", "could not decode", "no such table", "no such col")


class StoreError(Refusal):
    """The database can't be used."""


@contextmanager
def explained() -> Iterator[None]:
    """Turn any failure of the database inside the block into a `StoreError` that the organiser can act on."""
    try:
        yield
    except (Error, sqlite3.Error, OSError) as error:
        raise explanation(error) from error
    except UnicodeDecodeError as error:
        # SQLite's own message quotes the damaged bytes, and Python fails to decode that message.
        if error.object.startswith(b"malformed database schema"):
            raise damaged("The database") from error
        raise


def damaged(what: str, slug: str | None = None) -> StoreError:
    """The refusal for damage to the database or to one tournament, which says what to restore."""
    return StoreError(f"{what} is damaged. {advice(connection.settings_dict['LOCATION'], slug)}")


def explanation(error: Exception) -> StoreError:
    """The refusal that says what a database driver's error means, going by the words of its message."""
    text = " ".join(str(error).split()).lower()
    if any(sign in text for sign in _DAMAGE):
        return damaged("The database")
    for signs, message in _CAUSES.items():
        if any(sign in text for sign in signs):
            return StoreError(message)
    if isinstance(error, OSError):
        return StoreError(f"The database can't be used: {cause_of(error)}.")
    return StoreError(_UNKNOWN)
