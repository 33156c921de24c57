"""Commands that play a round."""

from typing import Annotated

import typer

from middleground import app
from middleground.cli.app import File, GameName, Reason, Yes, command
from middleground.cli.context import author, chosen_slug, load, read_file, run
from middleground.cli.output import hint_words, say
from middleground.engine.model import commands as c
from middleground.readers.results import read_game_number, read_results

PANEL = "A round"


@command(PANEL, "open", name="open")
def open_next(
    final: Annotated[bool, typer.Option("--final", help="With no round limit: make this round the last.")] = False,
) -> None:
    """Draw the next round, or the tie-break."""
    run(c.Open(final=final))


@command(PANEL, "created R2-B1 R2-M1")
def created(
    labels: Annotated[list[str], typer.Argument(metavar="LABEL...", help="Matches, such as R2-B1, or single games.")],
    undo: Annotated[bool, typer.Option("--undo", help="Take the ticks away.")] = False,
) -> None:
    """Tick games as created on the site."""
    slug = chosen_slug()
    outcome = app.commands.execute(slug, c.MarkCreated(tuple(labels), undo=undo), author())
    say(f"Next: {hint_words(app.agenda.tasks.tasks_of(outcome.after)[0].hint)}")


@command(PANEL, "bombard Quill zorq")
def bombard(
    holder: Annotated[str, typer.Argument(metavar="HOLDER")],
    target: Annotated[str | None, typer.Argument(metavar="TARGET")] = None,
    draw: Annotated[bool, typer.Option("--draw", help="Draw a target for a silent holder.")] = False,
    waive: Annotated[bool, typer.Option("--waive", help="There will be no bombardment.")] = False,
    round: Annotated[int | None, typer.Option(metavar="N", help="The round of the bombardment that is meant.")] = None,
    yes: Yes = False,
) -> None:
    """Name a holder's target. It can change until its game has a number or a result. A draw or a waiver asks first.

    Someone who has won the open round's middle can give theirs at once. It stays private until the round closes.
    """
    run(c.Bombard(holder, target, draw=draw, waive=waive, round=round), yes)


@command(PANEL, "result R1-B1-1 zorq --number 14412345")
def result(
    game: GameName,
    winner: Annotated[str, typer.Argument(metavar="WINNER")],
    forfeit: Annotated[
        bool, typer.Option("--forfeit", help="The other player didn't join. GAME may be a whole set.")
    ] = False,
    number: Annotated[int | None, typer.Option(metavar="N", help="The game's number on the site.")] = None,
    yes: Yes = False,
) -> None:
    """Record one result. The same again changes nothing; one that differs, even only in --forfeit, is refused.

    It asks first if the last sync found fault with the game, or if a drop-out wins a game of several.
    A forfeit asks first if the last sync saw the game begun.
    """
    run(c.RecordResult(game, winner, forfeit=forfeit, number=number), yes)


@command(PANEL, "results round1.csv")
def results(file: File) -> None:
    """Record many results, all or none, from a table of game, winner and perhaps number, or from lines of scores."""
    run(c.RecordResults(read_results(read_file(file))))


@command(PANEL, "link R1-M1 14412399")
def link(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help="Its id, such as R2-B1-3.")] = None,
    number: Annotated[str | None, typer.Argument(metavar="NUMBER", help="Or the game's address.")] = None,
    move: Annotated[bool, typer.Option("--move", help="Take the number off the game that has it.")] = False,
    proposed: Annotated[
        bool, typer.Option("--proposed", help="Take the last sync's proposal for every doubt.")
    ] = False,
    yes: Yes = False,
) -> None:
    """Attach a site game to one of ours."""
    if proposed and game is None and not move:
        stored = load()
        run(app.site.last_sync.last_report(stored).proposals, yes)
    elif game is not None and number is not None and not proposed:
        run(c.Link(game, read_game_number(number), move=move))
    else:
        raise typer.BadParameter("give a GAME and a NUMBER, or only --proposed.")


@command(PANEL, "unlink R1-M1")
def unlink(game: GameName) -> None:
    """Take a wrong site number off a game. The number is then free for another."""
    run(c.Unlink(game))


@command(PANEL, 'remake R1-M1 --reason "Never joined" --without zorq')
def remake(
    game: GameName,
    reason: Reason,
    without: Annotated[
        list[str] | None, typer.Option(metavar="PLAYER", help="A no-show to leave out of a middle or tie-break game.")
    ] = None,
    yes: Yes = False,
) -> None:
    """Retire a game's site game for good, and put it back on the checklist."""
    run(c.Remake(game, reason=reason, without=tuple(without or ())), yes)


@command(PANEL, 'void R1-B2-1 --reason "Neither player joined"')
def void(game: GameName, reason: Reason, yes: Yes = False) -> None:
    """Record that a game has no winner. It asks first if the last sync saw the game begun."""
    run(c.Void(game, reason=reason), yes)


@command(PANEL, "forfeit zorq")
def forfeit(player: Annotated[str, typer.Argument(metavar="PLAYER")], yes: Yes = False) -> None:
    """Forfeit the games that the last sync found a player had not joined in time."""
    run(c.Forfeit(player), yes)


@command(PANEL, "withdraw zorq")
def withdraw(player: Annotated[str, typer.Argument(metavar="PLAYER")], yes: Yes = False) -> None:
    """Record a drop-out, after showing what they forfeit."""
    run(c.Withdraw(player), yes)


@command(PANEL, "close")
def close(yes: Yes = False) -> None:
    """Settle the round or the tie-break, after showing its ledger."""
    run(c.Close(), yes)
