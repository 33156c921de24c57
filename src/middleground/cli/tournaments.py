"""Commands that create, list and set up tournaments."""

from typing import TYPE_CHECKING, Annotated

import typer

from middleground import app
from middleground.cli.app import Json, Yes, command
from middleground.cli.context import (
    author,
    chosen_slug,
    confirm,
    load,
    load_rules,
    open_database,
    read_words,
    report,
    run,
)
from middleground.cli.output import heading, local_time, say, show_document, show_json, show_sheet
from middleground.engine.model import commands as c
from middleground.engine.model.rules import PRESETS
from middleground.engine.text import plural
from middleground.present.agenda.thread import thread_address
from middleground.present.rules.rulebook import rulebook
from middleground.present.sheet import Sheet
from middleground.readers.rulesfile import write_rules

if TYPE_CHECKING:
    from middleground.app.stored import StoredTournament

PANEL = "Tournaments"


@command(PANEL, 'new "Winter Ring" --rules single')
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Best spelled as it will be on the site.")],
    rules: Annotated[
        str, typer.Option(metavar="PRESET_OR_FILE", help=f"{', '.join(PRESETS)} or a TOML file.")
    ] = "classic",
    slug: Annotated[str | None, typer.Option(metavar="SLUG", help="Its short name, for -t and in addresses.")] = None,
    like: Annotated[
        str | None, typer.Option(metavar="SLUG", help="Run that tournament again: the same rules and words.")
    ] = None,
) -> None:
    """Create a tournament, and print its slug."""
    from middleground.present.forum.invitation import invitation  # slow to load

    if like is not None and rules != "classic":
        raise typer.BadParameter("give --like or --rules, and not both.")
    chosen_rules = load_rules(rules)
    open_database()
    if like is None:
        slug = app.tournaments.catalogue.new_tournament(name, chosen_rules, author(), slug)
    else:
        slug = app.tournaments.editions.next_edition(name, like, author(), slug)
        last = app.tournaments.editions.LAST_EDITION.get(slug)
        if last:
            say(f"To: {', '.join(last.accounts)}\n\n{invitation(app.stored.load(slug).t, last)}\n")
    print(slug)
    say(f"Created {app.stored.load(slug).t.name}. Next: sign up the players. Run: middleground signup FILE -t {slug}")


@command(PANEL, "list", name="list")
def list_tournaments(json: Json = False) -> None:
    """List the tournaments in the database."""
    open_database()
    rows = list(app.tournaments.catalogue.summaries())
    if json:
        show_json([app.tournaments.catalogue.summary_data(row) for row in rows])
    elif rows:
        cells = [(row.slug, row.name, row.players, row.stage, local_time(row.changed)) for row in rows]
        show_sheet(Sheet(("Slug", "Name", "Players or teams", "Stage", "Last change"), cells))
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
    if change is not None:
        run(c.ChangeRules(load_rules(change)))
    elif toml:
        show_document(write_rules(load().t.rules).encode())
    else:
        for article in rulebook(load().t):
            heading(article.heading)
            print(*(f"- {point}" for point in article.points), "", sep="\n")


@command(PANEL, 'set --site-name "Winter Ring 2027"', name="set")
def set_options(
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="Rename the tournament.")] = None,
    site_name: Annotated[str | None, typer.Option(metavar="TEXT", help="Its name on the site, for sync.")] = None,
    thread: Annotated[str | None, typer.Option(metavar="URL", help="The forum thread's address.")] = None,
    picture: Annotated[str | None, typer.Option(metavar="URL", help="An uploaded picture, for posts.")] = None,
    intro: Annotated[str | None, typer.Option(metavar="FILE", help="Your own BBCode, to head the first post.")] = None,
    odds: Annotated[bool | None, typer.Option("--odds/--no-odds", help="Odds on the public pages.")] = None,
    post_odds: Annotated[bool | None, typer.Option("--post-odds/--no-post-odds", help="In posts too.")] = None,
    exponent: Annotated[float | None, typer.Option(metavar="X", help="Of those odds; 0 makes players equal.")] = None,
    export_folder: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Gets an export whenever a round closes.")
    ] = None,
    notify: Annotated[
        str | None, typer.Option(metavar="URL", help="Where to notify you: an Apprise address. It is kept secret.")
    ] = None,
) -> None:
    """Show or change the tournament's options. An empty value clears one."""
    slug = chosen_slug()
    address = app.watching.notifying.checked_address(load(), notify) if notify else None
    options = c.SetOptions(
        name=name,
        site_name=site_name,
        thread=thread,
        picture=picture,
        intro=None if intro is None else read_words(intro),
        odds=odds,
        post_odds=post_odds,
        exponent=exponent,
        export_folder=export_folder,
    )
    outcome = app.commands.execute(slug, options, author())
    if outcome.changed:
        report(outcome)
    if address:
        app.watching.notifying.turn_on(slug, address)
        say("You are notified while the web app or `watch` runs. To try it, run: middleground test-notification")
    elif notify == "":
        app.watching.notifying.turn_off(slug)
    _show_options(outcome.after)


def _show_options(stored: "StoredTournament") -> None:
    notified = app.watching.addresses.address_of(stored.slug)
    t, kept = stored.t, app.tournaments.preferences.preferences(stored)
    post_odds_words = "on" if kept.post_odds else "off"
    if kept.post_odds and not kept.odds:
        post_odds_words = "on, once --odds is"
    rows = [
        ("--name", t.name),
        ("--site-name", t.site_name or "(the same)"),
        ("--thread", thread_address(stored.log) or "(none)"),
        ("--picture", kept.picture or "(none)"),
        ("--intro", plural(len(t.intro), "character") if t.intro else "(none)"),
        ("--odds", "on" if kept.odds else "off"),
        ("--post-odds", post_odds_words),
        ("--exponent", f"{kept.exponent:g}"),
        ("--export-folder", kept.export_folder or "(none)"),
        ("--notify", f"{notified.service} (the address is secret)" if notified else "(none)"),
    ]
    show_sheet(Sheet(("Option", "Value"), rows))


@command(PANEL, "delete -t practice-ring")
def delete(yes: Yes = False) -> None:
    """Take a tournament out of the database. An export of it is kept among the backups."""
    stored = load()

    print(f"{stored.t.name} ({stored.slug}) will be deleted.")
    print(app.publishing.notes.what_stays_published(stored.slug))
    confirm(f"Delete {stored.t.name}", yes)
    kept = app.tournaments.catalogue.delete(stored.slug)
    say(f"Deleted. To get it back, import {kept}" if kept else "Deleted.")
