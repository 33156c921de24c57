"""Fetching the site's games and recording what follows. The site is asked first, and the log locked only afterwards."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from middleground.app.actions import Change, Desk, StoredTournament, now
from middleground.app.tournaments import summaries
from middleground.conquerclub.api.addresses import api_url, games_address
from middleground.conquerclub.api.errors import SiteError
from middleground.conquerclub.api.records import SiteGame, SitePlayer
from middleground.conquerclub.matching.findings import Finding
from middleground.conquerclub.matching.players import to_look_up
from middleground.conquerclub.matching.reconcile import Reconciled, reconcile
from middleground.conquerclub.matching.snapshot import Snapshot, note_uncreated, site_name, take_snapshot
from middleground.conquerclub.matching.waiting import Waiting, waiting
from middleground.engine.decisions import results
from middleground.engine.errors import BadInput, Conflict
from middleground.engine.history.apply import Decision
from middleground.engine.model.events import Events, Recorded
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural, quoted
from middleground.files.saving import save
from middleground.present.views.clock import SilentHolder, overdue_holders
from middleground.store.errors import explained
from middleground.store.log import locked
from middleground.store.notes import TournamentNote
from middleground.store.rate_limits import use_allowance

if TYPE_CHECKING:
    from middleground.conquerclub.api.client import Client

Progress = Callable[[str], None]

RATE = (5, 10.5)  # the site allows 5 requests in 10 seconds; the rest is for delays on the way
QUICK_SECONDS = 5

_SNAPSHOT = TournamentNote("sync", Snapshot)


@dataclass(frozen=True, slots=True)
class Report:
    """How the tournament stands against what the site last showed."""

    at: datetime | None = None  # of the last sync; None if there has been none
    games: int = 0  # of this tournament, on the site
    findings: tuple[Finding, ...] = ()
    waiting: Waiting = field(default_factory=Waiting)
    holders: tuple[SilentHolder, ...] = ()  # past target_hours
    notes: tuple[str, ...] = ()
    partial: bool = False  # read from saved pages, some of which were lacking
    stale: bool = False  # things have changed here since, so that another sync would record something


@dataclass(frozen=True, slots=True)
class Synced:
    change: Change
    report: Report

    @property
    def summary(self) -> str:
        numbers = self.change.after.t.numbers.keys() - self.change.before.t.numbers.keys()
        results = sum(isinstance(event, Recorded) for event in self.change.events)
        return f"{plural(len(numbers), 'game number')} and {plural(results, 'result')}"


def site_client(quick: bool = False, progress: Progress = lambda _: None, keep_in: Path | None = None) -> "Client":
    """`quick` is for a page that someone is waiting on: a short timeout, no retries and no long wait for a turn."""
    from middleground.conquerclub.api.client import Client

    def wait_for_turn() -> None:
        give_up = time.monotonic() + QUICK_SECONDS
        while wait := use_allowance(api_url(), *RATE):
            if quick and time.monotonic() + wait > give_up:
                raise SiteError("The site was asked a moment ago, and it limits how often. Try again in 10 seconds.")
            progress(f"Waiting {wait:.0f} s, to keep to the site's rate limit")
            time.sleep(wait)

    client = Client(wait_for_turn, progress=progress)
    if quick:
        client.seconds, client.pauses = QUICK_SECONDS, ()
    if keep_in:
        client.keep = _keeper(keep_in)
    return client


def sync(desk: Desk, client: "Client | None" = None, dry_run: bool = False) -> Synced:
    """A `SiteError` leaves everything as it was."""
    t, last = _load(desk), _SNAPSHOT.get(desk.slug)
    client = client or site_client()
    games = client.tournament_games(site_name(t))
    asked = {game.number for game in t.games.values() if game.number and not game.result}
    asked -= {game.number for game in games}
    games += client.numbered_games(asked)
    missing = asked - {game.number for game in games}
    players: list[SitePlayer] = []
    # Ids only help to follow a rename, so the results don't wait for them.
    with suppress(SiteError):
        players = client.players(*to_look_up(t, take_snapshot(t, games, now(), last), last))
    return _record(desk, dry_run, games, players, missing)


def sync_files(desk: Desk, files: Sequence[tuple[str, bytes]], dry_run: bool = False) -> Synced:
    """From replies saved in a browser, each with its file's name."""
    from middleground.conquerclub.saved import read_saved

    games, partial = read_saved(_load(desk), files)
    return _record(desk, dry_run, games, from_file=True, partial=partial)


def last_report(stored: StoredTournament) -> Report:
    """Uses no network. The findings are worked out afresh, so one that has been settled is gone at once."""
    snapshot = _SNAPSHOT.get(stored.slug)
    if snapshot is None or stored.t.phase == "signup":
        return Report(holders=tuple(overdue_holders(stored.t, stored.log, now())))
    reconciled = reconcile(stored.t, snapshot)
    return _report(stored, snapshot, reconciled, stale=bool(reconciled.events))


def accept(desk: Desk, numbers: Iterable[int]) -> Change:
    """All or none. Results that were held back are recorded at once."""

    def decide(t: Tournament) -> Events:
        snapshot = _SNAPSHOT.get(desk.slug) or Snapshot(now())
        wanted = [number for number in dict.fromkeys(numbers) if number not in t.accepted]
        if not wanted:
            return ()
        reconciled = reconcile(t, snapshot)
        findings = {finding.number: finding for finding in reconciled.findings}
        decision = Decision(t, *reconciled.events)
        for number in wanted:
            if finding := findings.get(number):
                decision.add(*results.link(decision.t, _to_accept(finding), number))
            decision.add(*results.accept(decision.t, number))
        decision.add(*reconcile(decision.t, snapshot).events)
        return decision.events

    return desk.act("accept", decide)


def ignore(desk: Desk, numbers: Iterable[int]) -> Change:
    """All or none."""

    def decide(t: Tournament) -> Events:
        decision = Decision(t)
        for number in numbers:
            decision.add(*results.ignore(decision.t, number))
        return decision.events

    return desk.act("ignore", decide)


def being_played() -> list[str]:
    """The slugs that a timer should sync. A practice tournament has no games on the site."""
    with explained():
        return sorted(summaries().filter(phase="playing", practice=False).values_list("slug", flat=True))


def _load(desk: Desk) -> Tournament:
    t = desk.load().t
    t.require("ready", "playing", "finished")
    return t


def _record(
    desk: Desk,
    dry_run: bool,
    games: list[SiteGame],
    players: Sequence[SitePlayer] = (),
    missing: Iterable[int] = (),
    from_file: bool = False,
    partial: bool = False,
) -> Synced:
    with locked(desk.slug):
        t = _load(desk)
        snapshot = take_snapshot(t, games, now(), _SNAPSHOT.get(desk.slug), missing, from_file, partial)
        reconciled = reconcile(t, snapshot, players)
        snapshot = note_uncreated(snapshot, reconciled.t)
        if dry_run:
            change = desk.preview(lambda _: reconciled.events)
        else:
            change = desk.act("sync", lambda _: reconciled.events)
            _SNAPSHOT.put(desk.slug, snapshot)
    return Synced(change, _report(change.after, snapshot, reconciled))


def _report(stored: StoredTournament, snapshot: Snapshot, reconciled: Reconciled, stale: bool = False) -> Report:
    t, at, notes = reconciled.t, now(), []
    if not snapshot.games:
        notes.append(
            f"The site showed no games of a tournament called {quoted(site_name(t), 100)}. "
            "If it has another name there, run: middleground set --site-name NAME"
        )
    if snapshot.partial:
        notes.append(
            "Pages of the list are lacking, so only games with a label or a known number were matched. "
            f"Save every page and give them all at once: {games_address(site_name(t))}&page=2 is the second."
        )
    # Waits count up to the last sync, not to now: nobody is overdue for time in which we haven't looked.
    return Report(
        snapshot.at,
        len(snapshot.games),
        reconciled.findings,
        waiting(t, snapshot, snapshot.at, reconciled.perhaps_created),
        tuple(overdue_holders(t, stored.log, at)),
        tuple(notes),
        snapshot.partial,
        stale,
    )


def _to_accept(finding: Finding) -> str:
    if finding.game and any(remedy.verb == "accept" for remedy in finding.remedies):
        return finding.game
    raise Conflict(f"Accepting doesn't settle this. {finding.message}", finding.remedies[0])


def _keeper(folder: Path) -> Callable[[str, bytes], None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise BadInput(f"The folder {folder} can't be made: {getattr(error, 'strerror', error)}.") from None

    def keep(address: str, body: bytes) -> None:
        mode = "players" if "mode=player" in address else "games"
        paths = (folder / f"{now():%Y%m%d-%H%M%S}-{number:02}-{mode}.xml" for number in count(1))
        save(next(path for path in paths if not path.exists()), body)

    return keep
