import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from middleground.conquerclub.api.addresses import api_url
from tests.support import guard

RESERVED = "guard-test.invalid"


def connect():
    with socket.socket() as opened:
        opened.connect((RESERVED, 80))


@pytest.mark.parametrize(
    "attempt", [connect, lambda: socket.getaddrinfo(RESERVED, 80), lambda: socket.gethostbyname(RESERVED)]
)
def test_a_name_beyond_loopback_is_refused_before_it_is_looked_up(attempt):
    with pytest.raises(guard.LeftLoopback):
        attempt()
    assert guard.attempts.pop() == RESERVED


@pytest.mark.slow
def test_a_test_fails_even_if_it_swallows_the_refusal(tmp_path):
    (tmp_path / "test_it.py").write_text(
        "import contextlib, socket\n"
        "def test_it():\n"
        f"    with contextlib.suppress(Exception): socket.getaddrinfo('{RESERVED}', 80)\n",
        encoding="utf-8",
    )
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.support.guard", "-q"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
    )
    assert ran.returncode == 1
    assert f"The test tried to reach {RESERVED}".encode() in ran.stdout


def test_the_site_is_on_loopback_unless_a_test_brings_its_own():
    assert api_url() == guard.NOWHERE
