"""The public pages as plain files, in a folder or a git repository, and the addresses that posts give for them."""

from typing import TYPE_CHECKING

from middleground.app.lazy import on_first_use

if TYPE_CHECKING:
    from middleground.app.publishing import addresses, choices, histories, notes, publisher  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
