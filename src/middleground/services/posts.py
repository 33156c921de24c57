"""Forum posts, with the organiser's picture and any odds that are ready."""

from middleground.formats.addresses import hosted_url, is_local
from middleground.formats.forum.posts import Extras, write_post
from middleground.services.actions import Record
from middleground.services.preferences import preferences
from middleground.services.prospects import shown


def compose(record: Record, kind: str, round: int | None = None) -> list[str]:
    page = for_others(hosted_url() and f"{hosted_url()}/t/{record.slug}/")
    picture = preferences(record.slug).picture or (page and f"{page}map.png")
    return write_post(record.t, kind, Extras(picture, page, shown(record).prospects, round))


def for_others(address: str) -> str:
    """A post never holds an address that other people can't open."""
    return "" if not address or is_local(address) else address
