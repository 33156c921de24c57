"""Commands that put a mistake right."""

from functools import partial
from typing import Annotated

import typer

from middleground.cli.app import DryRun, GameName, Reason, Yes, command
from middleground.cli.context import act_after_preview, confirm, open_desk, report
from middleground.cli.output import show_preview
from middleground.engine.decisions import correction
from middleground.engine.decisions.rulings import make_ruling

PANEL = "Putting things right"


@command(PANEL, "undo")
def undo(yes: Yes = False) -> None:
    """Take back the last action. Undoing again goes further back."""
    from middleground.present.previews import undo_preview

    desk = open_desk()
    stored = desk.load()
    preview = undo_preview(stored.log)
    show_preview(preview)
    confirm(preview.question, yes)
    report(desk.undo(expect=stored.position))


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
    from middleground.present.corrections import correction_preview, loses_games

    if (winner is not None) + void + clear != 1:
        raise typer.BadParameter("give one of WINNER, --void and --clear.")
    decide = partial(correction.correct, game=game, winner=winner, reason=reason, forfeit=forfeit, clear=clear)
    desk = open_desk()
    planned = desk.preview(decide)
    preview = correction_preview(planned.before.t, planned.after.t)
    show_preview(preview)
    if (dry_run or not yes) and loses_games(planned.before.t, planned.after.t):
        print("Or let history stand, and make a ruling: middleground ruling PLAYER --give N --reason TEXT")
        print("(--take N takes territories; --return N gives a player who is out their seat back.)")
    if not dry_run:
        confirm(preview.question, yes)
        report(desk.act("correct", decide, expect=planned.before.position))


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
    from middleground.present.previews import ruling_preview

    if bool(give) + bool(take) + bool(back) != (player is not None):
        raise typer.BadParameter("give a PLAYER and one of --give, --take and --return; or only a reason.")
    act_after_preview(
        "ruling", lambda t: make_ruling(t, reason, player, give - take + back, bool(back)), ruling_preview, yes
    )
