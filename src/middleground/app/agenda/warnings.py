"""What the organiser should be warned of, without asking the site."""

from dataclasses import dataclass
from datetime import datetime

from middleground.app.publishing.post_links import keep_picture
from middleground.app.site.last_sync import SNAPSHOT, last_report
from middleground.app.stored import StoredTournament, now
from middleground.engine.text import join_words, plural
from middleground.store.notes import TournamentNote


@dataclass(frozen=True, slots=True)
class Posted:
    """The last time that a post was taken for the thread."""

    at: datetime
    position: int


POSTED = TournamentNote(
    "posted", Posted, if_lost="The time of your last post was damaged, and is dropped. Copying a post sets it again."
)


def mark_posted(stored: StoredTournament, written_at: int | None = None) -> None:
    """`written_at` is the position that the post told of, if it was written earlier."""
    position = max(min(written_at or stored.position, stored.position), 1)
    POSTED.put(stored.slug, Posted(now(), position))
    keep_picture(stored.slug, position)


def last_posted(stored: StoredTournament) -> Posted:
    return POSTED.get(stored.slug) or Posted(stored.log[0].at, 0)


def from_the_site(stored: StoredTournament) -> list[str]:
    if not stored.t.current or not SNAPSHOT.exists(stored.slug):
        return []
    report, lines = last_report(stored), []
    if report.findings:
        lines.append(f"The last sync left {plural(len(report.causes), 'finding')} to settle. A sync lists them.")
    late = [each.name for each in report.waiting.unjoined if each.overdue]
    if late:
        lines.append(f"Past the deadline to join, as of the last sync: {join_words(late, most=8)}.")
    return lines
