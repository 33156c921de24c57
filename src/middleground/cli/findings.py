"""A sync's findings as JSON."""

from typing import Any

from middleground.cli.command_lines import command_line
from middleground.conquerclub.matching.findings import Finding
from middleground.engine.model.commands import Accept, Command, Ignore


def finding_data(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "message": finding.message,
        "game": finding.game,
        "number": finding.number,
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
