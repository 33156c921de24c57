"""Forum posts, with the organiser's picture and any odds that are ready."""

from middleground.app.odds import shown
from middleground.app.publishing.addresses import is_local
from middleground.app.publishing.post_links import links
from middleground.app.stored import StoredTournament, now
from middleground.app.tournaments.exports import archive_of
from middleground.app.tournaments.preferences import preferences
from middleground.present.agenda.deadlines import target_deadline, waiting_holders
from middleground.present.agenda.stated import announcements
from middleground.present.forum.posts import Extras, write_post
from middleground.present.views.narrative import entries
from middleground.store.rescue import write_rescue


def compose(stored: StoredTournament, kind: str, round: int | None = None) -> list[str]:
    linked = links(stored)
    record = write_rescue(archive_of(stored.for_the_public())) if kind == "first" else ()
    prospects = shown(stored).prospects if preferences(stored).odds_in_posts else None
    deadline = target_deadline(stored.t, stored.log)
    own = {each.player: each.deadline for each in waiting_holders(stored.t, stored.log, now())}
    extras = Extras(
        linked.picture, linked.page, prospects, round, record, deadline, linked.replay, _changes(stored), own
    )
    return write_post(stored.t, kind, extras)


def _changes(stored: StoredTournament) -> list[str]:
    """The replacements, renames, remakes and extensions since the last close, in the history's words."""
    positions = {action.position for action in announcements(stored.log)}
    if not positions:
        return []
    lines: list[str] = []
    for entry in entries(stored.log, after=min(positions) - 1):
        if entry.action.position in positions:
            lines += entry.lines
    return lines


def for_others(address: str) -> str:
    """The address, or nothing if other people can't open it."""
    return "" if not address or is_local(address) else address
