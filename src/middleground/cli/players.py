"""Commands for sign-up and for seating the ring."""

from typing import Annotated

import typer

from middleground.cli.app import Reason, Yes, command
from middleground.cli.context import load, read_file, run
from middleground.cli.output import say, show_document, show_sheet
from middleground.engine.errors import WrongPhase
from middleground.engine.model import commands as c
from middleground.present.agenda.thread import thread_address
from middleground.present.rules import conditions
from middleground.present.views.entrants import entrants_sheet
from middleground.readers.cases import read_takeover

PANEL = "Players"

Name = Annotated[str, typer.Argument(metavar="NAME")]
Score = Annotated[int | None, typer.Option(metavar="N", help="Their score on the site.")]
Premium = Annotated[bool | None, typer.Option("--premium/--no-premium", help="Their membership.")]
Members = Annotated[
    list[str] | None, typer.Option("--member", metavar="NAME", help="Each member of a team that has its own name.")
]
Waiver = Annotated[str | None, typer.Option("--waive", metavar="REASON", help="Let them in without the entry rule.")]


@command(PANEL, 'add "Brass Kettle" --score 1712 --premium')
def add(
    name: Name,
    score: Score = None,
    premium: Premium = None,
    reserve: Annotated[bool, typer.Option("--reserve", help="Put them on the waiting list.")] = False,
    waive: Waiver = None,
    member: Members = None,
) -> None:
    """Add one entrant or a team ("Ann & Bo"), promote one who waits, or bring back one who was removed."""
    run(c.Add(name, score=score, premium=premium, waiver=waive, reserve=reserve, member=tuple(member or ())))


@command(PANEL, "remove zorq")
def remove(name: Name) -> None:
    """Remove an entrant before the start. Pasting the list again won't bring them back."""
    run(c.Remove(name))


@command(PANEL, "reserve zorq")
def reserve(name: Name) -> None:
    """Move an entered player to the reserves."""
    run(c.MakeReserve(name))


@command(PANEL, "edit zorq --score 1650 --premium")
def edit(name: Name, score: Score = None, premium: Premium = None, waive: Waiver = None) -> None:
    """Change an entrant's or a member's score, membership or waiver. An empty reason withdraws a waiver."""
    if score is None and premium is None and waive is None:
        raise typer.BadParameter("give --score, --premium, --no-premium or --waive.")
    run(c.Edit(name, score=score, premium=premium, waiver=waive))


@command(PANEL, "rename zorq Zorq_the_Second")
def rename(name: Name, new_name: Annotated[str, typer.Argument(metavar="NEW_NAME")]) -> None:
    """Change the name of a player, a team or a member. Their games and the draws stay as they are.

    Until they are seated, another name doesn't get the old one's score, membership or waiver, unless `check` found
    that the old one is nobody's.
    """
    run(c.Rename(name, new_name))


@command(PANEL, 'waive zorq --reason "Last edition\'s champion"')
def waive(name: Name, reason: Reason) -> None:
    """Waive the entry rule for a player."""
    run(c.Waive(name, reason=reason))


@command(PANEL, "replace zorq Quill")
def replace(
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Someone on the waiting list, or a new name.")],
    score: Score = None,
    premium: Premium = None,
    waive: Waiver = None,
    member: Members = None,
) -> None:
    """Give a player's seat to a newcomer, until they have played a game of round 1. Or replace one member of a team."""
    run(c.Replace(old, new, score=score, premium=premium, waiver=waive, member=tuple(member or ())))


@command(PANEL, "players")
def players() -> None:
    """List everyone who has signed up, the waiting list and those left out."""
    show_sheet(entrants_sheet(load().t))


@command(PANEL, "privileges")
def privileges() -> None:
    """Show what the site asks of a tournament, and write the message that asks for privileges."""
    from middleground.present.forum.messages import privileges_message  # slow to load

    stored = load()
    if stored.practice:
        raise WrongPhase("This is a practice, so it needs no privileges.")
    t = stored.t
    say(conditions.HOW_TO_ASK)
    for warning in conditions.warnings(t.rules, len(t.listed_as("entered"))):
        say(f"Warning: {warning}")
    show_document(f"{privileges_message(t, thread_address(stored.log)).text}\n".encode())


@command(PANEL, 'start --seed "Friday\'s lottery: 4 8 15 16"')
def start(
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="For every draw. The default is random.")] = None,
    keep_order: Annotated[bool, typer.Option("--keep-order", help="Seat them in sign-up order.")] = False,
    position: Annotated[
        str | None, typer.Option(metavar="FILE", help="Take over a tournament that was run by hand.")
    ] = None,
    yes: Yes = False,
) -> None:
    """Close sign-up and seat the ring."""
    if position is None:
        run(c.Start(seed=seed, keep_order=keep_order), yes)
    else:
        run(read_takeover(read_file(position), seed), yes)
