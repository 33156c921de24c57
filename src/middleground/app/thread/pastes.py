"""The posts that Today offers, where each goes, and marking them as copied."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from middleground.app.publishing.notes import setup_of
from middleground.app.stored import StoredTournament, now
from middleground.app.thread.copies import COPIES, copies_of
from middleground.app.thread.posts import compose
from middleground.engine.history.log import replay
from middleground.present.agenda.postings import Posting
from middleground.present.agenda.stated import Copy, last_copy, spot_of
from middleground.present.forum.posts import KINDS
from middleground.store.log import locked

State = Literal["due", "copied", "can wait"]


@dataclass(frozen=True, slots=True)
class Paste:
    kind: str
    label: str
    where: str
    parts: Sequence[str]
    state: State
    copied_parts: Sequence[int]  # of a post that is only partly copied


def mark_copied(
    stored: StoredTournament,
    kind: str,
    written_at: int | None = None,
    round: int | None = None,
    part: int | None = None,
    parts: int = 1,
) -> None:
    """Note one `part` of a post's `parts`, or else all of it. `written_at` is its position, if that is earlier.

    Parts that were written at different positions make no whole, since the post may be split elsewhere.
    """
    position = max(min(written_at or stored.position, stored.position), 1)
    spot = spot_of(stored.t if position == stored.position else replay(stored.log[:position]), kind, round)
    with locked(stored.slug):
        copies = copies_of(stored.slug)
        last = last_copy(copies, spot)
        pictured = spot != "title" and bool(setup_of(stored.slug).address)
        wanted = tuple(range(1, parts + 1))
        if last and (last.kind, last.position) == (kind, position):
            wanted, pictured = last.missing, pictured or last.pictured
            copies.remove(last)
        missing = tuple(each for each in wanted if part not in (None, each))
        COPIES.put(stored.slug, [*copies, Copy(spot, kind, position, now(), missing, pictured)])


def to_paste(stored: StoredTournament, postings: Sequence[Posting]) -> list[Paste]:
    """The title, the first post and a reply. Before and between rounds, a reply is offered only when one is due."""
    t, pastes = stored.t, []
    begun = bool(t.seats) or any(each.spot == "first" and each.last for each in postings)
    for posting in postings:
        if posting.spot == "reply" and t.phase in ("signup", "ready") and not posting.is_due(now()):
            continue
        kind, last = posting.kind, posting.last
        parts = compose(stored, kind)
        copied = []
        if last and last.missing and (last.kind, last.position) == (kind, stored.position):
            copied = [number for number in range(1, len(parts) + 1) if number not in last.missing]
        pastes.append(Paste(kind, KINDS[kind].label, _where(posting, begun), parts, _state(posting), copied))
    return pastes


def _state(posting: Posting) -> State:
    if posting.is_due(now()):
        return "due"
    return "can wait" if posting.news or posting.behind else "copied"


def _where(posting: Posting, begun: bool) -> str:
    if posting.spot == "title":
        return "Edit the first post: its subject" if begun else "Start a new thread: its subject"
    if posting.spot == "first":
        return "Its text, in place of all that is there" if begun else "Its text"
    return "A new reply in the thread"
