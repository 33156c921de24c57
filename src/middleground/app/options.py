"""Changing a tournament's names and preferences together."""

from middleground.app.actions import Change, Desk
from middleground.app.preferences import preferences, set_preferences
from middleground.app.prospects import forget_odds
from middleground.engine.decisions.creation import retitle
from middleground.store.log import locked


def set_options(
    desk: Desk,
    name: str | None,
    site_name: str | None,
    picture: str | None,
    odds: bool | None,
    export_folder: str | None,
    exponent: float | None,
    expect: int | None = None,
) -> Change:
    """All or none. None keeps a value, and empty text clears it."""
    with locked(desk.slug):
        change = desk.act("set", lambda t: retitle(t, name, site_name), expect)
        if exponent not in (None, preferences(desk.slug).exponent):
            forget_odds(desk.slug)
        set_preferences(desk.slug, picture, odds, export_folder, exponent)
    return change
