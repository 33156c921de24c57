"""Work that the process running the tests is spared. A process that a test starts runs as it does for a user."""

import gc
import os

import pytest
import typer.main
from django.db.backends.signals import connection_created


def pytest_configure():
    gc.set_threshold(50_000)  # as the command line does
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts would compile Django afresh
    connection_created.connect(_do_not_wait_for_the_disk)
    _build_the_command_line_once()


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay to the end, so the collector need not keep looking at them


def _do_not_wait_for_the_disk(connection, **_):
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA synchronous=OFF")


@pytest.fixture
def waiting_for_the_disk():
    """Connections that are opened from now on commit as they do for a user."""
    connection_created.disconnect(_do_not_wait_for_the_disk)
    yield
    connection_created.connect(_do_not_wait_for_the_disk)


def _build_the_command_line_once():
    """Typer reads every command's signature at each call, which takes longer than most commands do."""
    build = typer.main.get_command
    built = {}

    def get_command(app):
        key = (app, len(app.registered_commands))  # commands are registered as they are first wanted
        if key not in built:
            built[key] = build(app)
        return built[key]

    typer.main.get_command = get_command
