"""The forum thread: its posts, and which of them are due to be pasted."""

from typing import TYPE_CHECKING

from middleground.app.lazy import on_first_use

if TYPE_CHECKING:
    from middleground.app.thread import away, pastes, posts  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
