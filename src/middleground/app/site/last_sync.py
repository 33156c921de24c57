"""What the site last showed, and the decisions that rest on it. Nothing here uses the network."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from middleground.app.site.answers import Answers
from middleground.app.stored import StoredTournament, now
from middleground.conquerclub.api.addresses import games_address
from middleground.conquerclub.api.records import SitePlayer
from middleground.conquerclub.matching.findings import Finding
from middleground.conquerclub.matching.reconcile import reconcile
from middleground.conquerclub.matching.snapshot import Snapshot, as_recorded, site_name
from middleground.conquerclub.matching.timeline import timeline_of
from middleground.engine.decisions import results
from middleground.engine.model.commands import BLANK, Command, SetOptions, Settle, Unaccept
from middleground.engine.model.events import Events, Recorded
from middleground.engine.model.player import MemberId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural, quoted
from middleground.present.agenda.waiting import Waiting, waiting
from middleground.present.sheet import Hint
from middleground.present.site.causes import Cause, by_cause, proposals
from middleground.store.notes import TournamentNote

SNAPSHOT = TournamentNote(
    "sync",
    Snapshot,
    if_lost="What the last sync saw was damaged, and is dropped. No result is lost, and a sync fetches it again.",
)


@dataclass(frozen=True)
class RecordSync(Command):
    """Records what follows from the site's games, which have already been fetched."""

    verb = "sync"
    snapshot: Snapshot


@dataclass(frozen=True)
class RecordCheck(Command):
    """Records the site's details of the entrants, which have already been fetched."""

    verb = "check"
    players: Sequence[SitePlayer]
    asked: frozenset[MemberId]  # those who were looked up


@dataclass(frozen=True, slots=True)
class Report:
    """How the tournament stands against what the site last showed."""

    snapshot: Snapshot | None = None  # None if there has been no sync
    findings: tuple[Finding, ...] = ()
    waiting: Waiting = field(default_factory=Waiting)
    notes: tuple[Hint, ...] = ()
    stale: bool = False  # things have changed here since, so that another sync would record something
    causes: tuple[Cause, ...] = ()  # the findings, grouped
    perhaps_created: frozenset[str] = frozenset()  # games with no number that may be on the site all the same

    @property
    def at(self) -> datetime | None:
        return self.snapshot.at if self.snapshot else None

    @property
    def games(self) -> int:
        """How many games of this tournament the site showed."""
        return len(self.snapshot.games) if self.snapshot else 0

    @property
    def proposals(self) -> Settle:
        return proposals(self.findings)


def sync_summary(before: Tournament, after: Tournament, events: Events) -> str:
    numbers = after.numbers.keys() - before.numbers.keys()
    results = sum(isinstance(event, Recorded) for event in events)
    return f"{plural(len(numbers), 'game number')} and {plural(results, 'result')}"


def begun_on_the_site(slug: str) -> set[int]:
    snapshot = SNAPSHOT.get(slug)
    return snapshot.begun if snapshot else set()


def keep_snapshot(after: StoredTournament, snapshot: Snapshot) -> None:
    last = SNAPSHOT.get(after.slug)
    if not last or last.at <= snapshot.at:  # one that waited for a preview may have been overtaken
        SNAPSHOT.put(after.slug, as_recorded(snapshot, after.t, after.position))


def last_report(stored: StoredTournament) -> Report:
    """Judge the last snapshot afresh, so that a finding which has been settled is gone at once."""
    snapshot = SNAPSHOT.get(stored.slug)
    if snapshot is None or stored.t.phase == "signup":
        return Report()
    return report_on(stored, snapshot)


def report_on(stored: StoredTournament, snapshot: Snapshot) -> Report:
    timeline = timeline_of(stored.log)
    reconciled = reconcile(stored.t, snapshot, timeline)
    t, notes = reconciled.t, []
    if not snapshot.games and any(opened <= snapshot.at for opened in timeline.opened.values()):
        text = (
            f"The site showed no games of a tournament called {quoted(site_name(t), 100)}. "
            "If you have created some, it may have another name there."
        )
        notes.append(Hint(text, SetOptions(site_name=BLANK)))
    if snapshot.partial:
        text = (
            "Pages of the list are lacking, so some games may not have been seen. "
            f"Save every page and give them all at once: {games_address(site_name(t))}&page=2 is the second."
        )
        notes.append(Hint(text))
    for fault in results.excused_on_every_game(t):
        notes.append(Hint(f"You accept this on every game: {fault}.", Unaccept(fault)))
    # Waits count up to the last sync, not to now: nobody is overdue for time in which we haven't looked.
    waits = waiting(t, stored.log, snapshot, snapshot.at, reconciled.perhaps_created)
    findings, causes = reconciled.findings, by_cause(t, snapshot, reconciled.findings)
    stale = bool(reconciled.events)
    return Report(snapshot, findings, waits, tuple(notes), stale, causes, reconciled.perhaps_created)


def answers_to_findings(stored: StoredTournament) -> Answers:
    return Answers(stored.t, SNAPSHOT.get(stored.slug) or Snapshot(now()), timeline_of(stored.log))


def sync_again(stored: StoredTournament) -> Events:
    """What follows from what the site last showed, without asking it again."""
    snapshot = SNAPSHOT.get(stored.slug)
    if snapshot is None or stored.t.phase == "signup":
        return ()
    return reconcile(stored.t, snapshot, timeline_of(stored.log)).events
