"""The public pages as files, and what has to change in a place for it to hold them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated

import msgspec

from middleground.app.publishing.histories import AnotherHistory, Parting, compare
from middleground.app.publishing.reuse import Reuse
from middleground.app.stored import now
from middleground.engine.errors import Conflict
from middleground.engine.history.log import Action

MANIFEST = ".middleground.json"
RECORD = "export.json"
MADE = "<!--made-->"  # in a page, where the time of its making goes

# No part begins with a dot, so a name can't lead out of the folder.
_Name = Annotated[str, msgspec.Meta(pattern=r"\A(?:[\w-]+/)*[\w-][\w.-]*\Z")]

Read = Callable[[str], bytes | None]
Changes = dict[str, bytes | None]  # None removes the file


@dataclass(frozen=True, slots=True)
class Site:
    log: Sequence[Action]  # the public one, which the files hold as RECORD
    files: Mapping[str, bytes]
    stamps: Mapping[str, str]  # of the files that the next publishing may take as they are: see reuse.py
    pictures: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)  # of moments: each is drawn only once
    kept: frozenset[str] = frozenset()  # the pictures that posts link, which are never removed
    replacing: str = ""  # the fingerprint of another history that the organiser chose to replace


@dataclass(frozen=True, slots=True)
class _Manifest:
    """Lies among the files, so that whoever publishes there next knows which are ours."""

    made: datetime
    files: frozenset[_Name] = frozenset()
    kept: frozenset[_Name] = frozenset()
    stamps: Mapping[str, str] = field(default_factory=dict)


def changes_for(site: Site, read: Read) -> Changes:
    """Empty if the place is up to date. Made in this order, they can be interrupted without losing track of a file."""
    parting = parting_at(read, site.log)
    if parting and parting.fingerprint != site.replacing:
        raise AnotherHistory(parting)
    old = _manifest(read)
    files = {RECORD: site.files[RECORD], **site.files}  # first, so that no page is ever ahead of the record
    for name, draw in site.pictures.items():
        files[name] = (name in old.files and read(name)) or draw()
    kept = old.kept | site.kept
    names = frozenset(files) | kept

    def differing(made: datetime) -> Changes:
        manifest = msgspec.json.encode(_Manifest(made, names, kept, site.stamps), order="deterministic")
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


def reuse_from(read: Read) -> Reuse:
    """The files that are in a place, as they were before they got their date."""
    old = _manifest(read)

    def published(name: str) -> bytes | None:
        data = read(name)
        if data and name.endswith(".html"):
            return data.replace(_date(old.made), MADE.encode())
        return data

    return Reuse(published, old.stamps)


def parting_at(read: Read, ours: Sequence[Action]) -> Parting | None:
    """None if no pages are there, or if their record is an earlier part of ours."""
    if all(read(name) is None for name in files_listed(read)):
        return None
    return compare(ours, read(RECORD))


def files_listed(read: Read) -> frozenset[str]:
    """The names of the files that Middleground has written there, or had begun to write."""
    return _manifest(read).files


def _manifest(read: Read) -> _Manifest:
    data = read(MANIFEST)
    if data is None:
        return _Manifest(now())
    try:
        return msgspec.json.decode(data, type=_Manifest)
    except (msgspec.DecodeError, UnicodeError):
        raise Conflict(
            f"{MANIFEST}, the list of the files published there, is damaged. Put it back, or publish elsewhere."
        ) from None


def _dated(name: str, data: bytes, made: datetime) -> bytes:
    if not name.endswith(".html"):
        return data
    return data.replace(MADE.encode(), _date(made))


def _date(made: datetime) -> bytes:
    return f"{made:%d %b %Y, %H:%M} UTC".encode()
