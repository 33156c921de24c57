"""Taking back the last action, or the last one that was no sync."""

from dataclasses import replace

from middleground.app.site.last_sync import SNAPSHOT, RecordSync, sync_again
from middleground.app.stored import StoredTournament, now
from middleground.engine.errors import WrongPhase
from middleground.engine.history.log import LIFT, Action, last_undoable, replay
from middleground.engine.model.commands import GoTo, Undo


def undo(before: StoredTournament, command: Undo, by: str) -> StoredTournament:
    """Add an undo to the log. Only the last action can be taken back, so any syncs to keep are lifted first.

    What they recorded may have rested on the slip, as a stranger's win rests on a wrong rename. So it is not copied
    back: it is judged again, from what the site showed.
    """
    log = list(before.log)
    while command.keep_syncs and last_undoable(log).command == RecordSync.verb:
        log.append(Action(len(log) + 1, now(), by, LIFT, undoes=last_undoable(log).position))
    lifted = len(log) > before.position
    if lifted and SNAPSHOT.get(before.slug) is None:  # as after an import
        raise WrongPhase("Sync first, so that what the last syncs recorded can be judged again.", GoTo("sync"))
    log.append(Action(len(log) + 1, now(), by, command.verb, undoes=last_undoable(log).position))
    undone = replace(before, log=log, t=replay(log))
    return undone.with_action(by, RecordSync.verb, sync_again(undone)) if lifted else undone
