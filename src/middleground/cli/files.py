"""Commands that write the tournament to files and read it back."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from middleground import app
from middleground.cli.app import DryRun, File, command
from middleground.cli.context import load, open_database, read_file
from middleground.cli.output import progress_bar, say, show_preview
from middleground.cli.writing import Replace, write_export, write_output
from middleground.present.spreadsheet import SHEETS, write_csv
from middleground.present.views.history import import_preview, verified_words
from middleground.readers.cases import verdicts
from middleground.readers.records import read_record
from middleground.store.export import MAX_ARCHIVE, Archive

PANEL = "Files"

Output = Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="The default is standard output.")]
Table = Literal["standings", "games", "ledger"]


@command(PANEL, "export -o winter-ring.json")
def export(
    output: Output = "-",
    csv: Annotated[
        Table | None, typer.Option(metavar="TABLE", help="Only standings, games or ledger, for a spreadsheet.")
    ] = None,
    yes: Replace = False,
) -> None:
    """Write the whole tournament as one JSON file, which holds no secret."""
    if not csv and output.lower().endswith(".csv"):
        raise typer.BadParameter("say which table: --csv standings, --csv games or --csv ledger.")
    stored = load()
    if csv:
        write_output(stored, output, write_csv(SHEETS[csv](stored.t)), yes)
    else:
        write_export(stored, output, yes)


@command(PANEL, "import winter-ring.json", name="import")
def import_archive(
    file: File,
    slug: Annotated[str | None, typer.Option(metavar="SLUG", help="Store it under another slug.")] = None,
    dry_run: DryRun = False,
) -> None:
    """Verify an export, or the record in a first post, and store the tournament. It never overwrites one."""
    archive = _verified(file)
    preview = import_preview(archive)
    if dry_run:
        show_preview(preview)
        return
    open_database()
    print(app.tournaments.catalogue.import_archive(archive, slug))
    say(" ".join([f"Imported {preview.title}.", *preview.lines]))


@command(PANEL, "verify winter-ring.json")
def verify(file: File) -> None:
    """Replay an export or a first post against the rules and the seed, with no database."""
    print(verified_words(_verified(file).log))


def _verified(file: str) -> Archive:
    data = read_file(file, MAX_ARCHIVE)  # first, as it may be typed at the terminal
    with progress_bar("Verifying"):
        return read_record(data)


@command(PANEL, "backup -o copy.sqlite3")
def backup(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="PATH", help="A new file, or a folder. The default is beside it."),
    ] = None,
) -> None:
    """Copy the whole database safely, even while it is in use, and print where."""
    open_database(create=False)
    from middleground.store.backup import back_up
    from middleground.store.database import connected

    print(back_up(connected(), output))


@command(PANEL, "adjudicate cases.jsonl")
def adjudicate(file: File) -> None:
    """Settle rounds that are written down one a line, with no tournament or database."""
    for line in list(verdicts(read_file(file))):
        print(line)
