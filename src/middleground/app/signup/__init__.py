"""Signing players up from a paste."""

from typing import TYPE_CHECKING

from middleground.app.lazy import on_first_use

if TYPE_CHECKING:
    from middleground.app.signup import tick_list  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
