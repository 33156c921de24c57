"""Taking back the last action, or the last one that was no sync."""

from contextlib import suppress
from dataclasses import replace

from middleground.app.last_sync import SNAPSHOT, RecordSync
from middleground.app.stored import StoredTournament, now
from middleground.conquerclub.matching.reconcile import reconcile
from middleground.engine.decisions import signup
from middleground.engine.errors import Refusal
from middleground.engine.history.apply import Decision
from middleground.engine.history.log import LIFT, Action, last_undoable, replay
from middleground.engine.model.commands import Undo
from middleground.engine.model.events import Checked, Events, Renamed


def undo(before: StoredTournament, command: Undo, by: str) -> StoredTournament:
    """Only the last action can be taken back. So syncs to keep are lifted first, and afterwards made again."""
    log = list(before.log)
    lifted: Events = ()
    while command.keep_syncs and (last := last_undoable(log)).command == RecordSync.verb:
        log.append(Action(len(log) + 1, now(), by, LIFT, undoes=last.position))
        lifted = last.events + lifted
    log.append(Action(len(log) + 1, now(), by, command.verb, undoes=last_undoable(log).position))
    undone = replace(before, log=log, t=replay(log))
    return undone.with_action(by, RecordSync.verb, _sync_again(undone, lifted)) if lifted else undone


def _sync_again(stored: StoredTournament, lifted: Events) -> Events:
    decision = Decision(stored.t)
    for event in lifted:  # the snapshot has the site's games, but not its players
        if isinstance(event, Renamed | Checked) and event.player in stored.t.players:
            with suppress(Refusal, KeyError):  # the undo may have taken the member out
                name = decision.t.players[event.player].member(event.member or 0).name
                if isinstance(event, Renamed):
                    decision.add(*signup.rename(decision.t, name, event.name))
                else:
                    decision.add(*signup.edit(decision.t, name, site_id=event.site_id))
    if (snapshot := SNAPSHOT.get(stored.slug)) and stored.t.seats:
        decision.add(*reconcile(decision.t, snapshot).events)
    return decision.events
