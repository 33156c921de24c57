"""A tournament as it is loaded from the database."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple

from middleground.engine.errors import Conflict
from middleground.engine.history.apply import apply
from middleground.engine.history.log import Action, replay_on
from middleground.engine.history.taken_back import public_log
from middleground.engine.model.events import Events
from middleground.engine.model.tournament import Tournament
from middleground.store import log as store
from middleground.store.models import TournamentRow

BY_OWN_LINK = " (by their own link)"  # after the name, where the author of an action is a player


class ChangedSincePreview(Conflict):
    """What a preview or a page rested on has changed since it was made."""

    def __init__(self) -> None:
        super().__init__("The tournament has changed since you looked, so nothing was done. Look again first.")


@dataclass(frozen=True, slots=True)
class StoredTournament:
    slug: str
    practice: bool
    log: Sequence[Action]
    t: Tournament

    @property
    def position(self) -> int:
        return len(self.log)

    def for_the_public(self) -> "StoredTournament":
        """The same tournament, with a log that leaves out words that were taken back."""
        return replace(self, log=public_log(self.log, self.t))

    def with_action(self, by: str, verb: str, events: Events) -> "StoredTournament":
        """Not stored yet. With no events there is no action."""
        if not events:
            return self
        action = Action(self.position + 1, now(), by, verb, events)
        return replace(self, log=[*self.log, action], t=apply(self.t, events))


def load(slug: str) -> StoredTournament:
    return load_row(store.find(slug))


def load_row(row: TournamentRow) -> StoredTournament:
    """Fetch the whole log, but check and replay only what a recent load did not have."""
    rows = store.fetch(row)
    known = _known_start(row.slug, rows)
    new = store.read(row.slug, rows, row.position, after=len(known.log))
    log = [*known.log, *new]
    t = replay_on(known.t, log, new)
    if new:
        _recent.append(_Load(row.slug, rows, log, t))
    return StoredTournament(row.slug, row.practice, log, t)


class _Load(NamedTuple):
    slug: str
    rows: store.ActionRows
    log: Sequence[Action]
    t: Tournament


_recent: deque[_Load] = deque(maxlen=2)


def _known_start(slug: str, rows: store.ActionRows) -> _Load:
    """The latest load that these rows begin with. They are compared, as the file may have been restored or damaged."""
    for each in reversed(_recent.copy()):  # another thread may add one meanwhile
        if each.slug == slug and rows[: len(each.rows)] == each.rows:
            return each
    return _Load(slug, (), (), Tournament())


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
