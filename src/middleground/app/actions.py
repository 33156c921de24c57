"""The one way a tournament changes: load, decide and append, in one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from middleground.app.exports import export_to_folder
from middleground.engine.errors import Conflict
from middleground.engine.history.apply import apply
from middleground.engine.history.log import Action, last_undoable, replay
from middleground.engine.model.events import Closed, Events
from middleground.engine.model.tournament import Tournament
from middleground.present.views.stage import stage
from middleground.store import log as store

Decide = Callable[[Tournament], Events]


class Moved(Conflict):
    """The log is no longer where it was when the action was previewed."""


@dataclass(frozen=True, slots=True)
class StoredTournament:
    """A tournament as it was loaded."""

    slug: str
    log: Sequence[Action]
    t: Tournament

    @property
    def position(self) -> int:
        return len(self.log)


@dataclass(frozen=True, slots=True)
class Change:
    """An action, done or previewed. With no events, nothing changed."""

    before: StoredTournament
    after: StoredTournament
    events: Events
    warning: str | None = None


@dataclass(frozen=True, slots=True)
class Desk:
    """One tournament, and who is acting on it."""

    slug: str
    by: str

    def load(self) -> StoredTournament:
        return load(self.slug)

    def preview(self, decide: Decide, expect: int | None = None) -> Change:
        """What `act` would do. Pass its `before.position` to `act` as `expect`."""
        return self._decide(load(self.slug, expect), "preview", decide)

    def act(self, command: str, decide: Decide, expect: int | None = None) -> Change:
        """Returns once committed. `decide` runs under the lock, so it must not use the network or ask anything."""
        with store.locked(self.slug) as row:
            change = self._decide(_record(self.slug, store.read(row), expect), command, decide)
            if change.events:
                store.append(row, change.after.log[-1:], change.after.t, stage(change.after.t))
        if any(isinstance(event, Closed) for event in change.events) or _finishes(change):
            return replace(change, warning=export_to_folder(self.slug, change.after.log, change.after.t))
        return change

    def undo(self, expect: int | None = None) -> Change:
        with store.locked(self.slug) as row:
            before = _record(self.slug, store.read(row), expect)
            undone = last_undoable(before.log)
            after = _record(self.slug, [*before.log, self._action(before, "undo", undoes=undone.position)])
            store.append(row, after.log[-1:], after.t, stage(after.t))
        return Change(before, after, undone.events)

    def _decide(self, before: StoredTournament, command: str, decide: Decide) -> Change:
        events = decide(before.t)
        if not events:
            return Change(before, before, ())
        log = [*before.log, self._action(before, command, events)]
        return Change(before, StoredTournament(self.slug, log, apply(before.t, events)), events)

    def _action(self, before: StoredTournament, command: str, events: Events = (), undoes: int | None = None) -> Action:
        return Action(before.position + 1, now(), self.by, command, events, undoes)


def load(slug: str, expect: int | None = None) -> StoredTournament:
    """Refused if the log is no longer at the position `expect`."""
    return _record(slug, store.read(store.find(slug)), expect)


def _record(slug: str, log: Sequence[Action], expect: int | None = None) -> StoredTournament:
    if expect not in (None, len(log)):
        raise Moved("The tournament has changed since you looked, so nothing was done. Look again first.")
    return StoredTournament(slug, log, replay(log))


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _finishes(change: Change) -> bool:
    return change.after.t.phase == "finished" != change.before.t.phase
