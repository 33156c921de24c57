"""Who may do what: accounts, links and tokens."""

from typing import TYPE_CHECKING

from middleground.app.lazy import on_first_use

if TYPE_CHECKING:
    from middleground.app.access import accounts, tokens  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
