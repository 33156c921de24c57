"""Commands that play a round."""

from typing import TYPE_CHECKING, Annotated

import typer

from middleground.cli.app import File, GameName, Reason, Yes, command
from middleground.cli.context import act, act_after_preview, read_file
from middleground.engine.decisions import bombardment, dropouts
from middleground.engine.decisions import results as games
from middleground.engine.decisions.rounds import close_round, open_round

if TYPE_CHECKING:
    from middleground.app.actions import StoredTournament

PANEL = "A round"


@command(PANEL, "open", name="open")
def open_next(
    final: Annotated[bool, typer.Option("--final", help="With no round limit: make this round the last.")] = False,
) -> None:
    """Draw the next round, or the tie-break."""
    act("open", lambda t: open_round(t, final))


@command(PANEL, "bombard Quill zorq")
def bombard(
    holder: Annotated[str, typer.Argument(metavar="HOLDER")],
    target: Annotated[str | None, typer.Argument(metavar="TARGET")] = None,
    draw: Annotated[bool, typer.Option("--draw", help="Draw a target for a silent holder.")] = False,
    waive: Annotated[bool, typer.Option("--waive", help="There will be no bombardment.")] = False,
) -> None:
    """Name a holder's target. It can change until its game has a number or a result."""
    if (target is not None) + draw + waive != 1:
        raise typer.BadParameter("give one of TARGET, --draw and --waive.")
    if target is not None:
        act("bombard", lambda t: bombardment.name_target(t, holder, target))
    else:
        act("bombard", lambda t: (bombardment.draw_target if draw else bombardment.waive_bombardment)(t, holder))


@command(PANEL, "result R1-B1-1 zorq --number 14412345")
def result(
    game: GameName,
    winner: Annotated[str, typer.Argument(metavar="WINNER")],
    forfeit: Annotated[
        bool, typer.Option("--forfeit", help="The other player didn't join. GAME may be a whole set.")
    ] = False,
    number: Annotated[int | None, typer.Option(metavar="N", help="The game's number on the site.")] = None,
) -> None:
    """Record one result. The same again changes nothing; a different one is refused."""
    from middleground.app.decisions import record_one

    act("result", lambda t: record_one(t, game, winner, forfeit, number))


@command(PANEL, "results round1.csv")
def results(file: File) -> None:
    """Record many results, all or none, from a table of game, winner and perhaps number."""
    from middleground.app.decisions import record_all
    from middleground.readers.results import read_results

    rows = read_results(read_file(file))
    act("results", lambda t: record_all(t, rows))


@command(PANEL, "link R1-M1 14412399")
def link(
    game: GameName, number: Annotated[str, typer.Argument(metavar="NUMBER", help="Or the game's address.")]
) -> None:
    """Attach a site game to one of ours."""
    from middleground.app.decisions import link_text

    act("link", lambda t: link_text(t, game, number))


@command(PANEL, 'remake R1-M1 --reason "Never joined" --without zorq')
def remake(
    game: GameName,
    reason: Reason,
    without: Annotated[
        list[str] | None, typer.Option(metavar="PLAYER", help="A no-show to leave out of a middle or tie-break game.")
    ] = None,
) -> None:
    """Retire a game's site game for good, and put it back on the checklist."""
    act("remake", lambda t: games.remake(t, game, reason, without or ()))


@command(PANEL, 'void R1-B2-1 --reason "Neither player joined"')
def void(game: GameName, reason: Reason) -> None:
    """Record that a game has no winner."""
    act("void", lambda t: games.void(t, game, reason))


@command(PANEL, "withdraw zorq")
def withdraw(player: Annotated[str, typer.Argument(metavar="PLAYER")], yes: Yes = False) -> None:
    """Record a drop-out, after showing what they forfeit."""
    from middleground.present.previews import withdraw_preview

    act_after_preview("withdraw", lambda t: dropouts.withdraw(t, player), withdraw_preview, yes)


@command(PANEL, "close")
def close(yes: Yes = False) -> None:
    """Settle the round or the tie-break, after showing its ledger."""
    from middleground.present.previews import close_preview

    act_after_preview("close", close_round, close_preview, yes, _from_the_site)


def _from_the_site(stored: "StoredTournament") -> list[str]:
    from middleground.app.reminders import from_the_site  # only once the database is open

    return from_the_site(stored)
