"""Commands for the organiser's own words."""

from typing import Annotated

import typer

from middleground.cli.app import command
from middleground.cli.context import load, read_words, run
from middleground.cli.output import heading, say, show_document
from middleground.engine.model import commands as c

PANEL = "The forum"


@command(PANEL, "intro > intro.txt")
def intro(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help='Your BBCode, or - for standard input. "" removes it.')
    ] = None,
) -> None:
    """Show or change the introduction that heads the first post and the page."""
    if file is not None:
        run(c.Introduce(read_words(file)))
        return
    text = load().t.intro
    if text:
        show_document(f"{text}\n".encode())
    else:
        say("There is no introduction. To give one, run: middleground intro FILE")


@command(PANEL, 'note "No deadlines over the holidays." --round 3')
def note(
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help='Your BBCode. "" removes the note.')] = None,
    round: Annotated[
        int | None, typer.Option(metavar="N", help="By default, the one being played or about to open.")
    ] = None,
    file: Annotated[str | None, typer.Option("--file", metavar="FILE", help="In place of TEXT.")] = None,
) -> None:
    """Show your notes, or write one for a round's posts and page."""
    if text is not None and file is not None:
        raise typer.BadParameter("give TEXT or --file, not both.")
    if file is not None:
        text = read_words(file)
    if text is not None:
        run(c.Note(text, round=round))
        return
    notes = {number: words for number, words in load().t.round_notes.items() if round in (None, number)}
    for number, words in sorted(notes.items()):
        heading(f"Round {number}")
        print(words)
    if not notes:
        say("There is no note. To write one, run: middleground note TEXT")
