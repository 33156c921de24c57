"""PostgreSQL fixtures."""

import os
from uuid import uuid4

import pytest
from django.db import connections

from middleground.store.database import connect
from middleground.store.location import locate
from tests.support.cluster import cluster, create_database, postgres_programs
from tests.support.needs import lacking


@pytest.fixture(scope="session")
def postgres_server():
    if not (programs := postgres_programs()):
        lacking("PostgreSQL is not installed, so its tests were not run.")
    with pytest.MonkeyPatch.context() as patch, cluster(programs, fsync="off") as address:
        patch.setenv("PATH", str(programs), prepend=os.pathsep)
        yield address


@pytest.fixture
def unused_postgres(postgres_server):
    """The address of a database with no tables."""
    return create_database(postgres_server, f"test_{uuid4().hex}")


@pytest.fixture(scope="session")
def _migrated(postgres_server):
    """The name of a database with empty tables. Copying it is much quicker than migrating."""
    connect(locate(create_database(postgres_server, "migrated")))
    connections.close_all()
    return "migrated"


@pytest.fixture
def postgres_database(postgres_server, _migrated, monkeypatch):
    address = create_database(postgres_server, f"test_{uuid4().hex}", copy_of=_migrated)
    monkeypatch.setenv("MIDDLEGROUND_DB", address)
    connect(locate(address))
    yield address
    connections.close_all()
