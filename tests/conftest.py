"""Fixtures for real databases and the real command line. No test sees the user's own data."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from django.db import connections

from middleground.store.database import connect
from middleground.store.location import locate
from middleground.web.settings import web_settings
from tests.support.commands import run_in_process

pytest_plugins = [
    "tests.support.guard",
    "tests.support.inbox",
    "tests.support.postgres",
    "tests.support.selection",
    "tests.support.shortcuts",
    "tests.support.site",
]

_HOME = Path(tempfile.mkdtemp(prefix="middleground-tests-"))
_EMPTY = _HOME / "empty.sqlite3"

for _key in [key for key in os.environ if key.startswith("MIDDLEGROUND_") and key != "MIDDLEGROUND_NO_SKIPS"]:
    del os.environ[_key]
os.environ.update(XDG_DATA_HOME=str(_HOME), MIDDLEGROUND_DB=str(_HOME / "stray.sqlite3"), MIDDLEGROUND_DEBUG="1")

# Django is set up before collection, so that test modules can import services.
connect(locate(str(_EMPTY)), web_settings(locate(str(_EMPTY))))
connections.close_all()


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=20, help="How often a command is killed, on each kind of database.")


def pytest_unconfigure():
    connections.close_all()
    shutil.rmtree(_HOME, ignore_errors=True)


@pytest.fixture
def database(tmp_path, monkeypatch):
    """The path of a new SQLite database, connected and in MIDDLEGROUND_DB."""
    path = str(shutil.copy(_EMPTY, tmp_path / "test.sqlite3"))
    monkeypatch.setenv("MIDDLEGROUND_DB", path)
    connect(locate(path))
    yield path
    connections.close_all()


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.heavy)])
def any_database(request):
    """As `database`, once on SQLite and once on PostgreSQL."""
    return request.getfixturevalue("database" if request.param == "sqlite" else "postgres_database")


@pytest.fixture
def cli(database, tmp_path, monkeypatch):
    """`cli("result", game, name)` runs a command in this process, in an empty folder, and requires exit 0."""
    monkeypatch.chdir(tmp_path)
    return run_in_process
