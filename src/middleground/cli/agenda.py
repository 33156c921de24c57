"""Commands about what is to be done, and by when."""

from collections.abc import Sequence
from typing import Annotated

import typer

from middleground import app
from middleground.cli.app import Json, command
from middleground.cli.command_lines import line_to_run
from middleground.cli.context import load, run
from middleground.cli.output import heading, local_time, say, show_document, show_json
from middleground.cli.writing import Replace, write_output
from middleground.engine.model import commands as c
from middleground.engine.model.events import Step
from middleground.present.agenda.away import HANDING_OVER
from middleground.present.agenda.task import Task, task_data
from middleground.present.agenda.thread import thread_address

PANEL = "The agenda"

Player = Annotated[str, typer.Argument(metavar="PLAYER")]


@command(PANEL, "agenda")
def agenda(
    json: Json = False,
    ics: Annotated[
        str | None, typer.Option("--ics", metavar="FILE", help="Write the coming dates, for any calendar.")
    ] = None,
    yes: Replace = False,
) -> None:
    """Show what to do, now and later. The first task is the one to do first."""
    if json and ics == "-":
        raise typer.BadParameter("--json and --ics - can't both be printed.")
    stored = load()
    if ics is not None:
        write_output(stored, ics, app.agenda.calendar.calendar_of(stored), yes)
    tasks = app.agenda.tasks.tasks_of(stored)
    if json:
        show_json([task_data(task) for task in tasks])
    elif ics is None:
        show_agenda(tasks)


def show_agenda(tasks: Sequence[Task], lead: str = "Next: ") -> None:
    first, *others = tasks
    _show(first, lead)
    for title, now in (("Also now", True), ("Later", False)):
        group = [task for task in others if task.now == now]
        if group:
            heading(f"\n{title}")
        for task in group:
            _show(task, f"{local_time(task.due)}: " if task.due and not task.now else "")


def _show(task: Task, lead: str) -> None:
    print(f"{lead}{task.text}")
    for line in task.details:
        print(f"  {line}")
    if task.now and task.posts:
        for kind in task.posts:
            print(f"     middleground post {kind}")
    elif task.now and task.suggestion:
        if task.kind == "privileges":
            print("     middleground privileges")
        print(f"     {line_to_run(task.suggestion)}")
        for other in task.others:
            print(f"  or {line_to_run(other)}")


@command(PANEL, "invited zorq")
def invited(player: Player) -> None:
    """Record that you have just invited a player again, to the games that they haven't joined.

    They then have at least 24 hours, and only after that is a forfeit proposed.
    """
    run(c.InviteAgain(player))


@command(PANEL, "extend zorq --hours 48")
def extend(player: Player, hours: Annotated[int, typer.Option(metavar="N", help="How much longer.")]) -> None:
    """Give a player more time to join their games or to name a target. It goes on the public record."""
    run(c.Extend(player, hours=hours))


@command(PANEL, "asked zorq")
def asked(player: Player) -> None:
    """Record that you have asked a player for their target. Writing the message with `post target` does so too."""
    run(c.MarkAsked(player))


@command(PANEL, "done privileges")
def done(step: Annotated[Step, typer.Argument(metavar="STEP", help="privileges, or medals.")]) -> None:
    """Record that the directors have granted the privileges, or that you have been through the last checklist."""
    run(c.MarkDone(step))


@command(PANEL, "away --until 2027-08-16")
def away(
    until: Annotated[str, typer.Option(metavar="DATE", help="The day on which you are back, as year-month-day.")],
    co_host: Annotated[str, typer.Option(metavar="NAME", help="Who runs it meanwhile, for the notice.")] = "",
) -> None:
    """Prepare for an absence: check that every game has begun, and write a notice for the thread.

    It goes by the last sync, and also says how a co-host takes over. Only the notice goes to standard output.
    """
    stored = load()
    absence, notice = app.thread.away.prepare(stored, until, co_host)
    say(absence.verdict)
    for title, lines in (
        ("Before you leave", absence.to_settle),
        ("While you are away", absence.meanwhile),
        ("How a co-host takes over", HANDING_OVER),
    ):
        if lines:
            say("\n- ".join([f"\n{title}:", *lines]))
    say(f"\nThe notice, as a new reply in the thread: {thread_address(stored.log)}".rstrip())
    show_document(f"{notice}\n".encode())
    app.thread.pastes.mark_copied(stored, "away")
