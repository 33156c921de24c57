"""The SQLite file alone is the whole database, also where an earlier release left it otherwise."""

import ctypes
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings

from middleground.app.access.accounts import owner
from middleground.app.access.tokens import api_token, text_of
from middleground.store.log import find, locked
from tests.released.facts import HERE as RELEASED
from tests.support.commands import finish, run_forked, run_in_process, run_process, start_forked
from tests.support.server import serving

RENAME = "UPDATE middleground_action SET \"by\" = 'the latest change' WHERE position = 6"


def authors(database):
    return [action["by"] for action in run_in_process("log", "--json", "-t", "spring-ring", "--db", database).json]


def as_the_earlier_release(path):
    plain = sqlite3.connect(path, isolation_level=None)
    plain.execute("PRAGMA journal_mode=WAL")
    plain.execute("PRAGMA schema_version")
    return closing(plain)


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copyfile(RELEASED / "format-1.sqlite3", tmp_path / "old.sqlite3"))


@pytest.fixture
def abandoned(old, tmp_path):
    """A format-1 database as a closed console window leaves it: its latest change is only in the `-wal`."""
    (folder := tmp_path / "left #1").mkdir()
    with as_the_earlier_release(old) as plain:
        plain.execute(RENAME)
        for suffix in ("", "-wal", "-shm"):
            shutil.copyfile(f"{old}{suffix}", folder / f"old.sqlite3{suffix}")
    assert b"the latest change" not in (folder / "old.sqlite3").read_bytes()
    return folder / "old.sqlite3"


@pytest.mark.slow
def test_a_copy_is_whole_while_the_server_runs_and_after_it_is_killed(old, tmp_path):
    run_in_process("list", "--db", old)
    token = text_of(api_token(find("spring-ring"), owner()))
    env = {"MIDDLEGROUND_DB": str(old), "MIDDLEGROUND_SECRET_KEY": settings.SECRET_KEY}
    with serving(tmp_path / "log", env) as server, server.client(headers={"Authorization": f"Bearer {token}"}) as api:
        for game in ("R1-B1-2", "R1-B3-2", "R1-M1"):
            reply = api.post("/api/v1/tournaments/spring-ring/results", json={"game": game, "winner": "Ann"})
            if game == "R1-M1":
                server.process.kill()
            copy = shutil.copyfile(old, tmp_path / f"{game}.sqlite3")
            assert len(authors(copy)) == reply.json()["position"] > 6


@pytest.mark.slow
def test_a_leftover_write_ahead_log_goes_into_the_file_and_its_backup(abandoned, tmp_path):
    runs = [start_forked("list", "--db", abandoned) for _ in range(3)]
    assert [finish(each).code for each in runs] == [0, 0, 0]
    assert not Path(f"{abandoned}-wal").exists()
    for each in (abandoned, min(Path(f"{abandoned}-backups").iterdir())):
        assert authors(shutil.copyfile(each, tmp_path / f"copy of {each.name}"))[-1] == "the latest change"


@pytest.mark.slow
def test_a_file_that_an_earlier_release_has_open_is_left_to_it_until_it_closes(old):
    with as_the_earlier_release(old) as plain:
        assert "Close that program" in run_forked("list", "--db", old, code=1).err
        plain.execute(RENAME)
        assert plain.execute("SELECT count(*) FROM middleground_turn").fetchone() == (0,)  # not migrated
    assert authors(old)[-1] == "the latest change"


def test_the_file_stays_whole_if_an_earlier_release_tries_it_meanwhile(old):
    run_in_process("list", "--db", old)
    with as_the_earlier_release(old):
        pass
    with locked("spring-ring") as row:
        row.stage = "the latest change"
        row.save()
    assert b"the latest change" in old.read_bytes()


def obey_file_modes():
    """Root ignores file modes through one capability, which this gives up for the program about to start."""
    drop_from_bounding_set, override_file_modes = 24, 1
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(drop_from_bounding_set, override_file_modes, 0, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file modes")
@pytest.mark.parametrize("updated", [False, True])
@pytest.mark.parametrize("folder_mode", [0o555, 0o755])
@pytest.mark.slow
def test_a_read_only_copy_can_be_read_and_is_left_as_it_was(abandoned, tmp_path, updated, folder_mode):
    def run(*arguments, code=0):
        env = {"MIDDLEGROUND_DB": str(abandoned), "MIDDLEGROUND_TOURNAMENT": "spring-ring", "TMPDIR": str(scratch)}
        return run_process(*arguments, env=env, code=code, preexec_fn=obey_file_modes)

    def files():
        return {each.name: each.read_bytes() for each in abandoned.parent.iterdir() if each.is_file()}

    (scratch := tmp_path / "scratch").mkdir()
    if updated:
        run("list")
    before = files()
    for name in before:
        (abandoned.parent / name).chmod(0o444)
    abandoned.parent.chmod(folder_mode)
    assert run("export").json["log"][-1]["by"] == "the latest change"
    assert "can't be written" in run("result", "R1-M1", "Ann", code=1).err
    assert (files(), list(scratch.iterdir())) == (before, [])
