"""Commands that read from Conquer Club."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from middleground import app
from middleground.cli.agenda import show_agenda
from middleground.cli.app import DryRun, Json, command
from middleground.cli.context import (
    author,
    chosen,
    chosen_slug,
    open_database,
    read_file,
    run,
)
from middleground.cli.findings import finding_data, show_causes
from middleground.cli.output import heading, hint_words, local_time, say, show_json, show_sheet
from middleground.engine.errors import Refusal
from middleground.engine.model import commands as c
from middleground.engine.model.events import Linked, Recorded, Renamed
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.cautions import games_touched
from middleground.present.sheet import Sheet
from middleground.present.views.entrants import details
from middleground.readers.results import read_game_number

if TYPE_CHECKING:
    from middleground.app.site.last_sync import Report
    from middleground.app.site.sync import Synced
    from middleground.present.agenda.waiting import Wait

PANEL = "Conquer Club"

Numbers = Annotated[list[str], typer.Argument(metavar="NUMBER...", help="Games' numbers on the site.")]

_VERDICTS = {"unknown": "not on the site", "unchecked": "can't tell"}


@command(PANEL, "check")
def check(json: Json = False) -> None:
    """Read every entrant's score and membership from the site. It flags players and never removes them."""
    slug = chosen_slug()
    checked = app.site.check.check(slug, author(), app.site.sync.site_client(progress=_progress))
    t, entries = checked.outcome.after.t, checked.entries
    unknown = [entry.name for entry in entries if entry.verdict == "unknown"]
    failing = [entry.name for entry in entries if entry.verdict == "fails"]
    if json:
        show_json({"players": [asdict(entry) for entry in entries], "unknown": unknown, "failing": failing})
        return
    rows = [(e.name, *details(t.member(e.name)), _VERDICTS.get(e.verdict, e.verdict)) for e in entries]
    show_sheet(Sheet(("Player", "Score", "Premium", "Entry rule"), rows))
    for entry in entries:
        if entry.was:
            print(f"{entry.was} is spelled {entry.name} on the site, and now here too.")
        if entry.note:
            print(entry.note)
    if unknown:
        say("To put a spelling right, run: middleground rename NAME NEW_NAME")
    if t.phase == "signup" and any(t.player(name).listing == "entered" for name in failing):
        say("For each who fails, run: middleground remove NAME, or: middleground waive NAME --reason TEXT")


@command(PANEL, "sync --dry-run")
def sync(
    dry_run: DryRun = False,
    json: Json = False,
    files: Annotated[
        list[str] | None,
        typer.Option("--file", metavar="FILE", help="Read a reply saved from a browser. Give it once for each page."),
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the site's raw replies here.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every tournament being played, for a timer.")] = False,
) -> None:
    """Record game numbers, maps and winners from the site, and list what needs you."""
    if files and (every or save):
        raise typer.BadParameter("--file asks nothing of the site, so it doesn't go with --all or --save.")
    if every and chosen.tournament:
        raise typer.BadParameter("give --all or a tournament, not both.")
    if every:
        _sync_all(dry_run, json, save)
        return
    slug = chosen_slug()
    if files:
        synced = app.site.sync.sync_files(slug, author(), [(name, read_file(name)) for name in files], dry_run)
    else:
        synced = app.site.sync.sync(
            slug, author(), app.site.sync.site_client(progress=_progress, keep_in=save), dry_run
        )
    if json:
        show_json(_data(synced, dry_run))
    else:
        _show(synced, dry_run)


@command(PANEL, "accept 14412345")
def accept(
    numbers: Numbers,
    always: Annotated[
        bool, typer.Option("--always", help="Accept the same wrong setting on every game, now and later.")
    ] = False,
) -> None:
    """Count site games in spite of their faults, or keep your own result where the site disagrees."""
    run(c.Accept(tuple(map(read_game_number, numbers)), always=always))


@command(PANEL, 'unaccept "fog: no"')
def unaccept(fault: Annotated[str, typer.Argument(metavar="FAULT", help="As sync lists it, or its setting.")]) -> None:
    """Stop accepting a fault on every game. Results that were recorded meanwhile stand."""
    run(c.Unaccept(fault))


@command(PANEL, "ignore 14412345")
def ignore(numbers: Numbers) -> None:
    """Leave site games out of the tournament for good."""
    run(c.Ignore(tuple(map(read_game_number, numbers))))


def _show_findings(found: "Report") -> None:
    for note in found.notes:
        print(hint_words(note))
    show_causes(found.causes)
    if found.waiting.uncreated:
        heading(f"Not yet created: {plural(len(found.waiting.uncreated), 'game')}")


def _sync_all(dry_run: bool, json: bool, save: Path | None) -> None:
    """One tournament's trouble doesn't stop the others."""
    open_database(create=False)
    client = app.site.sync.site_client(progress=_progress, keep_in=save)
    outcomes: list[dict[str, Any]] = []
    for slug in app.site.sync.being_played():
        try:
            synced = app.site.sync.sync(slug, author(), client, dry_run)
        except Refusal as refusal:
            say(f"{slug}: {refusal.message}")
            outcomes.append({"slug": slug, "error": refusal.message})
            continue
        outcomes.append(_data(synced, dry_run))
        if not json:
            heading(f"== {slug}, {local_time(app.stored.now())} ==")
            _show(synced, dry_run)
    if json:
        show_json(outcomes)
    if not outcomes:
        say("No tournament has a round open.")
    failed = [outcome["slug"] for outcome in outcomes if "error" in outcome]
    if failed:
        raise Refusal(f"Not synced: {join_words(failed, most=6)}.")


def _show(synced: "Synced", dry_run: bool) -> None:
    t = synced.outcome.after.t
    _, recorded, renamed = _changes(synced)
    if synced.outcome.events:
        what = synced.summary
        heading(f"Would record {what}. Nothing was changed." if dry_run else f"Recorded {what}.")
    else:
        print(f"Nothing new to record from {plural(synced.report.games, 'game')} on the site.")
    for each in renamed:
        print(f"{each['was']} is now called {each['name']}.")
    is_first = not any(action.command == synced.command.verb for action in synced.outcome.before.log)
    games = games_touched(t, synced.outcome.events)
    if games and (dry_run or is_first):  # to compare with the site
        show_sheet(games)
    else:
        for each in recorded:
            print(f"{each['game']} ({each['number']}): {each['winner']} won.")
    _show_findings(synced.report)
    tasks = app.agenda.tasks.tasks_of(synced.outcome.after, synced.report)
    others = [task for task in tasks if task.kind != "finding"]
    if others:
        print()
        show_agenda(others, "Then: " if synced.report.causes else "Next: ")


def _changes(synced: "Synced") -> tuple[list[dict[str, Any]], ...]:
    before, t, events = synced.outcome.before.t, synced.outcome.after.t, synced.outcome.events
    linked = {event.game: event.number for event in events if isinstance(event, Linked)}
    return (
        [
            {"game": id, "number": number, "map": t.games[id].site_map}
            for id, number in linked.items()
            if number not in before.numbers
        ],
        [
            {"game": event.game, "number": event.number, "winner": t.name_of(event.result.winner)}
            for event in events
            if isinstance(event, Recorded) and event.result.winner is not None
        ],
        [{"was": _old_name(before, event), "name": event.name} for event in events if isinstance(event, Renamed)],
    )


def _old_name(before: Tournament, event: Renamed) -> str:
    player = before.players[event.player]
    return player.name if event.member is None else player.member(event.member).name


def _data(synced: "Synced", dry_run: bool) -> dict[str, Any]:
    t, found = synced.outcome.after.t, synced.report
    holders = app.agenda.targets.silent_holders_of(synced.outcome.after)
    return {
        "slug": synced.outcome.after.slug,
        "dry_run": dry_run,
        "site_games": found.games,
        **dict(zip(("linked", "recorded", "renamed"), _changes(synced), strict=True)),
        "findings": [finding_data(finding) for finding in found.findings],
        "uncreated": [_wait_data(wait) for wait in found.waiting.uncreated],
        "unjoined": [
            {
                "player": each.name,
                "team": t.name_of(each.player),
                "overdue": each.overdue,
                "games": [_wait_data(wait) for wait in each.games],
            }
            for each in found.waiting.unjoined
        ],
        "overdue_holders": t.names(holder.player for holder in holders if holder.overdue),
        "notes": [hint_words(note) for note in found.notes],
    }


def _wait_data(wait: "Wait") -> dict[str, Any]:
    hours = round(wait.waited.total_seconds() / 3600, 1)
    return {
        "game": wait.game,
        "number": wait.number,
        "hours": hours,
        "overdue": wait.overdue,
        "deadline": wait.deadline.isoformat(),
        "lapsed": wait.lapsed,
    }


def _progress(message: str) -> None:
    say(f"{message}…")
