"""What a command that is hard to take back would do, and whether that still holds when it is confirmed.

To *rehearse* a command is to work out its outcome and store nothing. A `Preview` words that outcome. It carries the
log's position, which comes back as `expect`, so that `execute` can tell whether the organiser saw what it will do.
"""

from dataclasses import replace
from hashlib import sha256
from typing import assert_never

from middleground.app.agenda.checklist import ticked_games
from middleground.app.agenda.deadlines import not_invited_again
from middleground.app.agenda.targets import silent_holders_of
from middleground.app.agenda.warnings import from_the_site
from middleground.app.commands.deciding import AnyCommand
from middleground.app.commands.outcome import Outcome, outcome_of
from middleground.app.site.last_sync import SNAPSHOT, RecordSync, last_report, report_on, sync_again, sync_summary
from middleground.app.site.numbering import numbering
from middleground.app.stored import ChangedSincePreview, StoredTournament, load, now
from middleground.engine.errors import Refusal
from middleground.engine.history.log import replay
from middleground.engine.model import commands as c
from middleground.engine.model.events import Excused, Recorded, Renamed
from middleground.present import cautions, previews
from middleground.present.corrections import correction_preview
from middleground.present.sheet import Preview
from middleground.present.views.entrants import signup_preview
from middleground.present.views.games import numbers_preview

_RestsOnLastSync = c.Forfeit | c.Remake | c.Bombard
Previewed = (
    c.NumberGames
    | c.RecordScore
    | c.SignUp
    | c.Start
    | c.TakeOver
    | c.Close
    | c.Withdraw
    | c.Correct
    | c.Ruling
    | c.Undo
    | c.Settle
    | c.RecordResult
    | RecordSync
)


def preview(slug: str, command: AnyCommand, expect: int | None = None) -> Preview | None:
    """Word what a command would do. None for one that needs no preview."""
    if isinstance(command, c.Void) or (isinstance(command, c.RecordResult) and command.forfeit):
        unplayed = preview_unplayed(slug, command, expect)
        return unplayed if unplayed and unplayed.warnings else None
    if not isinstance(command, Previewed | _RestsOnLastSync):
        return None
    outcome = rehearse(slug, command, expect)
    shown = _shown(command, outcome)
    if shown and isinstance(command, c.Forfeit | c.Remake | c.Settle | c.Close):
        return _resting_on_the_last_sync(shown, outcome)
    return shown and replace(shown, position=outcome.before.position)


def _resting_on_the_last_sync(shown: Preview, outcome: Outcome) -> Preview:
    """Give a preview its position, and a fingerprint of its events and warnings.

    A sync that records nothing leaves the position as it was, so the position alone can't vouch for the preview.
    """
    fingerprint = sha256(repr((outcome.events, shown.warnings)).encode()).hexdigest()[:16]
    return replace(shown, position=outcome.before.position, fingerprint=fingerprint)


def require_same_preview(fingerprint: str, afresh: Preview | None) -> None:
    """Refuse a confirmation if a sync has changed the preview that it answers, which had this `fingerprint`."""
    if afresh is None or afresh.fingerprint != fingerprint:
        raise ChangedSincePreview


def rehearse(slug: str, command: AnyCommand, expect: int | None = None) -> Outcome:
    """What `execute` would do. Nothing is stored."""
    return confirmed_outcome(load(slug), command, "", expect)


def confirmed_outcome(stored: StoredTournament, command: AnyCommand, by: str, expect: int | None) -> Outcome:
    """Refuse a command that would no longer do what it would have done at the position `expect`.

    The log may well have moved since the organiser looked, since a sync can land at any time.
    """
    if expect is None or expect == stored.position:
        return outcome_of(stored, command, by)
    # The same kind of command may be this one sent twice, or an edit that this one would overwrite.
    if expect > stored.position or any(each.command in (command.verb, c.Undo.verb) for each in stored.log[expect:]):
        raise ChangedSincePreview
    earlier = replace(stored, log=stored.log[:expect], t=replay(stored.log[:expect]))
    try:
        then, outcome = outcome_of(earlier, command, by), outcome_of(stored, command, by)
    except Refusal:
        raise ChangedSincePreview from None
    does_the_same = then.events == outcome.events and _gist(command, then) == _gist(command, outcome)
    if earlier.t.moment != stored.t.moment or not does_the_same:
        raise ChangedSincePreview
    return outcome


def _gist(command: AnyCommand, outcome: Outcome) -> Preview | None:
    """A command's preview, without the hint about the last sync's age, which may differ and change nothing."""
    shown = _shown(command, outcome)
    return shown and replace(shown, instead=None)


def _shown(command: AnyCommand, outcome: Outcome) -> Preview | None:
    if isinstance(command, _RestsOnLastSync):
        return _with_the_syncs_age(command, outcome)
    return _describe(command, outcome) if isinstance(command, Previewed) else None


def preview_rename(slug: str, command: AnyCommand, expect: int | None = None) -> Preview:
    """Preview a rename that a finding offers. One that is typed is made at once, and gets the warnings afterwards."""
    outcome = rehearse(slug, command, expect)
    lines = [*outcome.summary, "Do this only if it is the same account, under a new name."]
    warnings = rename_warnings(outcome)
    return _resting_on_the_last_sync(Preview("Rename a player", lines, "Rename them", warnings=warnings), outcome)


def preview_accept(slug: str, command: AnyCommand, expect: int | None = None) -> Preview | None:
    """Preview accepting games, if one has an outsider, who may have sat down since the button was drawn."""
    outcome = rehearse(slug, command, expect)
    excused = {event.number for event in outcome.events if isinstance(event, Excused) and event.number}
    findings = [finding for finding in last_report(outcome.before).findings if finding.number in excused]
    warnings = []
    for finding in findings:
        if any(fault.kind == "outsider" for fault in finding.faults):
            warnings.append(finding.message)
    if not warnings:
        return None
    shown = Preview("Accept an outsider", outcome.summary, "Accept them", warnings=warnings)
    return _resting_on_the_last_sync(shown, outcome)


def rename_warnings(outcome: Outcome) -> list[str]:
    """What speaks against a rename, and the results that it would let count."""
    snapshot = SNAPSHOT.get(outcome.before.slug)
    renamed = [event for event in outcome.events if isinstance(event, Renamed)]
    if not snapshot or not renamed:
        return []
    anyway = sync_again(outcome.before)
    results = [event for event in sync_again(outcome.after) if isinstance(event, Recorded) and event not in anyway]
    return cautions.rename_warnings(outcome.before.t, renamed[0], snapshot.players, results)


def preview_unplayed(slug: str, command: AnyCommand, expect: int | None = None) -> Preview | None:
    """Preview a forfeit or a void. A click always shows this; a typed command, only if it has a warning."""
    outcome, snapshot = rehearse(slug, command, expect), SNAPSHOT.get(slug)
    age = cautions.sync_age(now() - snapshot.at if snapshot else None)
    shown = cautions.unplayed_preview(outcome.after.t, outcome.events, snapshot.games if snapshot else (), age)
    if not shown:
        return None
    as_a_result = _describe(command, outcome) if isinstance(command, c.RecordResult) else None
    warnings = [*shown.warnings, *(as_a_result.warnings if as_a_result else ())]
    return _resting_on_the_last_sync(replace(shown, warnings=warnings), outcome)


def _describe(command: Previewed, outcome: Outcome) -> Preview | None:
    before, after = outcome.before.t, outcome.after.t
    match command:
        case c.SignUp(entrants, in_doubt):
            return signup_preview(before, after, entrants, in_doubt)
        case c.Start() | c.TakeOver():
            return previews.start_preview(before, after)
        case c.NumberGames(text):
            return numbers_preview(after, numbering(before, text))
        case c.Close():
            return replace(previews.close_preview(before, after), warnings=from_the_site(outcome.before))
        case c.Withdraw():
            return previews.withdraw_preview(before, after)
        case c.Correct():
            return correction_preview(before, after, ticked_games(outcome.after))
        case c.Ruling():
            return previews.ruling_preview(before, after)
        case c.Undo():
            return previews.undo_preview(outcome.after.log, outcome.before.position)
        case c.RecordResult() | c.RecordScore():
            games = [after.games[each.game] for each in outcome.events if isinstance(each, Recorded)]
            findings = last_report(outcome.before).findings if any(game.number for game in games) else ()
            return next(filter(None, (cautions.result_preview(after, game, findings) for game in games)), None)
        case c.Settle(placings):
            return cautions.settle_preview(after, len(placings), outcome.events)
        case RecordSync(snapshot):
            causes = report_on(outcome.after, snapshot).causes
            return cautions.sync_preview(after, sync_summary(before, after, outcome.events), outcome.events, causes)
        case _:
            assert_never(command)


def _with_the_syncs_age(command: _RestsOnLastSync, outcome: Outcome) -> Preview | None:
    before, snapshot = outcome.before, SNAPSHOT.get(outcome.before.slug)
    age = cautions.sync_age(now() - snapshot.at if snapshot else None)
    match command:
        case c.Forfeit(name):
            shown = cautions.forfeit_preview(before.t, outcome.after.t, name, age)
            unfair = not_invited_again(before, name)
            return replace(shown, warnings=[unfair]) if unfair else shown
        case c.Remake():
            return cautions.remake_preview(before.t, outcome.events, snapshot.games if snapshot else (), age)
        case c.Bombard(target=None):
            return cautions.imposed_target_preview(before.t, command, silent_holders_of(before), age)
    return None
