"""A database file that is replaced under the running app."""

import os
import shutil
from pathlib import Path

import pytest

from middleground.engine.model import commands as c
from middleground.store.errors import StoreError
from tests.store.test_damage import execute
from tests.support.play import Table
from tests.support.stored import stored
from tests.web.conftest import visitor  # noqa: F401 - a fixture

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows can't move a file that is open.")


@pytest.fixture
def saved(database):
    """A tournament whose file has been moved aside, with a copy in its place."""
    saved = stored(Table.seated(3))
    Path(database).rename(f"{database}.old")
    shutil.copy(f"{database}.old", database)
    return saved


def test_neither_file_is_written(database, saved):
    before = Path(database).read_bytes()
    with pytest.raises(StoreError, match="has been replaced"):
        saved.run(c.Open())
    assert [Path(each).read_bytes() for each in (database, f"{database}.old")] == [before, before]


@pytest.mark.parametrize("path", ["/", "/t/winter-ring/", "/t/winter-ring/console/", "/api/v1/tournaments", "/health"])
def test_every_page_says_so(saved, visitor, path):  # noqa: F811
    reply = visitor().get(path)
    assert (reply.status_code, "has been replaced" in reply.text) == (503, True)


def test_a_deleted_file_is_not_made_again(database, saved, visitor):  # noqa: F811
    Path(database).unlink()
    visitor().get("/")
    assert not Path(database).exists()


def test_putting_the_file_back_lets_it_go_on(database, saved):
    Path(f"{database}.old").replace(database)
    assert saved.run(c.Open()).changed


def test_starting_again_uses_the_new_file(saved, cli):
    cli("open")
    assert cli("status", "--json").json["phase"] == "playing"


def test_a_copy_written_over_the_same_file_is_what_pages_show(database, visitor, tmp_path):  # noqa: F811
    stored(Table.seated(3))
    copy = shutil.copy(database, tmp_path / "copy.sqlite3")
    # One change to each, so that SQLite's own count of changes can't tell them apart.
    execute(database, "UPDATE middleground_tournament SET name = 'Winter Here'")
    execute(copy, "UPDATE middleground_tournament SET name = 'Winter Copy'")
    assert "Winter Here" in visitor().get("/").text
    shutil.copyfile(copy, database)
    assert "Winter Copy" in visitor().get("/").text
