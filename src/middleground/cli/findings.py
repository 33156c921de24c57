"""A sync's findings in the terminal, each with the lines to run that would settle it."""

from collections.abc import Sequence

from middleground.cli.command_lines import line_to_run
from middleground.cli.output import heading, show_sheet
from middleground.engine.model.commands import Command
from middleground.present.sheet import Sheet
from middleground.present.site.causes import Cause

MOST_OF_A_CAUSE = 8  # games that are shown; the JSON has them all


def show_causes(causes: Sequence[Cause]) -> None:
    if causes:
        heading(f"To settle: {len(causes)}")
    for cause in causes:
        print(cause.title)
        if cause.rows:
            shown = cause.sheet.rows[:MOST_OF_A_CAUSE] if cause.remedies else cause.sheet.rows
            show_sheet(Sheet(cause.sheet.headings, shown))
            if len(shown) < len(cause.rows):
                print(f"and {len(cause.rows) - len(shown)} more")
        if cause.remedies:
            _show_remedies(cause.remedies)
        elif len(cause.findings) == 1 and cause.rows:
            _show_remedies(cause.findings[0].remedies)
        elif not cause.rows:
            for finding in cause.findings:
                print(finding.message)
                _show_remedies(finding.remedies)
    if any(cause.rows for cause in causes):
        print("To take every proposal, run: middleground link --proposed")
        print("To place a game otherwise, first run: middleground link GAME NUMBER, or: middleground ignore NUMBER")


def _show_remedies(remedies: Sequence[Command]) -> None:
    for index, remedy in enumerate(remedies):
        print(f"  {'or ' if index else '   '}{line_to_run(remedy)}")
