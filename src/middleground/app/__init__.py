"""What the terminal, the pages and the API share: commands, queries, syncing and accounts.

These modules need Django and an open database. So the terminal reaches them as `app.posts` and the like, which imports
each on first use.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from middleground.app import (
        editions,  # noqa: F401
        pasting,  # noqa: F401
        posts,  # noqa: F401
        practice,  # noqa: F401
        signups,  # noqa: F401
        site,  # noqa: F401
        tournaments,  # noqa: F401
        written,  # noqa: F401
    )
else:

    def __getattr__(name: str) -> ModuleType:
        return import_module(f"{__name__}.{name}")
