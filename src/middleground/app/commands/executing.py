"""The one way a tournament changes: lock, load, decide and append, in one transaction."""

from dataclasses import replace

from middleground.app.access import tokens
from middleground.app.agenda import targets
from middleground.app.agenda.checklist import mark_created
from middleground.app.commands.deciding import AnyCommand
from middleground.app.commands.outcome import Outcome
from middleground.app.commands.previewing import confirmed_outcome, rename_warnings
from middleground.app.site.last_sync import RecordSync, keep_snapshot
from middleground.app.stored import StoredTournament, load_row
from middleground.app.tournaments.exports import export_to_folder
from middleground.app.tournaments.preferences import keep_export_folder
from middleground.app.tournaments.same_name import site_name_warning
from middleground.conquerclub.matching.snapshot import site_name
from middleground.engine.model.commands import Edit, Ignore, MarkCreated, Rename, SetOptions
from middleground.engine.model.events import Closed, Events, MemberReplaced, OptionsSet
from middleground.present.cautions import ignored_warning
from middleground.present.views.stage import stage
from middleground.store import log as store


def execute(slug: str, command: AnyCommand, by: str, expect: int | None = None) -> Outcome:
    """Run a command, and return once it is committed.

    `expect` is the position of the log that the organiser was looking at.
    """
    with store.locked(slug) as row:
        outcome = confirmed_outcome(load_row(row), command, by, expect)
        after = outcome.after
        if outcome.changed:
            store.append(row, after.log[outcome.before.position :], after.t, stage(after.t))
        _keep_beside_the_log(after, command, outcome.events)
        targets.end_asking(after, outcome.events)
        if outcome.awaited:
            targets.keep(after, outcome.awaited)
        # A private link is the whole team's, so a member who leaves would still have it.
        teams = [event.player for event in outcome.events if isinstance(event, MemberReplaced)]
        if teams and tokens.revoke("player", row, player__in=teams):
            return replace(outcome, warning="The team's private link has ended. Make a new one under Players.")
    finished = after.t.phase == "finished" and outcome.before.t.phase != "finished"
    if finished or any(isinstance(event, Closed) for event in outcome.events):
        return replace(outcome, warning=export_to_folder(after))
    return replace(outcome, warning=_warning(command, outcome))


def _warning(command: AnyCommand, outcome: Outcome) -> str | None:
    before, after = outcome.before.t, outcome.after
    if site_name(after.t) != site_name(before):
        return site_name_warning(after)
    if isinstance(command, Ignore):
        return ignored_warning(before, outcome.events)
    if isinstance(command, Rename | Edit):
        return " ".join(rename_warnings(outcome)) or None
    return None


def _keep_beside_the_log(after: StoredTournament, command: AnyCommand, events: Events) -> None:
    match command:
        case SetOptions(export_folder=str(folder)):
            if any(isinstance(event, OptionsSet) and event.export_folder for event in events):
                keep_export_folder(after, folder)
        case MarkCreated():
            mark_created(after, command)
        case RecordSync():
            keep_snapshot(after, command.snapshot)
