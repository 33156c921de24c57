"""Changing a tournament's names and preferences together."""

from middleground.engine.creation import retitle
from middleground.services.actions import Change, Desk
from middleground.services.preferences import set_preferences
from middleground.store.log import locked


def set_options(
    desk: Desk,
    name: str | None,
    site_name: str | None,
    picture: str | None,
    odds: bool | None,
    export_folder: str | None,
    expect: int | None = None,
) -> Change:
    """All or none. None keeps a value, and empty text clears it."""
    with locked(desk.slug):
        change = desk.act("set", lambda t: retitle(t, name, site_name), expect)
        set_preferences(desk.slug, picture, odds, export_folder)
    return change
