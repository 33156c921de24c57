"""One thing to do, and all that the agenda is worked out from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from middleground.conquerclub.matching.snapshot import Snapshot
from middleground.engine.errors import Suggestion
from middleground.engine.history.log import Action
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.present.agenda.postings import Posting
from middleground.present.agenda.stated import Copy
from middleground.present.agenda.waiting import Unjoined
from middleground.present.sheet import Hint
from middleground.present.site.causes import Cause
from middleground.present.site.states import GameStates

# The most pressing first. What holds the round up comes before the thread.
Kind = Literal[
    "signup",
    "start",
    "finding",
    "remake",
    "forfeit",
    "create",
    "sync",
    "invite",
    "close",
    "dropout",
    "open",
    "target",
    "result",
    "paste",
    "privileges",
    "finish",
    "wait",
    "optional",
]


@dataclass(frozen=True, slots=True)
class Task:
    kind: Kind
    text: str
    now: bool  # it is to be done now
    key: str  # the same for as long as it is the same task, so that it is announced once
    due: datetime | None = None  # when it falls due, or fell due
    suggestion: Suggestion | None = None  # what does it
    others: tuple[Suggestion, ...] = ()  # what the organiser may do in its place
    players: tuple[str, ...] = ()
    games: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()  # the site games to open
    posts: tuple[str, ...] = ()  # the kinds of post to paste

    @property
    def hint(self) -> Hint:
        return Hint(self.text, self.suggestion)


@dataclass(frozen=True, slots=True)
class Situation:
    """The tournament, what the site last showed, and what was ticked and copied."""

    t: Tournament
    log: Sequence[Action]
    states: GameStates
    practice: bool = False
    ticked_at: Mapping[str, datetime] = field(default_factory=dict)  # by game
    snapshot: Snapshot | None = None
    causes: Sequence[Cause] = ()
    unjoined: Sequence[Unjoined] = ()
    perhaps_created: Collection[str] = ()  # games with no number that may be on the site all the same
    sync_is_held: bool = False  # fetched, and waiting for the organiser to look at it
    asked: Mapping[PlayerId, datetime] = field(default_factory=dict)  # when each holder was asked for a target
    asked_early: Collection[PlayerId] = ()  # the same of the open round's winners of the middle (R24)
    early_targets: Collection[PlayerId] = ()  # those of them who have given one
    copies: Sequence[Copy] = ()
    postings: Sequence[Posting] = ()  # worked out from the copies, which takes a replay or two
    is_public: bool = False  # it is published, or hosted where players can reach it
    is_notified: bool = False  # the organiser has given an address for notifications
    notifying_failure: str = ""  # why the last one was not sent


def task_data(task: Task) -> dict[str, Any]:
    return {
        "kind": task.kind,
        "text": task.text,
        "now": task.now,
        "due": task.due and task.due.isoformat(),
        "players": list(task.players),
        "games": list(task.games),
        "posts": list(task.posts),
        "details": list(task.details),
    }
