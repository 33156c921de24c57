"""A tournament as it is loaded from the database."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache

from middleground.engine.errors import Conflict
from middleground.engine.history.apply import apply
from middleground.engine.history.log import Action, replay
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
    return _replayed(row.slug, row.practice, store.fetch(row), row.position)


@lru_cache(maxsize=2)  # a command loads for its preview, and again under the lock
def _replayed(slug: str, practice: bool, rows: store.ActionRows, length: int) -> StoredTournament:
    log = store.read(slug, rows, length)
    return StoredTournament(slug, practice, log, replay(log))


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
