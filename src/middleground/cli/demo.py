"""The command that shows the whole product: it plays a tournament, tells it, and writes its public pages."""

import tempfile
import textwrap
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from middleground import app
from middleground.cli.app import command
from middleground.cli.context import chosen, open_database
from middleground.cli.output import heading
from middleground.cli.tournaments import PANEL
from middleground.engine.errors import BadInput
from middleground.engine.text import plural, quoted
from middleground.present.report.rounds import report_of
from middleground.present.views.story import story

FOLDER = "middleground-demo"
WIDTH = 79


@command(PANEL, "demo --players 12 --seed winter")
def demo(
    players: Annotated[int, typer.Option(metavar="N", help="How many play.")] = 16,
    seed: Annotated[str | None, typer.Option(metavar="S", help="The same seed plays the same tournament.")] = None,
    folder: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help=f"A new or empty folder for the pages. The default is a new {FOLDER} here."),
    ] = None,
) -> None:
    """Play a sample tournament in a throw-away database, and write its public pages and replay to a folder."""
    from django.db import connections  # commands with no database start without Django

    with tempfile.TemporaryDirectory(prefix="middleground-demo-") as scratch:
        chosen.database = str(Path(scratch, "demo.sqlite3"))
        open_database(pages=True)
        try:
            slug = app.tournaments.practice.new_practice(players, "demo", seed)
            place = _empty_folder(folder) if folder else _new_folder()
            _play(slug)
            _publish(slug, place)
        finally:
            connections.close_all()  # Windows won't remove an open file


def _empty_folder(folder: Path) -> Path:
    folder, name = folder.expanduser(), quoted(str(folder), 200)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"{name} has files in it. Name a new or empty folder, so that none is overwritten.")
    except OSError as error:
        raise BadInput(f"The pages can't be written in {name}: {error.strerror}.") from None
    return folder


def _new_folder() -> Path:
    """Make one here, numbered if the name is taken. Where that isn't allowed, make a temporary one."""
    for number in count(1):
        folder = Path(FOLDER if number == 1 else f"{FOLDER}-{number}")
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        except OSError:
            break
        return folder
    return Path(tempfile.mkdtemp(prefix=f"{FOLDER}-"))


def _play(slug: str) -> None:
    t = app.stored.load(slug).t
    _tell(f"{len(t.seats)} players sit in a ring, with the seed {t.seed}: {', '.join(t.names(t.seats))}.")
    _tell(
        f"Each has {plural(t.rules.starting_territories, 'territory')}. Every round they play both neighbours for "
        "land, and all play for the middle, whose holder can bombard anyone. Here, chance decides each game."
    )
    while t.phase != "finished":
        t = app.tournaments.practice.play_rounds(slug, "demo").after.t
        closed = t.rounds[-1]
        heading(closed.title.capitalize())
        told = story(t, report_of(t, closed))
        _tell(" ".join(filter(None, [*told.events, told.headline, told.brink])))  # what happened, then where it leads
    _tell(f"Champion: {t.name_of(t.board.verdict.leaders[0])}, after {len(t.games)} games.")


def _tell(paragraph: str) -> None:
    print(textwrap.fill(paragraph, WIDTH, break_on_hyphens=False), end="\n\n", flush=True)


def _publish(slug: str, folder: Path) -> None:
    from middleground.web.static_site import render_site

    print("Writing the pages that the players would see...", flush=True)
    front = app.publishing.publisher.to_folder(slug, str(folder), render_site)
    print(f"They are in {front.parent}. Open these in a browser:")
    print(f"  The site:    {front.as_uri()}")
    print(f"  The replay:  {front.with_name('replay.gif').as_uri()}")
