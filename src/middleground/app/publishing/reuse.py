"""Taking a slow file from where it was published, in place of making it again.

A file's stamp is a hash of this program, of all that the file is made from, and of the file itself. So a change to any
of the three has it made again, and nothing needs to be told of the change.
"""

from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path

import middleground


def _hash_of_the_program() -> bytes:
    """Of its files, since two checkouts can differ and have one version."""
    digest = sha256(middleground.__version__.encode())
    for path in sorted(Path(middleground.__file__).parent.rglob("*")):
        if path.suffix in (".py", ".html", ".ttf"):
            digest.update(path.read_bytes())
    return digest.digest()


_PROGRAM = _hash_of_the_program()  # now, as an upgrade may replace the files while this process runs on


class Reuse:
    """One making of a site. `published` gives a file that is there already, and `stamped` has the stamps there."""

    def __init__(self, published: Callable[[str], bytes | None], stamped: Mapping[str, str]) -> None:
        self._published, self._stamped = published, stamped
        self.stamps: dict[str, str] = {}  # of the new site's files

    def take(self, name: str, source: str) -> bytes | None:
        """The published file, if this program made it from the same `source` and it is whole."""
        data = self._published(name) if name in self._stamped else None
        if data is None or _stamp(name, source, data) != self._stamped[name]:
            return None
        return data

    def stamp(self, name: str, source: str, data: bytes) -> None:
        self.stamps[name] = _stamp(name, source, data)


def _stamp(name: str, source: str, data: bytes) -> str:
    digest = sha256(_PROGRAM)
    digest.update(sha256(f"{name} {source}".encode()).digest())
    digest.update(data)
    return digest.hexdigest()[:32]
