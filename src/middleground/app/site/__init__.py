"""Reading from Conquer Club, and acting on what it last showed."""

from typing import TYPE_CHECKING

from middleground.app.lazy import on_first_use

if TYPE_CHECKING:
    from middleground.app.site import chasing, check, doctor, last_sync, numbering, sync  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
