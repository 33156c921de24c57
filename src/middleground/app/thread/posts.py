"""Forum posts, with the organiser's picture and any odds that are ready."""

from middleground.app.odds import shown
from middleground.app.publishing.addresses import is_local
from middleground.app.publishing.post_links import links
from middleground.app.stored import StoredTournament
from middleground.app.tournaments.exports import archive_of
from middleground.app.tournaments.preferences import preferences
from middleground.present.agenda.deadlines import target_deadline
from middleground.present.forum.posts import Extras, write_post
from middleground.store.rescue import write_rescue


def compose(stored: StoredTournament, kind: str, round: int | None = None) -> list[str]:
    linked = links(stored)
    record = write_rescue(archive_of(stored.for_the_public())) if kind == "first" else ()
    prospects = shown(stored).prospects if preferences(stored).odds_in_posts else None
    deadline = target_deadline(stored.t, stored.log)
    extras = Extras(linked.picture, linked.page, prospects, round, record, deadline, linked.replay)
    return write_post(stored.t, kind, extras)


def for_others(address: str) -> str:
    """A post never holds an address that other people can't open."""
    return "" if not address or is_local(address) else address
