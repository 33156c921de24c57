"""The command that tries Conquer Club."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from middleground import app
from middleground.cli.app import command
from middleground.cli.context import chosen, load, open_database
from middleground.cli.output import heading, say
from middleground.files.saving import make_folder

if TYPE_CHECKING:
    from middleground.app.stored import StoredTournament


@command("Conquer Club", "doctor --save replies")
def doctor(
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the site's raw replies here, for a report.")
    ] = None,
) -> None:
    """Try the site, and say what works. It needs no game of yours, and changes nothing.

    It exits with 1 if something that sync needs doesn't work.
    """
    stored = _tournament()
    if save:
        make_folder(save)
    client = app.site.sync.site_client(progress=lambda doing: say(f"{doing}…"))
    examination = app.site.doctor.examine(client, stored)
    for trial in examination.trials:
        heading(f"{trial.title}: {trial.verdict}")
        print(f"  {trial.words}")
    print(f"\n{examination.conclusion}", flush=True)
    if save:
        examination.save_in(save)
        say(f"The replies and a report are in {save}.")
    elif examination.sync_fails:
        say("To keep the site's replies for a report, run: middleground doctor --save DIR")
    if examination.sync_fails:
        raise typer.Exit(1)


def _tournament() -> "StoredTournament | None":
    open_database()  # also with no tournament, as it holds the site's rate limit
    if chosen.tournament or os.environ.get("MIDDLEGROUND_TOURNAMENT") or app.tournaments.catalogue.likely_slugs():
        return load()
    say("There is no tournament here yet, so the maps tried are those of the published rules.")
    return None
