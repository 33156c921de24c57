"""What the organiser has to paste into the thread now, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from middleground.app.agenda.warnings import mark_posted
from middleground.app.stored import StoredTournament
from middleground.app.thread.posts import compose
from middleground.engine.history.log import replay, standing
from middleground.engine.model.events import Closed, Created, Decided, Introduced, Noted, Opened
from middleground.present.forum.posts import KINDS, current_kind, title
from middleground.store.log import locked
from middleground.store.notes import TournamentNote

State = Literal["due", "copied", "optional"]

# For each kind of post, the position at which it was last taken.
_COPIED = TournamentNote(
    "copied",
    dict[str, int],
    if_lost="The list of posts that you copied was damaged, and is dropped. Some may be offered again.",
)


@dataclass(frozen=True, slots=True)
class Paste:
    kind: str
    label: str
    where: str
    parts: Sequence[str]
    state: State


def mark_copied(stored: StoredTournament, kind: str, written_at: int | None = None) -> None:
    """`written_at` is the position that the post told of, if it was written earlier."""
    if kind in KINDS:
        with locked(stored.slug):
            position = max(min(written_at or stored.position, stored.position), 1)
            _COPIED.put(stored.slug, (_COPIED.get(stored.slug) or {}) | {kind: position})
    if kind != "title":
        mark_posted(stored, written_at)


def to_paste(stored: StoredTournament) -> list[Paste]:
    """The title, the first post and one reply. Between rounds nothing is due: the next pairings tell it all."""
    t, copied = stored.t, _COPIED.get(stored.slug) or {}
    news_at = _last_with(stored, (Created, Opened, Closed, Decided)) if t.seats else stored.position

    def paste(kind: str, where: str, is_current: bool) -> Paste:
        state: State = "due"
        if is_current:
            state = "copied"
        elif t.phase == "ready" or kind == "update":
            state = "optional"
        return Paste(kind, KINDS[kind].label, where, compose(stored, kind), state)

    same_title = "title" in copied and title(replay(stored.log[: copied["title"]])) == title(t)
    same_first = copied.get("first", 0) >= max(news_at, _last_with(stored, (Created, Introduced, Noted)))
    begun = bool(t.seats) or "first" in copied
    pastes = [
        paste("title", "Edit the first post: its subject" if begun else "Start a new thread: its subject", same_title),
        paste("first", "Its text, in place of all that is there" if begun else "Its text", same_first),
    ]
    if t.phase in ("playing", "finished"):
        kind = "pairings" if t.current and copied.get("pairings", 0) < news_at else current_kind(t)
        since = stored.position if kind == "update" else news_at
        pastes.append(paste(kind, "A new reply in the thread", copied.get(kind, 0) >= since))
    return pastes


def _last_with(stored: StoredTournament, kinds: tuple[type, ...]) -> int:
    return max(each.position for each in standing(stored.log) if any(isinstance(e, kinds) for e in each.events))
