"""The public pages as plain files, in a folder or a git repository, and the addresses that posts give for them."""

from middleground.app.publishing.notes import picture_is_awaited
from middleground.app.publishing.post_links import Links, links

__all__ = ["Links", "links", "picture_is_awaited"]
