"""Damage is noticed, and there is a backup to go back to."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from django.db import connection, connections

from middleground.store.backup import DAILY_BACKUPS
from middleground.store.damage import checksum
from middleground.store.database import connected
from middleground.store.log import locked
from tests.released.facts import HERE as RELEASED
from tests.support.commands import run_in_process
from tests.support.play import BEGAN, Table
from tests.support.stored import stored

SPOIL = "UPDATE middleground_action SET events = replace(events, 'Ann', 'Anm') WHERE position = 2"


def execute(path, sql):
    with closing(sqlite3.connect(path)) as plain, plain:
        plain.execute(sql)


def daily_backups():
    return sorted(connected().backups.glob("*daily*"))


@pytest.fixture
def next_day(monkeypatch):
    """Call it to move the backups' clock on by a day."""

    class Clock:
        today = datetime.now(UTC)

        def now(self, zone):
            return self.today

        def move_on(self):
            self.today += timedelta(days=1)

    monkeypatch.setattr("middleground.store.backup.datetime", clock := Clock())
    return clock.move_on


def test_the_checksum_is_worked_out_as_it_always_was():
    assert checksum("winter-ring", 2, BEGAN, "Zoë", "undo", 1, 2, "[]") == 2650909538


@pytest.mark.parametrize(
    ("damage", "position"),
    [
        (SPOIL, 2),
        ("UPDATE middleground_action SET events = '[{' WHERE position = 2", 2),
        ("UPDATE middleground_action SET \"by\" = 'organises' WHERE position = 3", 3),
        ("UPDATE middleground_action SET command = 'opem' WHERE position = 4", 4),
        ("UPDATE middleground_action SET at = '2026-01-05 12:00:01' WHERE position = 1", 1),
        ("UPDATE middleground_action SET undoes = 3 WHERE position = 4", 4),
        ("UPDATE middleground_action SET version = version + 1 WHERE position = 4", 4),
        ("DELETE FROM middleground_action WHERE position = 2", 2),
        ("DELETE FROM middleground_action WHERE position = 4", 4),
        ("DELETE FROM middleground_action", 1),
    ],
)
def test_a_changed_or_lost_action_is_named(any_database, damage, position):
    stored(Table.seated(3).open()).load()  # so that nothing remembered from a whole log can hide the damage
    with connection.cursor() as cursor:
        cursor.execute(damage)
    assert f"Action {position} of winter-ring is damaged" in run_in_process("status", code=1).err


def test_the_refusal_names_the_newest_backup_that_is_whole(cli, database):
    empty = cli("backup").out.strip()
    stored(Table.seated(3))
    older = cli("backup").out.strip()
    cli("open")
    whole, spoiled, short, cut = (Path(cli("backup").out.strip()) for _ in range(4))
    execute(spoiled, SPOIL)
    execute(short, "DELETE FROM middleground_action WHERE position = 4")
    cut.write_bytes(cut.read_bytes()[:50_000])
    execute(database, SPOIL)
    said = cli("status", code=1).err
    assert (whole.name in said, "holds 4 actions" in said) == (True, True)

    connections.close_all()
    data = Path(database).read_bytes()
    for spoiled_bytes in (data[:50_000], b"\0" * 50_000, data.replace(b"CREATE TABLE", b"CREATE T\xc1BLE")):
        Path(database).write_bytes(spoiled_bytes)
        assert whole.name in cli("status", code=1).err

    for each in (whole, Path(older), *daily_backups()):
        each.unlink()
    assert Path(empty).exists()
    assert "no whole backup" in cli("status", code=1).err


def test_actions_of_format_1_are_guarded_from_their_migration_on(tmp_path):
    old = shutil.copyfile(RELEASED / "format-1.sqlite3", tmp_path / "old.sqlite3")
    run_in_process("list", "--db", old)
    execute(old, "UPDATE middleground_action SET command = 'opem' WHERE position = 4")
    assert "before-0002" in run_in_process("status", "-t", "winter-ring", "--db", old, code=1).err


def test_a_format_1_log_that_is_already_damaged_keeps_no_other_from_opening(tmp_path):
    old = shutil.copyfile(RELEASED / "format-1.sqlite3", tmp_path / "old.sqlite3")
    execute(old, "UPDATE middleground_action SET at = '2026-0q-05' WHERE position = 50")
    assert "no whole backup" in run_in_process("status", "-t", "winter-ring", "--db", old, code=1).err
    assert run_in_process("status", "--json", "-t", "spring-ring", "--db", old).json["round"] == 1


@pytest.mark.slow
def test_no_flipped_bit_changes_an_export_silently(cli, database):
    cli("import", RELEASED / "format-1.json")
    export, whole = cli("export").out, Path(database).read_bytes()
    chance, refused = Random(1), 0
    for trial, at in enumerate(chance.sample([at for at, byte in enumerate(whole) if byte], 60)):
        flipped = bytearray(whole)
        flipped[at] ^= 1 << chance.randrange(8)
        Path(f"{trial}.sqlite3").write_bytes(flipped)
        ran = cli("export", "--db", f"{trial}.sqlite3", code=None)
        assert (ran.code, ran.out) in ((0, export), (1, ""))
        refused += ran.code
    assert refused > 10


@pytest.mark.slow
def test_each_day_with_a_change_gets_one_backup_and_the_last_few_are_kept(cli, next_day):
    stored(Table.seated(3))
    by_hand = Path(cli("backup").out.strip())
    for day in range(DAILY_BACKUPS + 2):
        next_day()
        cli("rename", f"Ann{day or ''}", "Annie")
        cli("rename", "Annie", f"Ann{day + 1}")
    next_day()
    cli("status")
    assert by_hand.exists()
    assert [len(cli("log", "--json", "--db", each).json) for each in daily_backups()] == [7, 9, 11, 13, 15, 17, 19]


def test_damaged_backups_never_push_out_a_whole_one(cli, database, next_day):
    stored(Table.seated(3))
    cli("open")
    (whole,) = daily_backups()
    execute(database, SPOIL)
    for _ in range(DAILY_BACKUPS + 1):
        next_day()
        with locked("winter-ring"):  # as for a change of options, which doesn't read the log
            pass
    assert whole.name in cli("status", code=1).err
    assert (whole.exists(), len(daily_backups())) == (True, DAILY_BACKUPS + 2)


def test_a_daily_backup_that_fails_blocks_no_change(cli):
    stored(Table.seated(3))
    connected().backups.write_text("a file in the folder's place", encoding="utf-8")
    cli("open")
    assert cli("status", "--json").json["phase"] == "playing"
