"""Real processes that race, are killed and run out of disk."""

import os
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from django.db import connections

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions.practice import play_games
from middleground.engine.model import commands as c
from tests.support.cluster import create_database
from tests.support.commands import finish, run_forked, run_in_process, run_process, start_forked
from tests.support.play import Table
from tests.support.stored import stored
from tests.support.victim import Victims

pytestmark = pytest.mark.slow


def at_once(*commands):
    return [finish(process).expecting(None) for process in [start_forked(*command) for command in commands]]


def test_eight_processes_record_different_games_and_all_are_kept(any_database):
    saved = stored(Table.seated(8).open())
    t = saved.load().t
    wanted = {game.id: game.players[1] for game in mg.needed_games(t)[::3][:8]}
    assert [ran.code for ran in at_once(*(("result", id, t.name_of(winner)) for id, winner in wanted.items()))] == [
        0
    ] * 8
    assert {game.id: game.winner for game in saved.load().t.games.values() if game.result} == wanted


def test_of_two_opposite_winners_one_is_kept_and_the_other_is_told(any_database):
    saved = stored(Table.seated(3).open())
    ran = dict(zip(("Ann", "Bo"), at_once(("result", "R1-B1-1", "Ann"), ("result", "R1-B1-1", "Bo")), strict=True))
    t = saved.load().t
    winner = t.name_of(t.game("R1-B1-1").winner)
    assert ran.pop(winner).code == 0
    (told,) = ran.values()
    assert (told.code, f"already won by {winner}" in told.err) == (1, True)


@pytest.mark.parametrize("command", [("open",), ("close", "--yes")])
def test_of_two_opens_or_closes_one_takes_effect(any_database, command):
    table = Table.seated(3) if command == ("open",) else Table.seated(3).open().finish_games()
    saved = stored(table)
    assert sorted(ran.code for ran in at_once(command, command)) == [0, 1]
    assert saved.load().position == len(table.log) + 1


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgres", marks=pytest.mark.heavy)])
def test_four_first_uses_at_once_all_succeed(kind, request, tmp_path):
    target = tmp_path / "new" / "db.sqlite3" if kind == "sqlite" else request.getfixturevalue("unused_postgres")
    assert [ran.code for ran in at_once(*(("new", f"Ring {each}", "--db", target) for each in range(4)))] == [0] * 4
    assert len(run_in_process("list", "--json", "--db", target).json) == 4


@pytest.mark.heavy
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_killed_again_and_again_it_keeps_every_acknowledged_action_and_none_by_half(
    any_database, tmp_path, pytestconfig
):
    def killed_enough():
        before, after = outcomes.count("before"), outcomes.count("after")
        return before and after and before + after >= pytestconfig.getoption("kills")

    chance = Random(1)
    saved = stored(Table.seated(16, attrition=0, round_limit=0, starting_territories=99))
    results, span, outcomes = tmp_path / "results.csv", {}, []
    with Victims() as victims:
        while not killed_enough():
            if saved.load().t.round == 3:
                saved = stored(
                    Table.seated(16, attrition=0, round_limit=0, starting_territories=99), slug=f"t{len(outcomes)}"
                )
            t = saved.load().t
            if not t.current:
                saved.run(c.Open())
                for holder in t.names(mg.silent_holders(t)):
                    saved.run(c.Bombard(holder, draw=True))
            before = saved.load()
            events = play_games(before.t, chance)
            results.write_text("".join(f"{e.game},{t.name_of(e.result.winner)}\n" for e in events), encoding="utf-8")
            command, events = (
                (("results", results), events) if events else (("close", "--yes"), mg.close_round(before.t))
            )

            # The first of each is timed. Kills then fall all over that span, which follows the machine's speed.
            delay = chance.uniform(0.3, 1.1) * span[command[0]] if command[0] in span else 60
            began = time.monotonic()
            acknowledged, killed = victims.run([*map(str, command), "-t", saved.slug], delay)
            after = saved.load()
            done = after.position > before.position
            span[command[0]] = time.monotonic() - began if delay == 60 else span[command[0]] * (0.96 if done else 1.03)

            assert after.log[: before.position] == before.log
            assert [action.events for action in after.log[before.position :]] == [events] * done
            assert done or not acknowledged
            assert killed or acknowledged
            outcomes.append("finished" if not killed else "after" if done else "before")
    assert audit(saved.load().log) is None
    if not any_database.startswith("postgres"):
        with closing(sqlite3.connect(any_database)) as plain:
            assert plain.execute("PRAGMA integrity_check").fetchone() == ("ok",)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
@pytest.mark.parametrize("room", ["none", "for the journal"])
def test_a_full_disk_gives_a_clear_error_and_the_earlier_state(database, room):
    import resource

    def fill_the_disk():
        # As on a full disk, the database can be written over in place but can't grow.
        limit = 0 if room == "none" else Path(database).stat().st_size
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    table = Table.seated(256)
    saved = stored(table)
    connections.close_all()
    said = run_process("open", preexec_fn=fill_the_disk, code=1).err
    assert run_process("status", "--json", preexec_fn=fill_the_disk).json["phase"] == "ready"
    refusal, *others = said.splitlines()
    assert "disk is full" in refusal
    assert all("backup could not be made" in line for line in others)
    assert saved.load().t == table.t
    run_forked("open")


def test_a_backup_taken_during_writes_is_whole(any_database, tmp_path, request):
    saved = stored(Table.seated(8).open())
    t = saved.load().t
    writers = [start_forked("result", game.id, t.name_of(game.players[0])) for game in mg.needed_games(t)[:4]]
    while saved.load().position == 4:
        time.sleep(0.01)
    copy = run_in_process("backup", "-o", tmp_path).out.strip()
    assert [finish(writer).code for writer in writers] == [0] * 4
    assert "never overwrites" in run_in_process("backup", "-o", copy, code=1).err
    full = run_in_process("log", "--json").json
    if any_database.startswith("postgres"):
        restored = create_database(request.getfixturevalue("postgres_server"), f"restored_{os.getpid()}")
        subprocess.run(["pg_restore", "--no-owner", f"--dbname={restored}", copy], check=True)
        copy = restored
    kept = run_in_process("log", "--json", "--db", copy).json
    assert (kept, len(kept) > 4) == (full[: len(kept)], True)
