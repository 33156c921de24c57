"""Keeping watch while the organiser is elsewhere: syncing unasked, and calling them when a task falls due."""

from typing import TYPE_CHECKING

from middleground.app.lazy import on_first_use

if TYPE_CHECKING:
    from middleground.app.watching import addresses, notifying, watch  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
