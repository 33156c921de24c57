"""Writing a file whole or not at all."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from middleground.engine.errors import BadInput

ABANDONED_SECONDS = 120  # a file that is still being written is never left alone for so long


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the place of `path` once it is safely on the disk."""
    partial = path.parent / f".middleground-{secrets.token_hex(4)}.part"
    _remove_abandoned(path.parent)
    try:
        partial.touch(0o600 if private else 0o666)
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        hint = " If another program has it open, close it there." if isinstance(error, PermissionError) else ""
        raise BadInput(f"{path} can't be written: {cause_of(error)}.{hint}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def save(path: Path, data: bytes, private: bool = False) -> None:
    with replacing(path, private) as partial:
        partial.write_bytes(data)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"The folder {folder} can't be made: {cause_of(error)}.") from None


def cause_of(error: OSError) -> str:
    """The system's own words, such as "No space left on device", without its number."""
    return error.strerror or "the system refused"


def _remove_abandoned(folder: Path) -> None:
    """Remove the half-written files that a kill left behind, and SQLite's journals of them."""
    with suppress(OSError):
        for partial in folder.glob(".middleground-????????.part*"):
            if time.time() - partial.stat().st_mtime > ABANDONED_SECONDS:
                partial.unlink()
