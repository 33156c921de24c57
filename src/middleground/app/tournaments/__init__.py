"""Whole tournaments: creating, importing, exporting and deleting them, and their options."""

from typing import TYPE_CHECKING

from middleground.app.lazy import on_first_use

if TYPE_CHECKING:
    from middleground.app.tournaments import catalogue, editions, exports, own_output, practice, preferences  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
