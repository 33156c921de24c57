"""Commands that do a sync's work by hand, for when the site's API is down."""

import re
from typing import Annotated

import typer

from middleground.cli.app import DryRun, Yes, command
from middleground.cli.context import read_file, run
from middleground.cli.rounds import PANEL
from middleground.engine.model.commands import NumberGames
from middleground.readers.lists import list_text
from middleground.readers.scores import read_score

_NUMBERS = re.compile(r"#?[0-9][^A-Za-z/\\]*")


@command(PANEL, "numbers 14412345-14412394")
def numbers(
    given: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE_OR_NUMBERS...",
            help="A file with the game finder's text, or - for standard input; or numbers and ranges.",
        ),
    ],
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    """Give the round's games their site numbers, after showing which gets which."""
    parts = [each if _NUMBERS.fullmatch(each) else list_text(read_file(each)) for each in given]
    run(NumberGames("\n".join(parts)), yes, dry_run)


@command(PANEL, "score zorq 2-1 Quill")
def score(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="[SET] PLAYER SCORE [OPPONENT]", help="Give the set or the opponent if two sets could be meant."
        ),
    ],
    yes: Yes = False,
) -> None:
    """Record a set by its score, which includes any results already in."""
    run(read_score(" ".join(words)), yes)
