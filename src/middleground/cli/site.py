"""Commands that read from Conquer Club."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from middleground.cli.app import DryRun, Json, command
from middleground.cli.context import author, chosen, open_database, open_desk, read_file, report, say_what_is_next
from middleground.cli.output import heading, local_time, say, show_json, show_sheet
from middleground.engine.errors import BadInput, Refusal
from middleground.engine.model.commands import GoTo
from middleground.engine.model.events import Linked, Recorded, Renamed
from middleground.engine.model.tournament import Tournament, site_number
from middleground.engine.text import join_words, plural, quoted, tidy
from middleground.present.sheet import Sheet
from middleground.present.views.clock import duration

if TYPE_CHECKING:
    from middleground.app.site.sync import Report, Synced
    from middleground.conquerclub.matching.waiting import Wait

PANEL = "Conquer Club"

Numbers = Annotated[list[str], typer.Argument(metavar="NUMBER...", help="Games' numbers on the site.")]

_VERDICTS = {"unknown": "not on the site", "unchecked": "can't tell"}


@command(PANEL, "check")
def check(json: Json = False) -> None:
    """Read every entrant's score and membership from the site. It flags players and never removes them."""
    desk = open_desk()
    import msgspec

    from middleground.app.site.check import check
    from middleground.app.site.sync import site_client
    from middleground.present.views.entrants import details

    checked = check(desk, site_client(progress=_progress))
    t, entries = checked.change.after.t, checked.entries
    unknown = [entry.name for entry in entries if entry.verdict == "unknown"]
    failing = [entry.name for entry in entries if entry.verdict == "fails"]
    if json:
        show_json({"players": msgspec.to_builtins(entries), "unknown": unknown, "failing": failing})
        return
    rows = [(e.name, *details(t.players[e.player]), _VERDICTS.get(e.verdict, e.verdict)) for e in entries]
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
    desk = open_desk()
    from middleground.app.site import sync as service

    if files:
        synced = service.sync_files(desk, [(name, read_file(name)) for name in files], dry_run)
    else:
        synced = service.sync(desk, service.site_client(progress=_progress, keep_in=save), dry_run)
    if json:
        show_json(_data(synced, dry_run))
    else:
        _show(synced, dry_run)


@command(PANEL, "accept 14412345")
def accept(numbers: Numbers) -> None:
    """Count site games in spite of their faults, or keep your own result where the site disagrees."""
    desk = open_desk()
    from middleground.app.site.sync import accept

    report(accept(desk, _numbers(numbers)))


@command(PANEL, "ignore 14412345")
def ignore(numbers: Numbers) -> None:
    """Leave site games out of the tournament for good."""
    desk = open_desk()
    from middleground.app.site.sync import ignore

    report(ignore(desk, _numbers(numbers)))


def _show_findings(t: Tournament, found: "Report") -> None:
    for note in found.notes:
        print(note)
    if found.findings:
        heading(f"To settle: {len(found.findings)}")
    for finding in found.findings:
        print(finding.message)
        for index, remedy in enumerate(finding.remedies):
            print(f"  {'or ' if index else '   '}middleground {remedy}")
    if uncreated := found.waiting.uncreated:
        heading(f"Not yet created: {plural(len(uncreated), 'game')}")
        for since in sorted({wait.since for wait in uncreated}):
            waits = [wait for wait in uncreated if wait.since == since]
            print(f"{', '.join(wait.game for wait in waits)}: {_waited(t, waits[0])}")
    if found.waiting.unjoined:
        heading("Not yet joined")
    for player in found.waiting.unjoined:
        games = (f"{wait.game} ({wait.number}{', not invited now' * wait.lapsed})" for wait in player.games)
        print(f"{player.name}: {join_words(games)}: {_waited(t, player.games[0])}")
    if found.holders:
        heading("No target yet")
    for holder in found.holders:
        print(
            f"{t.name_of(holder.player)}: waiting {duration(holder.waited)}, overdue (past {t.rules.target_hours} "
            f"hours). The rules say: middleground bombard HOLDER --{t.rules.silent_holder}"
        )


def _sync_all(dry_run: bool, json: bool, save: Path | None) -> None:
    """One tournament's trouble doesn't stop the others."""
    open_database(create=False)
    from middleground.app.actions import Desk, now
    from middleground.app.site import sync as service

    client = service.site_client(progress=_progress, keep_in=save)
    outcomes: list[dict[str, Any]] = []
    for slug in service.being_played():
        try:
            synced = service.sync(Desk(slug, author()), client, dry_run)
        except Refusal as refusal:
            say(f"{slug}: {refusal.message}")
            outcomes.append({"slug": slug, "error": refusal.message})
            continue
        outcomes.append(_data(synced, dry_run))
        if not json:
            heading(f"== {slug}, {local_time(now())} ==")
            _show(synced, dry_run)
    if json:
        show_json(outcomes)
    if not outcomes:
        say("No tournament has a round open.")
    if failed := [outcome["slug"] for outcome in outcomes if "error" in outcome]:
        raise Refusal(f"Not synced: {join_words(failed, most=6)}.")


def _show(synced: "Synced", dry_run: bool) -> None:
    t = synced.change.after.t
    _, recorded, renamed = _changes(synced)
    if synced.change.events:
        what = synced.summary
        heading(f"Would record {what}. Nothing was changed." if dry_run else f"Recorded {what}.")
    else:
        print(f"Nothing new to record from {plural(synced.report.games, 'game')} on the site.")
    for each in renamed:
        print(f"{each['was']} is now called {each['name']}.")
    for each in recorded:
        print(f"{each['game']} ({each['number']}): {each['winner']} won.")
    _show_findings(t, synced.report)
    if not dry_run:
        say_what_is_next(synced.change)


def _changes(synced: "Synced") -> tuple[list[dict[str, Any]], ...]:
    before, t, events = synced.change.before.t, synced.change.after.t, synced.change.events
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
        [{"was": before.name_of(event.player), "name": event.name} for event in events if isinstance(event, Renamed)],
    )


def _data(synced: "Synced", dry_run: bool) -> dict[str, Any]:
    from middleground.present.views.findings import finding_data

    t, found = synced.change.after.t, synced.report
    return {
        "slug": synced.change.after.slug,
        "dry_run": dry_run,
        "site_games": found.games,
        **dict(zip(("linked", "recorded", "renamed"), _changes(synced), strict=True)),
        "findings": [finding_data(finding) for finding in found.findings],
        "uncreated": [_wait_data(wait) for wait in found.waiting.uncreated],
        "unjoined": [
            {"player": each.name, "overdue": each.overdue, "games": [_wait_data(wait) for wait in each.games]}
            for each in found.waiting.unjoined
        ],
        "overdue_holders": t.names(holder.player for holder in found.holders),
        "notes": found.notes,
    }


def _wait_data(wait: "Wait") -> dict[str, Any]:
    hours = round(wait.waited.total_seconds() / 3600, 1)
    return {"game": wait.game, "number": wait.number, "hours": hours, "overdue": wait.overdue}


def _waited(t: Tournament, wait: "Wait") -> str:
    return f"seen waiting {duration(wait.waited)}" + f", overdue (past {t.rules.join_hours} hours)" * wait.overdue


def _numbers(texts: list[str]) -> list[int]:
    numbers = {text: site_number(tidy(text).rstrip(",")) for text in texts}
    if wrong := [text for text, number in numbers.items() if number is None]:
        raise BadInput(f"{quoted(wrong[0])} is not a site game number.", GoTo("sync"))
    return [number for number in numbers.values() if number is not None]


def _progress(message: str) -> None:
    say(f"{message}…")
