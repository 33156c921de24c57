"""What a command that is hard to take back would do."""

from dataclasses import replace
from typing import assert_never

from middleground.app.commands.decide import AnyCommand
from middleground.app.commands.execute import Outcome, rehearse
from middleground.app.reminders import from_the_site
from middleground.engine.model import commands as c
from middleground.present import previews
from middleground.present.corrections import correction_preview
from middleground.present.sheet import Preview
from middleground.present.views.entrants import signup_preview

Previewed = c.SignUp | c.Start | c.TakeOver | c.Close | c.Withdraw | c.Correct | c.Ruling | c.Undo


def preview(slug: str, command: AnyCommand, expect: int | None = None) -> Preview | None:
    """None for a command that needs none. Pass the preview's `position` to `execute` as `expect`."""
    if not isinstance(command, Previewed):
        return None
    outcome = rehearse(slug, command, expect)
    return replace(_describe(command, outcome), position=outcome.before.position, changes=outcome.changed)


def _describe(command: Previewed, outcome: Outcome) -> Preview:
    before, after = outcome.before.t, outcome.after.t
    match command:
        case c.SignUp(entrants, in_doubt):
            return signup_preview(before, after, entrants, in_doubt)
        case c.Start() | c.TakeOver():
            return previews.start_preview(before, after)
        case c.Close():
            return previews.close_preview(before, after).warning_of(from_the_site(outcome.before))
        case c.Withdraw():
            return previews.withdraw_preview(before, after)
        case c.Correct():
            return correction_preview(before, after)
        case c.Ruling():
            return previews.ruling_preview(before, after)
        case c.Undo():
            return previews.undo_preview(outcome.before.log)
        case _:
            assert_never(command)
