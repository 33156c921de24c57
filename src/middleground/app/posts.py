"""Forum posts, with the organiser's picture and any odds that are ready."""

from middleground.app.addresses import hosted_url, is_local
from middleground.app.preferences import preferences
from middleground.app.prospects import shown
from middleground.app.stored import StoredTournament
from middleground.present.forum.posts import Extras, write_post


def compose(stored: StoredTournament, kind: str, round: int | None = None) -> list[str]:
    page = for_others(hosted_url() and f"{hosted_url()}/t/{stored.slug}/")
    picture = preferences(stored.slug).picture or (page and f"{page}map.png")
    return write_post(stored.t, kind, Extras(picture, page, shown(stored).prospects, round))


def for_others(address: str) -> str:
    """A post never holds an address that other people can't open."""
    return "" if not address or is_local(address) else address
