"""Use cases that read from Conquer Club, or rest on what it last showed. Each is imported on first use, as in `app`."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from middleground.app.site import chasing, check, doctor, last_sync, numbering, sync  # noqa: F401
else:

    def __getattr__(name: str) -> ModuleType:
        return import_module(f"{__name__}.{name}")
