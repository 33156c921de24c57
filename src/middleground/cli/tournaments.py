"""Commands that create, list and set up tournaments."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from middleground.cli.app import Json, Yes, command
from middleground.cli.context import act, author, chosen, confirm, load_rules, open_database, open_desk, report
from middleground.cli.output import heading, local_time, say, show_document, show_json, show_preview, show_sheet
from middleground.engine.decisions.creation import change_rules, create
from middleground.present.sheet import Sheet

PANEL = "Tournaments"


@command(PANEL, "demo --players 16 --seed winter")
def demo(
    players: Annotated[int, typer.Option(metavar="N", help="How many play.")] = 8,
    seed: Annotated[str | None, typer.Option(metavar="S", help="The same seed plays the same tournament.")] = None,
) -> None:
    """Play a whole sample tournament in a throw-away database."""
    from django.db import connections

    with tempfile.TemporaryDirectory(prefix="middleground-demo-") as folder:
        chosen.database = str(Path(folder, "demo.sqlite3"))
        open_database()
        try:
            _play_demo(players, seed)
        finally:
            connections.close_all()  # Windows won't remove an open file


def _play_demo(players: int, seed: str | None) -> None:
    from middleground.app.practice import new_practice, play_round
    from middleground.present.previews import close_preview
    from middleground.present.views.status import standings_sheet

    desk = new_practice(players, "demo", seed)
    t = desk.load().t
    print(f"{players} players sit down, with the seed {t.seed}: {', '.join(t.names(t.seats))}.")
    while t.phase != "finished":
        change = play_round(desk)
        t = change.after.t
        print()
        show_preview(close_preview(change.before.t, t), title=t.rounds[-1].title.capitalize())
    print()
    show_sheet(standings_sheet(t))
    print(f"\nChampion: {t.name_of(t.board.verdict.leaders[0])}, after {len(t.games)} games.")


@command(PANEL, 'new "Winter Ring" --rules single')
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Best spelled as it will be on the site.")],
    rules: Annotated[
        str, typer.Option(metavar="PRESET_OR_FILE", help="classic, single, last-standing or a TOML file.")
    ] = "classic",
    slug: Annotated[str | None, typer.Option(metavar="SLUG", help="Its short name, for -t and in addresses.")] = None,
) -> None:
    """Create a tournament, and print its slug."""
    events = create(name, load_rules(rules))
    open_database()
    from middleground.app.tournaments import new_tournament

    desk = new_tournament(events, author(), slug)
    print(desk.slug)
    say(f"Created {desk.load().t.name}. Next: sign up the players. Run: middleground signup FILE -t {desk.slug}")


@command(PANEL, "list", name="list")
def list_tournaments(json: Json = False) -> None:
    """List the tournaments in the database."""
    open_database()
    from middleground.app.tournaments import summaries, summary_data

    rows = list(summaries())
    if json:
        show_json([summary_data(row) for row in rows])
    elif rows:
        cells = [(row.slug, row.name, row.players, row.stage, local_time(row.changed)) for row in rows]
        show_sheet(Sheet(("Slug", "Name", "Players", "Stage", "Last change"), cells))
    else:
        say("There is no tournament yet. Run: middleground new NAME")


@command(PANEL, "rules --toml > rules.toml", name="rules")
def show_rules(
    toml: Annotated[bool, typer.Option("--toml", help="Print them as a rules file to edit.")] = False,
    change: Annotated[
        str | None, typer.Option("--set", metavar="PRESET_OR_FILE", help="Change them, before the start.")
    ] = None,
) -> None:
    """Show the tournament's rules, or change them."""
    from middleground.present.views.rulebook import rulebook
    from middleground.readers.rulesfile import write_rules

    if change is not None:
        rules = load_rules(change)
        act("rules", lambda t: change_rules(t, rules))
    elif toml:
        show_document(write_rules(open_desk().load().t.rules).encode())
    else:
        for article in rulebook(open_desk().load().t):
            heading(article.heading)
            print(*(f"- {point}" for point in article.points), "", sep="\n")


@command(PANEL, 'set --site-name "Winter Ring 2027"', name="set")
def set_options(
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="Rename the tournament.")] = None,
    site_name: Annotated[str | None, typer.Option(metavar="TEXT", help="Its name on the site, for sync.")] = None,
    picture: Annotated[str | None, typer.Option(metavar="URL", help="An uploaded picture, for posts.")] = None,
    odds: Annotated[bool | None, typer.Option("--odds/--no-odds", help="Odds in posts and on pages.")] = None,
    exponent: Annotated[float | None, typer.Option(metavar="X", help="Of those odds; 0 makes players equal.")] = None,
    export_folder: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Gets an export whenever a round closes.")
    ] = None,
) -> None:
    """Show or change the tournament's options. An empty value clears one."""
    desk = open_desk()
    from middleground.app import options
    from middleground.app.preferences import preferences

    change, kept = (
        options.set_options(desk, name, site_name, picture, odds, export_folder, exponent),
        preferences(desk.slug),
    )
    if change.events:
        report(change)
    t = change.after.t
    rows = [
        ("--name", t.name),
        ("--site-name", t.site_name or "(the same)"),
        ("--picture", kept.picture or "(none)"),
        ("--odds", "on" if kept.odds else "off"),
        ("--exponent", f"{kept.exponent:g}"),
        ("--export-folder", kept.export_folder or "(none)"),
    ]
    show_sheet(Sheet(("Option", "Value"), rows))


@command(PANEL, "delete -t practice-ring")
def delete(yes: Yes = False) -> None:
    """Take a tournament out of the database. An export of it is kept among the backups."""
    desk = open_desk()
    from middleground.app import tournaments

    name = desk.load().t.name
    print(f"{name} ({desk.slug}) will be deleted.")
    confirm(f"Delete {name}?", yes)
    kept = tournaments.delete(desk.slug)
    say(f"Deleted. To get it back, import {kept}" if kept else "Deleted.")
