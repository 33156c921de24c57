"""A command in a process of its own, forked from one that has its imports done: they take a second at each start.

Django is not set up there, so the command finds its settings and its database as it always does.
"""

import multiprocessing
import os
import pkgutil
import sys
import tempfile
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection
from subprocess import PIPE

_ROOMS = ("cli", "conquerclub", "forecast", "present", "readers")  # those that can be imported without Django set up
_LIBRARIES = (
    "django.core.wsgi",
    "django.db.backends.postgresql.base",
    "django.db.backends.sqlite3.base",
    "django.db.migrations.executor",
    "django.db.models",
    "django.views.generic",
    "dulwich.client",
    "filelock",
    "pydantic.main",
    "waitress",
)


class Forked:
    """The part of `subprocess.Popen` that the tests use."""

    def __init__(self, arguments, env, stderr):
        its_input, to_its_input = os.pipe()
        from_its_output, its_output = os.pipe()
        self.stdin = os.fdopen(to_its_input, "wb")
        self.stdout = os.fdopen(from_its_output, "rb")
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - `communicate` closes it
        its_errors = os.dup(self._errors.fileno() if stderr == PIPE else stderr.fileno())
        # A Connection is how multiprocessing hands an open file to a child.
        streams = [Connection(each) for each in (its_input, its_output, its_errors)]
        self._process = _forkserver().Process(target=_run, args=(arguments, env, streams), daemon=True)
        self._process.start()
        for stream in streams:
            stream.close()
        self.terminate, self.kill = self._process.terminate, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.returncode is not None, f"The command did not end in {timeout} seconds."
        return self.returncode

    def communicate(self, given=b"", timeout=None):
        with self.stdin:
            self.stdin.write(given)
        with self.stdout, self._errors:
            out = self.stdout.read()
            self.wait(timeout)
            self._errors.seek(0)
            return out, self._errors.read()


@cache
def _forkserver():
    modules = list(_LIBRARIES)
    for room in _ROOMS:
        package = import_module(f"middleground.{room}")
        modules += [each.name for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")]
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(modules)
    return context


def _run(arguments, env, streams):
    from middleground.cli import main

    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    encoding = env["PYTHONIOENCODING"]
    sys.stdin = os.fdopen(0, encoding=encoding, closefd=False)
    sys.stdout = os.fdopen(1, "w", encoding=encoding, closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, encoding=encoding, errors="backslashreplace", closefd=False)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["middleground", *arguments]
    main()
