"""The one way a tournament changes: lock, load, decide and append, in one transaction."""

from dataclasses import dataclass, replace

from middleground.app.access import tokens
from middleground.app.checklist import mark_created
from middleground.app.commands.deciding import AnyCommand, decide
from middleground.app.commands.undoing import undo
from middleground.app.exports import export_to_folder
from middleground.app.namesakes import site_name_warning
from middleground.app.preferences import keep_export_folder
from middleground.app.site.last_sync import RecordSync, keep_snapshot
from middleground.app.stored import StoredTournament, load, load_row
from middleground.conquerclub.matching.snapshot import site_name
from middleground.engine.model.commands import MarkCreated, SetOptions, Undo
from middleground.engine.model.events import Closed, Events, MemberReplaced, OptionsSet
from middleground.present.views.narrative import entries
from middleground.present.views.stage import stage
from middleground.store import log as store


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a command did, or would do."""

    before: StoredTournament
    after: StoredTournament
    events: Events = ()
    warning: str | None = None

    @property
    def changed(self) -> bool:
        return self.after.position > self.before.position

    @property
    def summary(self) -> list[str]:
        told = entries(self.after.log, self.before.position)
        # Syncs that an undo passed over were only lifted and put back.
        undos = [entry for entry in told if entry.action.command == Undo.verb]
        return [line for entry in undos or told for line in entry.lines]


def execute(slug: str, command: AnyCommand, by: str, expect: int | None = None) -> Outcome:
    """Returns once committed. With `expect`, it is refused unless the log is still at that position."""
    with store.locked(slug) as row:
        outcome = _outcome(load_row(row, expect), command, by)
        after = outcome.after
        if outcome.changed:
            store.append(row, after.log[outcome.before.position :], after.t, stage(after.t))
        _keep_beside_the_log(after, command, outcome.events)
        # A private link is the whole team's, so a member who leaves would still have it.
        teams = [event.player for event in outcome.events if isinstance(event, MemberReplaced)]
        if teams and tokens.revoke("player", row, player__in=teams):
            return replace(outcome, warning="The team's private link has ended. Make a new one under Players.")
    finished = after.t.phase == "finished" and outcome.before.t.phase != "finished"
    if finished or any(isinstance(event, Closed) for event in outcome.events):
        return replace(outcome, warning=export_to_folder(after))
    if site_name(after.t) != site_name(outcome.before.t):
        return replace(outcome, warning=site_name_warning(after))
    return outcome


def rehearse(slug: str, command: AnyCommand, expect: int | None = None) -> Outcome:
    """What `execute` would do. Nothing is stored."""
    return _outcome(load(slug, expect), command, by="")


def _outcome(before: StoredTournament, command: AnyCommand, by: str) -> Outcome:
    if isinstance(command, Undo):
        return Outcome(before, undo(before, command, by))
    events = decide(command, before)
    return Outcome(before, before.with_action(by, command.verb, events), events)


def _keep_beside_the_log(after: StoredTournament, command: AnyCommand, events: Events) -> None:
    match command:
        case SetOptions(export_folder=str(folder)):
            if any(isinstance(event, OptionsSet) and event.export_folder for event in events):
                keep_export_folder(after, folder)
        case MarkCreated():
            mark_created(after, command)
        case RecordSync():
            keep_snapshot(after, command.snapshot)
