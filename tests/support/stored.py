"""Putting a tournament made in memory into the connected database."""

from dataclasses import dataclass

from middleground.app.commands import execute
from middleground.app.stored import load
from middleground.app.tournaments.catalogue import store_log


@dataclass
class Saved:
    slug: str

    def load(self):
        return load(self.slug)

    def run(self, command, expect=None):
        return execute(self.slug, command, "organiser", expect)


def stored(table, **options):
    return Saved(store_log(table.log, **options))
