"""What the organiser has to do next, and should be warned of."""

from typing import TYPE_CHECKING

from middleground.app.lazy import on_first_use

if TYPE_CHECKING:
    from middleground.app.agenda import calendar, checklist, targets, tasks, warnings  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
