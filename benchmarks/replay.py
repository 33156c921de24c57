"""Replaying a log, and what `status` costs: `python -m benchmarks.replay`."""

import subprocess
import sys
from functools import partial

from benchmarks.common import forget_logs, in_turns, played, scratch_database, show

BARE = """
import os, django
from django.conf import settings
settings.configure(
    INSTALLED_APPS=["django.contrib.contenttypes", "django.contrib.auth", "django.contrib.sessions"],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.environ["MIDDLEGROUND_DB"]}},
)
django.setup()
from django.contrib.auth.models import User
User.objects.count()
"""


def command(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def cold(saved):
    forget_logs()
    saved.load()


def main() -> None:
    with scratch_database():
        from tests.support.stored import stored

        logs = [stored(played(players), slug=f"of-{players}") for players in (24, 240)]
        cases = {
            f"{len(saved.load().t.seats)} players, {saved.load().position:,} actions": partial(cold, saved)
            for saved in logs
        }
        show("Reading, decoding and replaying a finished log", in_turns(cases, 30))
        cases = {
            "django.setup() and one query": lambda: command("-c", BARE),
            "middleground status, 24 players": lambda: command("-m", "middleground", "status", "-t", "of-24"),
            "middleground --help": lambda: command("-m", "middleground", "--help"),
        }
        show("Whole processes", in_turns(cases, 15))


if __name__ == "__main__":
    main()
