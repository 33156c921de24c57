"""A command that writes a file replaces its own earlier output, and nothing else unasked."""

import shutil
from pathlib import Path

import pytest

from tests.support.play import Table
from tests.support.stored import stored

WRITERS = [
    "export -o out.json",
    "export --csv games -o out.csv",
    "post -o out.txt",
    "post title -o out",
    "map -o o.svg",
]


@pytest.fixture(autouse=True)
def tournament(cli):
    stored(Table.seated(3))


@pytest.fixture(params=WRITERS)
def words(request):
    return request.param.split()


def test_its_own_output_is_replaced_after_the_tournament_has_moved_on(cli, words):
    cli(*words)
    first = Path(words[-1]).read_bytes()
    cli("open")
    cli("set", "--name", "Spring Ring")
    cli(*words)
    assert Path(words[-1]).read_bytes() != first


def test_output_that_was_edited_is_kept(cli, words):
    cli(*words)
    edited = Path(words[-1]).read_bytes() + b"my own words"
    Path(words[-1]).write_bytes(edited)
    assert "--yes" in cli(*words, code=1).err
    assert Path(words[-1]).read_bytes() == edited


def test_yes_replaces_another_file(cli, words):
    Path(words[-1]).write_bytes(b"a shopping list")
    cli(*words, "--yes")
    assert b"shopping" not in Path(words[-1]).read_bytes()


def test_a_backup_is_never_replaced(cli, words):
    cli("backup", "-o", words[-1])
    assert "never written over" in cli(*words, "--yes", code=1).err
    cli("status", "--db", words[-1])


def test_an_export_with_actions_that_we_lack_is_kept(cli, database):
    shutil.copy(database, "theirs.sqlite3")
    cli("open", "--db", "theirs.sqlite3")
    cli("export", "-o", "out.json", "--db", "theirs.sqlite3")
    assert "not an earlier export" in cli("export", "-o", "out.json", code=1).err


def test_a_post_does_not_replace_an_export(cli):
    cli("export", "-o", "out.json")
    cli("post", "-o", "out.json", code=1)
    cli("verify", "out.json")
