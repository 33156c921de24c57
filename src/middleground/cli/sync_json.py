"""The JSON of `sync`. Its keys are promised to scripts: see docs/commands.md."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from middleground import app
from middleground.cli.command_lines import command_line
from middleground.cli.output import hint_words
from middleground.engine.model.commands import Accept, Command, Ignore
from middleground.engine.model.events import Linked, Recorded, Renamed

if TYPE_CHECKING:
    from middleground.app.commands import Outcome
    from middleground.app.site.sync import Synced
    from middleground.conquerclub.matching.findings import Finding
    from middleground.present.agenda.waiting import Wait


def sync_data(synced: "Synced", dry_run: bool) -> dict[str, Any]:
    outcome, found = synced.outcome, synced.report
    t, holders = outcome.after.t, app.agenda.targets.silent_holders_of(outcome.after)
    unjoined = []
    for each in found.waiting.unjoined:
        games = [_wait_data(wait) for wait in each.games]
        unjoined.append({"player": each.name, "team": t.name_of(each.player), "overdue": each.overdue, "games": games})
    return {
        "slug": outcome.after.slug,
        "dry_run": dry_run,
        "site_games": found.games,
        "linked": _linked_data(outcome),
        "recorded": recorded_data(outcome),
        "renamed": renamed_data(outcome),
        "findings": [finding_data(finding) for finding in found.findings],
        "uncreated": [_wait_data(wait) for wait in found.waiting.uncreated],
        "unjoined": unjoined,
        "overdue_holders": t.names(holder.player for holder in holders if holder.overdue),
        "notes": [hint_words(note) for note in found.notes],
    }


def _linked_data(outcome: "Outcome") -> list[dict[str, Any]]:
    """The games that have just got their numbers, and not those that only learned their map."""
    numbers = {event.game: event.number for event in outcome.events if isinstance(event, Linked)}
    return [
        {"game": id, "number": number, "map": outcome.after.t.games[id].site_map}
        for id, number in numbers.items()
        if number not in outcome.before.t.numbers
    ]


def recorded_data(outcome: "Outcome") -> list[dict[str, Any]]:
    return [
        {"game": event.game, "number": event.number, "winner": outcome.after.t.name_of(event.result.winner)}
        for event in outcome.events
        if isinstance(event, Recorded) and event.result.winner is not None
    ]


def renamed_data(outcome: "Outcome") -> list[dict[str, Any]]:
    data = []
    for event in outcome.events:
        if isinstance(event, Renamed):
            player = outcome.before.t.players[event.player]
            was = player.name if event.member is None else player.member(event.member).name
            data.append({"was": was, "name": event.name})
    return data


def _wait_data(wait: "Wait") -> dict[str, Any]:
    return {
        "game": wait.game,
        "number": wait.number,
        "hours": round(wait.waited.total_seconds() / 3600, 1),
        "overdue": wait.overdue,
        "deadline": wait.deadline.isoformat(),
        "lapsed": wait.lapsed,
    }


def finding_data(finding: "Finding") -> dict[str, Any]:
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
