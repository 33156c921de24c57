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
from middleground.cli.findings import show_causes
from middleground.cli.output import heading, hint_words, local_time, say, show_json, show_sheet
from middleground.cli.sync_json import recorded_data, renamed_data, sync_data
from middleground.engine.errors import Refusal
from middleground.engine.model import commands as c
from middleground.engine.text import join_words, plural
from middleground.present.cautions import games_touched
from middleground.present.sheet import Sheet
from middleground.present.views.entrants import details
from middleground.readers.results import read_game_number

if TYPE_CHECKING:
    from middleground.app.site.last_sync import Report
    from middleground.app.site.sync import Synced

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
    rows = [(each.name, *details(t.member(each.name)), _VERDICTS.get(each.verdict, each.verdict)) for each in entries]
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
        from middleground.conquerclub.saved import SavedFile  # the XML parser is slow to load

        saved = [SavedFile(name, read_file(name)) for name in files]
        synced = app.site.sync.sync_files(slug, author(), saved, dry_run)
    else:
        client = app.site.sync.site_client(progress=_progress, keep_in=save)
        synced = app.site.sync.sync(slug, author(), client, dry_run)
    if json:
        show_json(sync_data(synced, dry_run))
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
    """Sync every tournament being played. One tournament's trouble doesn't stop the others."""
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
        outcomes.append(sync_data(synced, dry_run))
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
    if synced.outcome.events:
        what = synced.summary
        heading(f"Would record {what}. Nothing was changed." if dry_run else f"Recorded {what}.")
    else:
        print(f"Nothing new to record from {plural(synced.report.games, 'game')} on the site.")
    for each in renamed_data(synced.outcome):
        print(f"{each['was']} is now called {each['name']}.")
    is_first = not any(action.command == synced.command.verb for action in synced.outcome.before.log)
    games = games_touched(t, synced.outcome.events)
    if games and (dry_run or is_first):  # to compare with the site
        show_sheet(games)
    else:
        for each in recorded_data(synced.outcome):
            print(f"{each['game']} ({each['number']}): {each['winner']} won.")
    _show_findings(synced.report)
    tasks = app.agenda.tasks.tasks_of(synced.outcome.after, synced.report)
    others = [task for task in tasks if task.kind != "finding"]
    if others:
        print()
        show_agenda(others, "Then: " if synced.report.causes else "Next: ")


def _progress(message: str) -> None:
    say(f"{message}…")
