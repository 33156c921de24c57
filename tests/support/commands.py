"""Running the command line, in one of three ways. Take the first that shows what the test is about.

`run_in_process` is a call. `run_forked` has a process of its own. `run_process` also starts Python afresh.
"""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

import pytest

from middleground.cli import main
from tests.support.forked import Forked


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def expecting(self, code):
        assert code in (None, self.code), f"exit {self.code}\n{self.out}\n{self.err}"
        assert "Traceback" not in self.err
        return self


def run_in_process(*arguments, stdin="", code=0):
    """`code` is the exit status required, or None for any."""
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    options = {"newline": "\n", "write_through": True}  # the same on Windows
    given, out, err = (io.TextIOWrapper(io.BytesIO(each), "utf-8", **options) for each in (data, b"", b""))
    with (
        patch.multiple(sys, argv=["middleground", *map(str, arguments)], stdin=given),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as stopped,
    ):
        main()
    return Ran(stopped.value.code or 0, *(each.buffer.getvalue().decode() for each in (out, err))).expecting(code)


def _environment(changes):
    inherited = {key: value for key, value in os.environ.items() if key != "DJANGO_ALLOW_ASYNC_UNSAFE"}  # Playwright's
    return {**inherited, "PYTHONIOENCODING": "utf-8", "MIDDLEGROUND_DEBUG": "", **(changes or {})}


def start_forked(*arguments, env=None, stderr=subprocess.PIPE):
    if not hasattr(os, "fork"):
        return start_process(*arguments, env=env, stderr=stderr)
    return Forked(list(map(str, arguments)), _environment(env), stderr)


def start_process(*arguments, env=None, program=("-m", "middleground"), **options):
    return subprocess.Popen(
        [sys.executable, *program, *map(str, arguments)],
        env=_environment(env),
        **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )


def finish(process, stdin=""):
    out, err = process.communicate(stdin.encode(), timeout=180)
    return Ran(process.returncode, out.decode(errors="replace"), err.decode(errors="replace"))


def run_forked(*arguments, stdin="", code=0, env=None):
    return finish(start_forked(*arguments, env=env), stdin).expecting(code)


def run_process(*arguments, stdin="", code=0, **options):
    return finish(start_process(*arguments, **options), stdin).expecting(code)
