"""Where the database is, and the folder for the files that go with it."""

import os
from dataclasses import dataclass
from pathlib import Path

from middleground.engine.errors import BadInput


@dataclass(frozen=True, slots=True)
class Location:
    path: Path | None = None  # SQLite
    url: str = ""  # PostgreSQL

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else _data_folder()

    @property
    def backups(self) -> Path:
        return self.beside("-backups")

    def beside(self, suffix: str) -> Path:
        """A file or folder that belongs to this database."""
        return self.folder / f"{self.path.name if self.path else 'postgres'}{suffix}"


def locate(target: str | None = None) -> Location:
    target = target or os.environ.get("MIDDLEGROUND_DB")
    if not target:
        return Location(_data_folder() / "middleground.sqlite3")
    if target.startswith(("postgres://", "postgresql://")):
        return Location(url=target)
    if "://" in target:
        raise BadInput("The database must be the path of a SQLite file, or an address that begins postgres://.")
    return Location(Path(os.path.realpath(os.path.expanduser(target))))  # noqa: PTH111 - Path's raises on an odd `~x`


def _data_folder() -> Path:
    from platformdirs import user_data_path  # slow to import, and not needed when the database is named

    return user_data_path("middleground", appauthor=False)
