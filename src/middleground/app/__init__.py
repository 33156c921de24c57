"""What the terminal, the pages and the API share: one folder for each thing that an organiser does.

These modules need Django and an open database, and the terminal must start without either. So it reaches them as
`app.thread.posts` and the like, which imports each on first use. A package lists the modules reached so, for mypy.
"""

from typing import TYPE_CHECKING

from middleground.app.lazy import on_first_use

if TYPE_CHECKING:
    from middleground.app import (  # noqa: F401
        access,
        agenda,
        commands,
        odds,
        publishing,
        signup,
        site,
        stored,
        thread,
        tournaments,
        watching,
    )
else:
    __getattr__ = on_first_use(__name__)
