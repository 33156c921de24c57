"""Writing a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from middleground.engine.errors import BadInput


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the place of `path` once it is safely on the disk."""
    partial = path.parent / f".middleground-{secrets.token_hex(4)}.part"
    try:
        partial.touch(0o600 if private else 0o666)
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        hint = " If another program has it open, close it there." if isinstance(error, PermissionError) else ""
        raise BadInput(f"{path} can't be written: {error.strerror or error}.{hint}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def save(path: Path, data: bytes, private: bool = False) -> None:
    with replacing(path, private) as partial:
        partial.write_bytes(data)
