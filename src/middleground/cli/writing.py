"""Writing a command's output to a file, without destroying what is there."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from middleground import app
from middleground.cli.context import chosen, confirm
from middleground.cli.output import say, show_document
from middleground.engine.errors import BadInput
from middleground.files.saving import cause_of, save
from middleground.store.export import MAX_ARCHIVE
from middleground.store.location import locate

if TYPE_CHECKING:
    from middleground.app.stored import StoredTournament

Replace = Annotated[bool, typer.Option("--yes", "-y", help="Replace a file that has something else in it.")]

_DATABASE_HEADERS = (b"SQLite format 3\0", b"PGDMP")
_BESIDE_THE_DATABASE = ("", "-journal", "-wal", "-shm", ".secret", ".tokens", ".notify")


def write_output(stored: "StoredTournament", name: str, data: bytes, yes: bool) -> None:
    """Write a post, table or picture to the file, or for `-` to standard output."""
    if name == "-":
        show_document(data)
        return
    path = Path(os.path.realpath(name))
    there = _contents(name, path)
    if there and there != data and not app.tournaments.own_output.is_own_output(stored.slug, there):
        _ask(name, f"is not as Middleground wrote it for {stored.t.name}", yes)
    save(path, data)
    app.tournaments.own_output.remember(stored.slug, data)
    say(f"Wrote {name}")


def write_export(stored: "StoredTournament", name: str, yes: bool) -> None:
    """Write the export to the file, or for `-` to standard output."""
    data = app.tournaments.exports.export(stored)
    if name == "-":
        show_document(data)
        return
    path = Path(os.path.realpath(name))
    there = _contents(name, path)
    if there and not app.tournaments.own_output.is_earlier_export(stored, there):
        _ask(name, f"is not an earlier export of {stored.t.name}", yes)
    save(path, data)
    say(f"Wrote {name}")


def _contents(name: str, path: Path) -> bytes:
    """Read the file that is about to be replaced. A database, or anything that is no plain file, is refused."""
    if path in (locate(chosen.database).beside(suffix) for suffix in _BESIDE_THE_DATABASE):
        raise BadInput(f"{name} is the database, or a file of its. Name another file.")
    if not os.path.exists(path):  # noqa: PTH110 - Path's raises on a long name
        return b""
    if not path.is_file():
        raise BadInput(f"{name} can't be written: it is a folder or a device. Name a file.")
    try:
        with path.open("rb") as file:
            there = file.read(MAX_ARCHIVE + 1)
    except OSError as error:
        raise BadInput(
            f"{name} can't be written: {cause_of(error)}. If another program has it open, close it."
        ) from None
    if there.startswith(_DATABASE_HEADERS):
        raise BadInput(f"{name} is a database or a backup, which is never written over. Name another file.")
    return there


def _ask(name: str, why: str, yes: bool) -> None:
    if not yes:
        say(f"{name} already exists, and {why}. What is in it would be lost.")
    confirm(f"Replace {name}", yes)
