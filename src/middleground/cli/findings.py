"""A sync's findings, in the terminal and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from middleground.cli.command_lines import command_line, line_to_run
from middleground.cli.output import heading, show_sheet
from middleground.conquerclub.matching.findings import Finding
from middleground.engine.model.commands import Accept, Command, Ignore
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


def finding_data(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "message": finding.message,
        "game": finding.game,
        "number": finding.number,
        "proposal": finding.question and asdict(finding.question.proposal),
        "remedies": [_remedy_data(remedy) for remedy in finding.remedies],
    }


def _remedy_data(remedy: Command) -> dict[str, Any]:
    """Every remedy has every key, with None where it doesn't apply."""
    given = vars(remedy)
    return {
        "action": remedy.verb,
        "command": command_line(remedy),
        "game": given.get("game"),
        "number": remedy.numbers[0] if isinstance(remedy, Accept | Ignore) else given.get("number"),
        "player": given.get("winner") or given.get("holder") or given.get("player"),
        "new_name": given.get("new_name"),
        "reason": given.get("reason"),
        "target": given.get("target"),
    }
