"""What a command that is hard to take back would do."""

from dataclasses import replace
from typing import assert_never

from middleground.app.checklist import ticked_games
from middleground.app.commands.deciding import AnyCommand
from middleground.app.commands.executing import Outcome, rehearse
from middleground.app.reminders import from_the_site
from middleground.app.site.last_sync import SNAPSHOT, RecordSync, last_report, report_on, sync_summary
from middleground.app.site.numbering import numbering
from middleground.app.stored import now
from middleground.engine.model import commands as c
from middleground.engine.model.events import Recorded
from middleground.present import cautions, previews
from middleground.present.corrections import correction_preview
from middleground.present.sheet import Preview
from middleground.present.views.clock import waiting_holders
from middleground.present.views.entrants import signup_preview
from middleground.present.views.games import numbers_preview

_OnOldNews = c.Forfeit | c.Remake | c.Bombard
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
    | c.RecordResult
    | RecordSync
)


def preview(slug: str, command: AnyCommand, expect: int | None = None) -> Preview | None:
    """None for a command that needs none. Pass the preview's `position` to `execute` as `expect`."""
    if isinstance(command, c.Void) or (isinstance(command, c.RecordResult) and command.forfeit):
        unplayed = preview_unplayed(slug, command, expect)
        return unplayed if unplayed and unplayed.warnings else None
    if not isinstance(command, Previewed | _OnOldNews):
        return None
    outcome = rehearse(slug, command, expect)
    shown = _with_the_syncs_age(command, outcome) if isinstance(command, _OnOldNews) else _describe(command, outcome)
    return shown and replace(shown, position=outcome.before.position)


def preview_unplayed(slug: str, command: AnyCommand, expect: int | None = None) -> Preview | None:
    """A forfeit or a void. A click always shows this; a typed command, only if it has a warning."""
    outcome, snapshot = rehearse(slug, command, expect), SNAPSHOT.get(slug)
    age = cautions.sync_age(now() - snapshot.at if snapshot else None)
    shown = cautions.unplayed_preview(outcome.after.t, outcome.events, snapshot.games if snapshot else (), age)
    if not shown:
        return None
    as_a_result = _describe(command, outcome) if isinstance(command, c.RecordResult) else None
    warnings = [*shown.warnings, *(as_a_result.warnings if as_a_result else ())]
    return replace(shown, warnings=warnings, position=outcome.before.position)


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
        case RecordSync(snapshot, players):
            findings = report_on(outcome.after, snapshot, players).findings
            return cautions.sync_preview(after, sync_summary(before, after, outcome.events), outcome.events, findings)
        case _:
            assert_never(command)


def _with_the_syncs_age(command: _OnOldNews, outcome: Outcome) -> Preview | None:
    before, snapshot = outcome.before, SNAPSHOT.get(outcome.before.slug)
    age = cautions.sync_age(now() - snapshot.at if snapshot else None)
    match command:
        case c.Forfeit(name):
            return cautions.forfeit_preview(before.t, outcome.after.t, name, age)
        case c.Remake():
            return cautions.remake_preview(before.t, outcome.events, snapshot.games if snapshot else (), age)
        case c.Bombard(target=None):
            return cautions.imposed_target_preview(before.t, command, waiting_holders(before.t, before.log, now()), age)
    return None
