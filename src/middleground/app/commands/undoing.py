"""Taking back the last action, or the last one that was no sync."""

from contextlib import suppress
from dataclasses import replace

from middleground.app.site.last_sync import RecordSync
from middleground.app.stored import StoredTournament, now
from middleground.engine.audit import decide_again
from middleground.engine.errors import Refusal
from middleground.engine.history.apply import Decision
from middleground.engine.history.log import LIFT, Action, last_undoable, replay
from middleground.engine.model.commands import Undo
from middleground.engine.model.events import Events, Linked
from middleground.engine.model.tournament import Tournament


def undo(before: StoredTournament, command: Undo, by: str) -> StoredTournament:
    """Only the last action can be taken back. So syncs to keep are lifted first, and afterwards made again."""
    log = list(before.log)
    lifted: Events = ()
    while command.keep_syncs and (last := last_undoable(log)).command == RecordSync.verb:
        log.append(Action(len(log) + 1, now(), by, LIFT, undoes=last.position))
        lifted = last.events + lifted
    slip = last_undoable(log)
    log.append(Action(len(log) + 1, now(), by, command.verb, undoes=slip.position))
    # A sync links a game again to note its map, which must not bring back a number that is being taken back.
    numbers = {event.number for event in slip.events if isinstance(event, Linked)}
    lifted = tuple(event for event in lifted if not (isinstance(event, Linked) and event.number in numbers))
    undone = replace(before, log=log, t=replay(log))
    return undone.with_action(by, RecordSync.verb, _sync_again(undone.t, lifted)) if lifted else undone


def _sync_again(t: Tournament, lifted: Events) -> Events:
    """Those of the lifted events that the rules still give: not a result for a game that is gone, say."""
    decision = Decision(t)
    for event in lifted:
        with suppress(Refusal, KeyError):  # a KeyError: its player's sign-up was what was undone
            if (again := decide_again(decision.t, event))[:1] == (event,):
                decision.add(*again)
    return decision.events
