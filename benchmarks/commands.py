"""The commands that one waits for, as whole processes: `python -m benchmarks.commands`. Linux only."""

import shutil
from pathlib import Path

import middleground as mg
from benchmarks.common import played, scratch_database
from benchmarks.processes import Cost, command, compare, measure
from middleground.engine.model import commands as c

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


def reading() -> None:
    from tests.support.stored import stored

    t = stored(played(24, until_round=2), slug="small").load().t
    holder = t.name_of(t.board.holders[0])
    cases = {
        "django.setup() and one query": lambda: measure("-c", BARE),
        "--help": lambda: command("--help"),
        "status": lambda: command("status", "-t", "small"),
        "odds": lambda: command("odds", "-t", "small"),
        "advise": lambda: command("advise", holder, "-t", "small"),
    }
    compare("24 players in round 2", cases, repeats=7)


def publishing(scratch: Path) -> None:
    from tests.support.stored import stored

    saved = stored(played(16, until_round=5), slug="published")

    def after_a_result(folder: str) -> Cost:
        t = saved.load().t
        game = mg.needed_games(t)[0]
        saved.run(c.RecordResult(game.id, t.name_of(game.players[0])))
        return command("publish", "-t", saved.slug, "--folder", str(scratch / folder))

    def afresh() -> Cost:
        shutil.rmtree(scratch / "empty", ignore_errors=True)
        return after_a_result("empty")

    cases = {
        "status": lambda: command("status", "-t", saved.slug),
        "publish after a result, into an empty folder": afresh,
        "publish after a result, again": lambda: after_a_result("again"),
    }
    compare("16 players in round 5", cases, repeats=5)


def main() -> None:
    with scratch_database() as scratch:
        reading()
        publishing(scratch)


if __name__ == "__main__":
    main()
