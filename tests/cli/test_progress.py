"""Long work shows that it goes on: on standard error, and only at a terminal."""

import sys

import pytest

from middleground.cli import files, publish
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored

pytestmark = pytest.mark.slow

WORK = {
    "Verifying": lambda: files.verify("ring.json"),
    "Writing the pages": lambda: publish.publish(folder="site"),
}


@pytest.mark.parametrize("at_a_terminal", [True, False])
@pytest.mark.parametrize("words", WORK)
def test_progress_shows_only_at_a_terminal(cli, capsys, monkeypatch, words, at_a_terminal):
    stored(Table.seated(2)).run(c.SetOptions(odds=False))
    cli("export", "-o", "ring.json")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: at_a_terminal)
    WORK[words]()
    printed = capsys.readouterr()
    assert (words in printed.err, words in printed.out) == (at_a_terminal, False)
