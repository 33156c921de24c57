"""Forum posts, with the organiser's picture and any odds that are ready."""

from middleground.formats.addresses import is_local
from middleground.formats.forum.posts import Extras, write_post
from middleground.services.actions import Record
from middleground.services.preferences import preferences
from middleground.services.prospects import shown


def compose(record: Record, kind: str, page: str = "", round: int | None = None) -> list[str]:
    """`page` is the address of the public page. A post never holds one that other people can't open."""
    page = for_others(page)
    picture = preferences(record.slug).picture or (page and f"{page}map.png")
    return write_post(record.t, kind, Extras(picture, page, shown(record).prospects, round))


def for_others(address: str) -> str:
    return "" if not address or is_local(address) else address
