"""Passwords and tokens. They lie in a private file beside the database, so that no backup or export holds them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from middleground.files.saving import save
from middleground.store.database import connected, exclusively
from middleground.store.errors import explained

T = TypeVar("T")


@dataclass(frozen=True)
class SecretFile(Generic[T]):
    """Secrets by name. The file has the database's name, and then `suffix`."""

    suffix: str
    kind: type[dict[str, T]]

    def read(self) -> dict[str, T]:
        """Give the secrets. A damaged file counts as empty, since the organiser can give them again."""
        with explained():
            try:
                return msgspec.json.decode(connected().beside(self.suffix).read_bytes(), type=self.kind)
            except (FileNotFoundError, msgspec.DecodeError):
                return {}

    @contextmanager
    def changing(self) -> Iterator[dict[str, T]]:
        """Give the secrets under a lock, and save them if the block has changed them."""
        with exclusively(f"secrets {self.suffix}"):
            before = self.read()
            secrets = dict(before)
            yield secrets
            if secrets != before:
                save(connected().beside(self.suffix), msgspec.json.encode(secrets), private=True)
