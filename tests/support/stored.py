"""Putting a tournament made in memory into the connected database."""

from middleground.app.tournaments import store_log


def stored(table, **options):
    """Its desk."""
    return store_log(table.log, "organiser", **options)
