"""Damage to what is kept beside the log, and a backup that fails, are told plainly."""

import os

import pytest

from middleground.app.access.accounts import owner
from middleground.app.site.last_sync import SNAPSHOT
from middleground.app.stored import now
from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.store.backup import DAILY_BACKUPS, back_up
from middleground.store.database import connected
from middleground.store.errors import StoreError
from middleground.store.location import locate
from middleground.store.notes import TournamentNote
from tests.store.test_damage import daily_backups, execute, next_day  # noqa: F401 - a fixture
from tests.support.console import CONSOLE, do, said
from tests.support.play import Table
from tests.support.stored import stored
from tests.web.conftest import visitor  # noqa: F401 - a fixture

KEPT = TournamentNote("counts", dict[str, int])
SPOILT = ["'x' || value", "CAST(x'ff' || value AS TEXT)", "'[1]'"]


def spoil(database, key, how=SPOILT[0]):
    execute(database, f"UPDATE middleground_note SET value = {how} WHERE key = '{key}'")


@pytest.fixture
def slug(cli):
    slug = stored(Table.seated(3)).slug
    cli("open")
    SNAPSHOT.put(slug, Snapshot(now()))
    KEPT.put(slug, {"Ann": 1})
    return slug


@pytest.mark.parametrize("how", SPOILT)
def test_a_damaged_sync_is_dropped_with_a_word(cli, database, slug, how):
    spoil(database, "sync", how)
    assert "What the last sync saw was damaged" in cli("status").err


@pytest.mark.parametrize("how", SPOILT)
def test_the_next_sync_mends_it(cli, database, slug, site, how):
    spoil(database, "sync", how)
    cli("sync")
    assert "damaged" not in cli("status").err


def test_the_console_tells_of_a_damaged_sync(database, slug, visitor):  # noqa: F811
    spoil(database, "sync")
    assert "What the last sync saw was damaged" in said(visitor(owner()).get(CONSOLE))


@pytest.mark.parametrize("how", SPOILT)
def test_a_note_that_cannot_be_fetched_again_names_the_newest_backup_that_has_it_whole(database, slug, how):
    whole = back_up(connected())
    spoil(database, "counts", how)
    back_up(connected())
    with pytest.raises(StoreError, match=f"counts of winter-ring is damaged. Restore {whole.name}"):
        KEPT.get(slug)


def test_backups_with_a_damaged_note_push_out_no_whole_one(database, slug, next_day):  # noqa: F811
    whole = daily_backups()[0]
    spoil(database, "counts")
    for _ in range(DAILY_BACKUPS):
        next_day()
        SNAPSHOT.put(slug, Snapshot(now()))
    assert whole.exists()


@pytest.fixture
def no_backups(cli):
    stored(Table.seated(3))
    connected().backups.write_text("a file in the folder's place", encoding="utf-8")


def test_the_terminal_tells_once_of_a_daily_backup_that_failed(cli, no_backups):
    assert cli("open").err.count("Today's backup could not be made") == 1


def test_status_tells_of_it_until_one_is_made(cli, no_backups):
    cli("open")
    assert "backup could not be made" in cli("status").err
    connected().backups.unlink()
    assert "backup" not in cli("status").err
    assert len(daily_backups()) == 1


def test_the_console_tells_of_a_daily_backup_that_failed(no_backups, visitor):  # noqa: F811
    assert "Today's backup could not be made" in said(do(visitor(owner()), "open"))


def test_a_fault_of_our_own_shows_no_exception_text(cli, slug, monkeypatch):
    monkeypatch.delenv("MIDDLEGROUND_DEBUG")
    monkeypatch.setattr("middleground.app.stored.load", lambda _: {}["inner key"])
    assert "inner key" not in cli("export", code=1).err


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for pg_dump is a shell script")
@pytest.mark.parametrize(
    ("complaint", "cause"),
    [("aborting because of server version mismatch", "older than the PostgreSQL server"), ("boom", "by hand")],
)
def test_a_failed_pg_dump_is_told_in_our_own_words(tmp_path, monkeypatch, complaint, cause):
    program = tmp_path / "pg_dump"
    program.write_text(f"#!/bin/sh\necho 'pg_dump: error: {complaint}' >&2\nexit 1\n", encoding="utf-8")
    program.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(StoreError, match=cause) as refused:
        back_up(locate("postgresql://127.0.0.1/ring"), tmp_path / "copy.dump")
    assert complaint not in refused.value.message
