"""Fetching the site's games and recording what follows. The site is asked first, and the log locked only afterwards."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from middleground.app.commands import Outcome, execute, rehearse
from middleground.app.site.last_sync import SNAPSHOT, RecordSync, Report, report_on, sync_summary
from middleground.app.stored import StoredTournament, load, now
from middleground.app.tournaments.catalogue import summaries
from middleground.conquerclub.api.addresses import api_url
from middleground.conquerclub.api.client import Client, Reply
from middleground.conquerclub.api.errors import SiteError
from middleground.conquerclub.api.records import SitePlayer
from middleground.conquerclub.matching.players import to_look_up
from middleground.conquerclub.matching.snapshot import site_name, take_snapshot
from middleground.conquerclub.saved import SavedFile, read_saved
from middleground.engine.errors import WrongPhase
from middleground.engine.model.tournament import Tournament
from middleground.files.saving import make_folder, save
from middleground.store.errors import explained
from middleground.store.log import locked
from middleground.store.rate_limits import use_allowance

Progress = Callable[[str], None]

RATE = (5, 10.5)  # the site allows 5 requests in 10 seconds; the rest is for delays on the way
QUICK_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Synced:
    command: RecordSync
    outcome: Outcome
    report: Report

    @property
    def summary(self) -> str:
        return sync_summary(self.outcome.before.t, self.outcome.after.t, self.outcome.events)


def site_client(quick: bool = False, progress: Progress = lambda _: None, keep_in: Path | None = None) -> Client:
    """A client that keeps to the site's rate limit.

    `quick` is for a page that someone is waiting on: a short timeout, no retries and no long wait for a turn.
    """

    def wait_for_turn() -> None:
        give_up = time.monotonic() + QUICK_SECONDS
        while True:
            wait = use_allowance(api_url(), *RATE)
            if not wait:
                return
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


def sync(slug: str, by: str, client: Client | None = None, dry_run: bool = False) -> Synced:
    """Ask the site, and record what follows. A `SiteError` leaves everything as it was."""
    t, last = _load(slug), SNAPSHOT.get(slug)
    client = client or site_client()
    asked_at = now()  # a game that is created while the site answers may not be in the reply
    games = client.tournament_games(site_name(t))
    asked = {game.number for game in t.games.values() if game.number and not game.result}
    asked -= {game.number for game in games}
    games += client.numbered_games(asked)
    missing = asked - {game.number for game in games}
    players: list[SitePlayer] = []
    # Ids only help to follow a rename, so the results don't wait for them.
    with suppress(SiteError):
        players = client.players(*to_look_up(t, take_snapshot(t, games, now(), last), last))
    with locked(slug):  # another sync may have been quicker
        stored, last = load(slug), SNAPSHOT.get(slug)
        snapshot = take_snapshot(stored.t, games, asked_at, last, missing, players=players, position=stored.position)
        return _record(slug, by, RecordSync(snapshot), dry_run)


def sync_files(slug: str, by: str, files: Sequence[SavedFile], dry_run: bool = False) -> Synced:
    """As `sync`, from replies that were saved in a browser."""
    games, partial = read_saved(_load(slug), files)
    with locked(slug):
        stored, last = load(slug), SNAPSHOT.get(slug)
        snapshot = take_snapshot(
            stored.t, games, now(), last, from_file=True, partial=partial, position=stored.position
        )
        return _record(slug, by, RecordSync(snapshot), dry_run)


def being_played() -> list[str]:
    """The slugs that a timer should sync. A practice tournament has no games on the site."""
    with explained():
        return sorted(summaries().filter(phase="playing", practice=False).values_list("slug", flat=True))


def refuse_practice(stored: StoredTournament) -> None:
    if stored.practice:
        raise WrongPhase("This is a practice, so its players and games are made up, and none is on the site.")


def _load(slug: str) -> Tournament:
    stored = load(slug)
    refuse_practice(stored)
    stored.t.require("ready", "playing", "finished")
    return stored.t


def _record(slug: str, by: str, command: RecordSync, dry_run: bool) -> Synced:
    outcome = rehearse(slug, command) if dry_run else execute(slug, command, by)
    return Synced(command, outcome, report_on(outcome.after, command.snapshot))


def _keeper(folder: Path) -> Callable[[Reply], None]:
    make_folder(folder)

    def keep(reply: Reply) -> None:
        paths = (folder / f"{now():%Y%m%d-%H%M%S}-{number:02}-{reply.subject}.xml" for number in count(1))
        save(next(path for path in paths if not path.exists()), reply.body)

    return keep
