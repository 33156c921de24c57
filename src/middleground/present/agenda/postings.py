"""Which posts are due, and when.

A post is due when the facts that it would state differ from those last copied. New ordinary results can wait until
the thread needs an update anyway. This runs for every `status` and notification, so it composes no post.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from middleground.engine.history.log import Action, replay
from middleground.engine.model.events import Closed, Seated
from middleground.engine.model.tournament import Tournament
from middleground.present.agenda.stated import Copy, Facts, Spot, facts_of, last_copy, news_since
from middleground.present.forum.title import title

QUIET_THREAD = timedelta(weeks=2)  # after three, the site lets another organiser take over
WHILE_HERE = timedelta(weeks=1)  # a visit after so much silence takes the update along, and spares one of its own
UNTIL_IT_OPENS = timedelta(days=1)  # how long a close waits, so that one reply tells the next pairings too


@dataclass(frozen=True, slots=True)
class Posting:
    """How one spot of the thread stands."""

    spot: Spot
    kind: str  # the post to paste there
    last: Copy | None
    news: str = ""  # what players must learn at once
    behind: bool = False  # it lacks ordinary results
    due: datetime | None = None  # None while nothing calls for it

    def is_due(self, now: datetime) -> bool:
        return self.due is not None and self.due <= now


class _Thread:
    """The log and the copies. Each earlier moment is replayed once at most, and only if it is asked for."""

    def __init__(
        self, t: Tournament, log: Sequence[Action], copies: Sequence[Copy], visits: Collection[datetime]
    ) -> None:
        self.t, self.log, self.copies, self.visits = t, log, copies, visits
        self._moments = {len(log): t}
        self.facts = facts_of(t, log)
        self.at_once = _news_is_due(t, log)
        self.quiet = None if t.phase == "finished" else self.update_due(quiet_since(log, copies))

    def update_due(self, silent_since: datetime) -> datetime:
        """When a thread with no news needs an update all the same."""
        return min([silent_since + QUIET_THREAD, *(at for at in self.visits if at >= silent_since + WHILE_HERE)])

    def as_of(self, copy: Copy) -> Tournament:
        if copy.position not in self._moments:
            self._moments[copy.position] = replay(self.log[: copy.position])
        return self._moments[copy.position]

    def stated(self, copy: Copy) -> Facts:
        if copy.position == len(self.log):
            return self.facts
        return facts_of(self.as_of(copy), self.log[: copy.position])


def postings(
    t: Tournament, log: Sequence[Action], copies: Sequence[Copy], visits: Collection[datetime]
) -> list[Posting]:
    """The title, the first post and one reply. `visits` are when the organiser came in mid-round for another task."""
    thread = _Thread(t, log, copies, visits)
    return [_title(thread), _first(thread), _reply(thread)]


def _title(thread: _Thread) -> Posting:
    last = last_copy(thread.copies, "title")
    if last and title(thread.as_of(last)) == title(thread.t):
        return Posting("title", "title", last)
    return Posting("title", "title", last, "title", due=thread.at_once)


def _first(thread: _Thread) -> Posting:
    last, reply = last_copy(thread.copies, "first"), last_copy(thread.copies, "reply")
    if last is None:
        return Posting("first", "first", None, "round", due=thread.at_once)
    stated = thread.stated(last)
    news = _news(thread, last, stated)
    if not news and stated.standing_text != thread.facts.standing_text:
        news = "details"
    if news:
        return Posting("first", "first", last, news, due=thread.at_once)
    if stated.wins == thread.facts.wins:
        return Posting("first", "first", last)
    # It is pasted in the same visit as the reply that keeps the thread alive, whichever is copied first.
    if thread.quiet and reply and reply.at >= thread.update_due(last.at) and thread.stated(reply).wins != stated.wins:
        return Posting("first", "first", last, behind=True, due=reply.at)
    return Posting("first", "first", last, behind=True, due=thread.quiet)


def _reply(thread: _Thread) -> Posting:
    last = last_copy(thread.copies, "reply")
    kind = _reply_kind(thread, last)
    if kind == "signups":  # until there are games, the first post tells it all
        return Posting("reply", kind, last, due=thread.quiet if thread.copies else None)
    if last is None:
        return Posting("reply", kind, None, "round", due=thread.at_once)
    stated = thread.stated(last)
    news = _news(thread, last, stated)
    due = thread.at_once if news else thread.quiet
    return Posting("reply", kind, last, news, stated.wins != thread.facts.wins, due)


def _news(thread: _Thread, last: Copy, stated: Facts) -> str:
    return news_since(stated, thread.facts) or ("parts" if last.missing else "")


def _reply_kind(thread: _Thread, last: Copy | None) -> str:
    t = thread.t
    if t.phase == "finished":
        return "final"
    if not t.current:
        return "results" if t.rounds else "signups"
    if last is None or thread.as_of(last).moment != t.moment:
        return "pairings"
    return last.kind if last.missing or last.position == len(thread.log) else "update"


def _news_is_due(t: Tournament, log: Sequence[Action]) -> datetime:
    """When news falls due: at once, unless the last thing done was to close a round or seat the ring."""
    last = log[-1]
    if t.phase == "ready" and last.has(Closed, Seated):
        return last.at + UNTIL_IT_OPENS
    return last.at


def quiet_since(log: Sequence[Action], copies: Sequence[Copy]) -> datetime:
    """The time of the last reply, as only that moves a thread up its forum. Until there is one, of the first post."""
    last = last_copy(copies, "reply", "aside") or last_copy(copies, "first")
    return last.at if last else log[0].at
