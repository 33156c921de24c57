import pytest

from middleground.engine.model import commands as c
from tests.support.git_host import git_host
from tests.support.play import Table
from tests.support.stored import stored


@pytest.fixture
def host(tmp_path):
    with git_host(tmp_path / "host") as running:
        yield running


@pytest.fixture
def saved(database):
    """Round 1 of three players, with no odds to wait for."""
    saved = stored(Table.seated(3).open())
    saved.run(c.SetOptions(odds=False))
    return saved
