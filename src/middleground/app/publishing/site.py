"""The public pages as files, and what has to change in a place for it to hold them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated

import msgspec

from middleground.app.stored import now
from middleground.engine.errors import Conflict

MANIFEST = ".middleground.json"
MADE = "<!--made-->"  # in a page, where the time of its making goes

# No part begins with a dot, so a name can't lead out of the folder.
_Name = Annotated[str, msgspec.Meta(pattern=r"\A(?:[\w-]+/)*[\w-][\w.-]*\Z")]

Read = Callable[[str], bytes | None]
Changes = dict[str, bytes | None]  # None removes the file


@dataclass(frozen=True, slots=True)
class Site:
    slug: str
    changed: datetime  # when the tournament last did
    files: Mapping[str, bytes]
    pictures: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)  # of moments: each is drawn only once
    kept: frozenset[str] = frozenset()  # the pictures that posts link, which are never removed


@dataclass(frozen=True, slots=True)
class _Manifest:
    """Lies among the files, so that whoever publishes there next knows which are ours."""

    tournament: str
    changed: datetime
    made: datetime
    files: frozenset[_Name] = frozenset()
    kept: frozenset[_Name] = frozenset()


def changes_for(site: Site, read: Read) -> Changes:
    """Empty if the place is up to date. Made in this order, they can be interrupted without losing track of a file."""
    old = _manifest(site, read)
    files = dict(site.files)
    for name, draw in site.pictures.items():
        files[name] = (name in old.files and read(name)) or draw()
    kept = old.kept | site.kept
    names = frozenset(files) | kept

    def differing(made: datetime) -> Changes:
        manifest = msgspec.json.encode(_Manifest(site.slug, site.changed, made, names, kept), order="deterministic")
        wanted = {MANIFEST: manifest} | {name: _dated(name, data, made) for name, data in files.items()}
        return {name: data for name, data in wanted.items() if read(name) != data}

    if not differing(old.made):
        return {}
    writes = differing(now())
    for name in sorted(writes.keys() - old.files - {MANIFEST}):
        if read(name) is not None:
            raise Conflict(f"{name} is already there, and Middleground didn't write it. Move it, or publish elsewhere.")
    removals: Changes = {name: None for name in sorted(old.files - names) if read(name) is not None}
    return removals | writes


def _manifest(site: Site, read: Read) -> _Manifest:
    data = read(MANIFEST)
    if data is None:
        return _Manifest(site.slug, site.changed, now())
    try:
        manifest = msgspec.json.decode(data, type=_Manifest)
    except (msgspec.DecodeError, UnicodeError):
        raise Conflict(
            f"{MANIFEST}, the list of the files published there, is damaged. Put it back, or publish elsewhere."
        ) from None
    if manifest.tournament != site.slug:
        raise Conflict("Another tournament is published there. Give this one a folder of its own.")
    if site.changed < manifest.changed <= now():  # a time in the future is a wrong clock's
        raise Conflict(
            "The pages there are from a later copy of this tournament, so they were left alone. Import the export that "
            "they link to, or else publish again after your next change to this copy."
        )
    return manifest


def _dated(name: str, data: bytes, made: datetime) -> bytes:
    if not name.endswith(".html"):
        return data
    return data.replace(MADE.encode(), f"{made:%d %b %Y, %H:%M} UTC".encode())
