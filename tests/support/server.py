"""The real server, as a real process on loopback."""

import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.support.commands import start_forked
from tests.support.forked import Forked


@dataclass
class Server:
    process: subprocess.Popen | Forked
    url: str
    sign_in: str | None  # works once
    log: Path

    def client(self, **options):
        return httpx.Client(base_url=self.url, timeout=60, trust_env=False, **options)


@contextmanager
def serving(log, env=None, start=start_forked, **options):
    with log.open("ab") as errors:
        process = start("serve", "--port", 0, "--no-browser", env=env, stderr=errors, **options)
    try:
        said = process.stdout.readline().decode()
        assert "running at" in said, log.read_text(encoding="utf-8")
        hosted = "MIDDLEGROUND_URL" in (env or {})
        sign_in = None if hosted else process.stdout.readline().decode().split()[-1]
        yield Server(process, re.search(r"http://\S+(?=/)", said)[0], sign_in, log)
    finally:
        process.terminate()
        process.communicate(timeout=30)
