import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.db import IntegrityError, connection

import middleground as mg
from middleground.app.commands import preview
from middleground.app.stored import ChangedSincePreview, load
from middleground.app.tournaments.catalogue import delete, new_tournament, summaries
from middleground.engine.model import commands as c
from middleground.store import migrations
from middleground.store.database import connect, connected
from middleground.store.errors import StoreError
from middleground.store.location import locate
from middleground.store.models import ActionRow, RateLimitUse
from middleground.store.notes import TournamentNote
from middleground.store.rate_limits import reset_allowance, use_allowance
from tests.support.cluster import free_port
from tests.support.commands import run_in_process, run_process
from tests.support.play import Table
from tests.support.stored import stored


def test_a_stored_log_comes_back_as_it_was(any_database):
    table = Table.seated(["Zoë", "李", "a'b\"c", "Ann"]).play_out().undo()
    record = stored(table).load()
    assert (record.log, record.t) == (table.log, table.t)


def test_many_tournaments_share_a_database_and_are_listed_without_their_logs(any_database):
    stored(Table.seated(3).open())
    new_tournament("Весна", mg.Rules(), "organiser")
    new_tournament("Лето", mg.Rules(), "organiser")
    ActionRow.objects.all().delete()
    assert [(row.slug, row.stage, row.players) for row in summaries()] == [
        ("tournament-2", "Sign-ups", 0),
        ("tournament", "Sign-ups", 0),
        ("winter-ring", "Round 1", 3),
    ]


def test_a_refused_decision_appends_nothing(any_database):
    saved = stored(Table.seated(3))
    with pytest.raises(mg.WrongPhase):
        saved.run(c.Close())
    assert saved.load().position == 3


def test_a_previewed_action_is_refused_once_the_log_has_moved(any_database):
    saved = stored(Table.seated(3))
    seen = preview(saved.slug, c.Withdraw("Ann")).position
    saved.run(c.Open())
    with pytest.raises(ChangedSincePreview):
        saved.run(c.Withdraw("Ann"), expect=seen)
    with pytest.raises(ChangedSincePreview):
        saved.run(c.Undo(), expect=seen)


def test_two_actions_can_never_share_a_position(any_database):
    stored(Table())
    twin = ActionRow.objects.get()
    twin.pk = None
    with pytest.raises(IntegrityError):
        twin.save()


def test_events_of_a_newer_format_are_refused_by_name(any_database, monkeypatch):
    monkeypatch.setattr("middleground.store.log.FORMAT_VERSION", 7)
    monkeypatch.setattr("middleground.store.log.dump_events", lambda _: '[{"type": "teleported"}]')
    stored(Table.seated(3))
    with pytest.raises(mg.Refusal, match="format version 7"):
        load("winter-ring")


def test_a_database_migrated_by_a_newer_release_is_refused(any_database):
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('middleground', '0099_x', '2030-01-01')"
        )
    with pytest.raises(StoreError, match=r"newer Middleground.*0099_x"):
        connect(locate(any_database))


def test_a_backup_is_taken_before_a_migration(any_database, tmp_path, monkeypatch):
    table = Table.seated(3).open()
    stored(table)
    (tmp_path / "later").mkdir()
    (tmp_path / "later" / "9000_later.py").write_text(
        "from django.db import migrations\n"
        "class Migration(migrations.Migration):\n"
        "    dependencies = [('middleground', '0001_initial')]\n"
        "    operations = [migrations.RunSQL('CREATE TABLE later (x integer)')]\n",
        encoding="utf-8",
    )
    monkeypatch.setattr(migrations, "__path__", [*migrations.__path__, str(tmp_path / "later")])
    monkeypatch.setattr("django.db.migrations.loader.reload", lambda module: module)
    connect(locate(any_database))
    assert "later" in connection.introspection.table_names()
    (backup,) = connected().beside("-backups").glob("*before-9000_later*")
    assert b"middleground_action" in backup.read_bytes()
    assert load("winter-ring").t == table.t


def test_the_models_need_no_further_migration(database):
    from django.core.management import call_command

    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


@pytest.mark.parametrize("kind", ["text", "another database"])
def test_a_file_that_is_not_ours_is_left_exactly_as_it_was(tmp_path, kind):
    path = tmp_path / "theirs.db"
    if kind == "text":
        path.write_text("my notes", encoding="utf-8")
    else:
        with closing(sqlite3.connect(path)) as theirs:
            theirs.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    assert "not a Middleground database" in run_in_process("new", "X", "--db", path, code=1).err
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_postgres_database_with_other_tables_is_left_alone(unused_postgres):
    with psycopg.connect(unused_postgres, autocommit=True) as theirs:
        theirs.execute("CREATE TABLE recipes (name text)")
        assert "another program's tables" in run_in_process("list", "--db", unused_postgres, code=1).err
        assert theirs.execute("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'").fetchone() == (1,)


def test_a_postgres_server_that_is_down_is_reported_without_the_password():
    said = run_in_process("list", "--db", f"postgres://me:hunter2@127.0.0.1:{free_port()}/x", code=1).err
    assert "can't be used" in said
    assert "hunter2" not in said


@pytest.mark.parametrize(
    ("target", "said"),
    [
        (".", "is not a file"),
        ("mysql://x/y", "postgres://"),
        ("postgres://", "can't be read"),
        ("file/below", "can't be"),
    ],
)
def test_an_impossible_database_gets_one_clear_line(tmp_path, monkeypatch, target, said):
    monkeypatch.delenv("MIDDLEGROUND_DEBUG")
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    (line,) = run_in_process("list", "--db", target, code=1).err.splitlines()
    assert said in line


@pytest.mark.slow
def test_first_use_needs_no_set_up_whatever_the_path(tmp_path):
    path = tmp_path / "new folder #1" / "é?.sqlite3" if os.name == "posix" else tmp_path / "new folder #1" / "é.db"
    assert run_process("new", "Winter Ring", "--db", path).out.strip() == "winter-ring"
    with closing(sqlite3.connect(path)) as plain:
        assert plain.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_deleted_tournament_can_be_imported_again(any_database):
    table = Table.seated(3).play_out()
    kept = delete(stored(table).slug)
    assert not summaries()
    run_in_process("import", kept)
    assert load("winter-ring").t == table.t


def test_only_a_public_note_changes_the_revision(any_database):
    slug, before = stored(Table()).slug, summaries().get().revision
    TournamentNote("quiet", int).put(slug, 1)
    assert (TournamentNote("quiet", int).get(slug), summaries().get().revision) == (1, before)
    TournamentNote("shown", int, public=True).put(slug, 2)
    assert summaries().get().revision != before


def test_turns_are_rationed(any_database):
    assert [bool(use_allowance("door", 2, 60)) for _ in range(3)] == [False, False, True]
    assert not use_allowance("window", 2, 60)
    reset_allowance("door")
    assert not use_allowance("door", 2, 60)


def test_a_use_from_before_the_clock_was_put_back_holds_nobody_up(database):
    assert not use_allowance("door", 1, 60)
    RateLimitUse.objects.update(at=time.time() + 3600)
    assert not use_allowance("door", 1, 60)


def test_a_commit_waits_for_the_disk(waiting_for_the_disk, database):
    # No kill can show this: only a power cut loses what the system has not yet written.
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone()[0] >= 2  # FULL


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_backup_holds_password_hashes_so_only_its_owner_can_read_it(cli):
    assert Path(cli("backup").out.strip()).stat().st_mode & 0o077 == 0
