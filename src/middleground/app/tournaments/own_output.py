"""Telling our own output, which may be written over, from a file that has something else in it."""

from contextlib import suppress
from hashlib import sha256

from middleground.app.stored import StoredTournament
from middleground.engine.errors import Refusal
from middleground.store.errors import StoreError
from middleground.store.export import read_archive
from middleground.store.notes import TournamentNote

REMEMBERED = 500

_WRITTEN = TournamentNote(
    "written",
    list[str],
    if_lost="The list of files that were written was damaged, and is dropped. Replacing one of them asks first.",
)


def remember(slug: str, data: bytes) -> None:
    """Keep the fingerprint of a post, table or picture that was written to a file."""
    with suppress(StoreError):  # a read-only database still gives its files
        known = _WRITTEN.get(slug) or []
        if _fingerprint(data) not in known:
            _WRITTEN.put(slug, [*known, _fingerprint(data)][-REMEMBERED:])


def is_own_output(slug: str, data: bytes) -> bool:
    """Whether this is a post, table or picture of the tournament, exactly as it was written."""
    return _fingerprint(data) in (_WRITTEN.get(slug) or [])


def is_earlier_export(stored: StoredTournament, data: bytes) -> bool:
    """Whether this is an export of the tournament that has no action which the log lacks."""
    try:
        theirs = read_archive(data).log
    except Refusal:
        return False
    return list(theirs) == list(stored.log[: len(theirs)])


def _fingerprint(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]
