"""Comparing this tournament's record with the one that is published, and saying where they part."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from middleground.engine.errors import Conflict, Refusal
from middleground.engine.history.log import Action
from middleground.engine.history.taken_back import same_action
from middleground.engine.text import plural
from middleground.present.views.narrative import entries
from middleground.store.export import Archive, read_archive


@dataclass(frozen=True, slots=True)
class Parting:
    """The published record is not an earlier part of ours."""

    lines: Sequence[str]  # where the two part, for the organiser
    record: bytes  # theirs, as it is published; empty if it is missing
    archive: Archive | None = None  # None if it can't be read

    @property
    def fingerprint(self) -> str:
        """Names their record, so that only the one which was previewed is replaced."""
        return sha256(self.record).hexdigest()[:12]


class AnotherHistory(Conflict):
    """Publishing would replace actions that this copy lacks."""

    def __init__(self, parting: Parting) -> None:
        super().__init__(" ".join(["The pages there were left alone.", *parting.lines]))
        self.parting = parting


def compare(ours: Sequence[Action], record: bytes | None) -> Parting | None:
    """None if the published `record` is our log, or an earlier part of it."""
    if not record:
        return Parting(["Their record, export.json, is missing, so there is no telling whose they are."], b"")
    try:
        archive = read_archive(record)
    except Refusal as refusal:
        return Parting(["Their record, export.json, can't be compared with this one.", refusal.message], record)
    theirs = archive.log
    shared = 0
    while shared < min(len(ours), len(theirs)) and same_action(ours[shared], theirs[shared]):
        shared += 1
    if shared == len(theirs):
        return None
    if shared == 0:
        lines = ["They are another tournament's.", f"It has {_rest(theirs, 0)}"]
    elif shared == len(ours):
        lines = [
            f"They are from a later copy of this tournament, which goes on after action {shared}.",
            f"It has {_rest(theirs, shared)}",
        ]
    else:
        lines = [
            f"They are from another copy of this tournament, and the two part after action {shared}.",
            f"From there, the published one has {_rest(theirs, shared)}",
            f"This one has {_rest(ours, shared)}",
        ]
    return Parting(lines, record, archive)


def _rest(log: Sequence[Action], shared: int) -> str:
    """The actions after the shared ones: how many, and the first in words."""
    first = entries(log[: shared + 1], shared)[0]
    words = first.lines[0] if first.lines else f"{first.action.command}."
    made = f"by {first.action.by} on {first.action.at:%d %b %Y at %H:%M} UTC"
    count = len(log) - shared
    if count == 1:
        return f"1 action, {made}: {words}"
    return f"{plural(count, 'action')}, the first {made}: {words}"
