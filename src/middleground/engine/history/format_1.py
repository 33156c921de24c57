"""What logs in format 1 need, so that they go on giving the tournament that they gave when they were written.

Format 1 differs in three ways. No new log has any of them.

1. It didn't say who was a reserve: see `mark_reserve`.
2. A correction suspended each later thing as it had last taken effect, not as it was first decided, and there was no
   `Lapsed` event: see `suspend_after` and `lapse_due`. The other steps that differ after such a correction are a line
   or two each, and test `by_format_1` on the event or on `Suspended`.
3. A claimed pass of the entry rule stood without the site's word, which `audit.py` therefore accepts.
"""

from operator import attrgetter

from middleground.engine.history import suspension
from middleground.engine.history.working_copy import WorkingCopy
from middleground.engine.model.board import Moment, Round
from middleground.engine.model.events import Listed, SignedUp


def mark_reserve(copy: WorkingCopy, event: SignedUp | Listed) -> None:
    """Count someone who waits while there is room as a reserve, since nobody else was made to."""
    if event.listing == "waiting" and not event.reserve and copy.t.has_room:
        copy.set_player(event.player, reserve=True)


def suspend_after(copy: WorkingCopy, round: Round) -> None:
    """Reopen `round` as today's correction does, but keep only each holder's last target, and no middle uncounted."""
    if not round.closing:
        return
    before = copy.t
    targets = dict(before.suspended.targets)
    for number, boards in suspension.boards_after(before, round).items():
        for holder, target in boards.last.targets.items():
            targets[number, holder] = (target,)
    waiting = suspension.interventions_after(before, Moment(round.number, round.stage, closed=False))
    suspension.suspend_after(copy, round)
    copy.set_suspended(
        targets=targets,
        interventions=tuple(sorted(waiting, key=attrgetter("moment"))),
        uncounted=frozenset(),
        by_format_1=True,
    )


def lapse_due(copy: WorkingCopy) -> None:
    """Let every suspended drop-out and ruling whose point has come lapse. The next events may make it again."""
    if not copy.t.suspended.by_format_1:
        return
    reached = suspension.due(copy.t, copy.t.suspended)
    if reached:
        suspension.lapse(copy, {each.number for each in reached})
