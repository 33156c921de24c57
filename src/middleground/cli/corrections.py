"""Commands that put a mistake right."""

from typing import Annotated

import typer

from middleground.cli.app import DryRun, GameName, Reason, Yes, command
from middleground.cli.context import run
from middleground.engine.model import commands as c

PANEL = "Putting things right"


@command(PANEL, "undo")
def undo(
    keep_syncs: Annotated[
        bool, typer.Option("--keep-syncs", help="Reach past syncs, to your own last action.")
    ] = False,
    yes: Yes = False,
) -> None:
    """Take back the last action. Undoing again goes further back."""
    run(c.Undo(keep_syncs=keep_syncs), yes)


@command(PANEL, 'correct R2-B1-3 zorq --reason "Entered for the wrong player"')
def correct(
    game: GameName,
    reason: Reason,
    winner: Annotated[str | None, typer.Argument(metavar="WINNER")] = None,
    void: Annotated[bool, typer.Option("--void", help="The game has no winner.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="The game has no result yet.")] = False,
    forfeit: Annotated[bool, typer.Option("--forfeit", help="The winner won by forfeit.")] = False,
    dry_run: DryRun = False,
    yes: Yes = False,
) -> None:
    """Change, void or clear a result in any round. Later games that still count are kept."""
    run(c.Correct(game, winner, void=void, clear=clear, forfeit=forfeit, reason=reason), yes, dry_run)


@command(PANEL, 'ruling zorq --give 1 --reason "A round 2 result was entered wrongly"')
def ruling(
    reason: Reason,
    player: Annotated[str | None, typer.Argument(metavar="PLAYER")] = None,
    give: Annotated[int, typer.Option(metavar="N", min=0, help="Give them territories.", show_default=False)] = 0,
    take: Annotated[int, typer.Option(metavar="N", min=0, help="Take territories away.", show_default=False)] = 0,
    back: Annotated[
        int, typer.Option("--return", metavar="N", min=0, help="Seat them again with N.", show_default=False)
    ] = 0,
    yes: Yes = False,
) -> None:
    """Let history stand: give or take territories, or return a player from the next round."""
    run(c.Ruling(player, give=give, take=take, return_with=back, reason=reason), yes)
