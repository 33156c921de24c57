"""The command that reads a list of sign-ups."""

import sys
from dataclasses import asdict
from itertools import chain, repeat
from typing import TYPE_CHECKING, Annotated

import typer

from middleground import app
from middleground.cli.app import DryRun, File, Json, Yes, command
from middleground.cli.command_lines import line_to_run
from middleground.cli.context import author, chosen_slug, confirm, load, read_file, report
from middleground.cli.output import heading, say, show_json, show_preview
from middleground.cli.players import PANEL
from middleground.engine.errors import BadInput
from middleground.engine.text import join_words, plural
from middleground.present.views.entrants import signup_data, signup_preview

if TYPE_CHECKING:
    from middleground.app.signup.tick_list import Ticked, TickList
    from middleground.readers.signups import SignupList
    from middleground.readers.signups.candidates import Choice

_CHOICES: dict[str, "Choice"] = {"e": "entered", "r": "reserve", "n": "out"}


@command(PANEL, "signup thread.txt --check")
def signup(
    file: File,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="KEY=HEADING",
            help="Which column has name, score, premium or reserve; for teams also team, name2, name3, name4.",
        ),
    ] = None,
    block: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Which of several lists to read; 0 for all.")
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Ask the site about every name first.")] = False,
    dry_run: DryRun = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Add players from a pasted list, a thread's replies, a CSV file or a workbook. Paste again as it grows."""
    from middleground.readers.signups import SignupList  # its patterns are slow to compile

    data, stored = read_file(file), load()
    found = _read(data, columns or [], block, stored.t.rules.team_size)
    client = app.site.sync.site_client(progress=say) if check else None
    ticks = app.signup.tick_list.tick_list(stored, [found], client).against(stored)
    asking = not (yes or dry_run or json) and sys.stdin is not None and sys.stdin.isatty()
    given = _ask(ticks) if asking else {}
    sign_up = ticks.command(given)
    outcome = app.commands.rehearse(stored.slug, sign_up, stored.position)
    read = (stored.t, outcome.after.t, sign_up.entrants, sign_up.in_doubt)
    still_open = [row.candidate for index, row in enumerate(ticks.rows) if index not in given]
    doubts = SignupList(tuple(still_open), blocks=found.blocks).doubts
    for note in ticks.notes:
        say(note)
    if json:
        show_json(signup_data(*read) | {"doubts": [asdict(each) for each in doubts]})
    elif found.blocks:
        heading("More than one part of this could be the list, so nobody was entered")
        for number, each in enumerate(found.blocks, 1):
            print(f"--block {number}: line {each.line}, {each.heading or 'no heading'}: {join_words(each.names)}")
    else:
        show_preview(signup_preview(*read))
        if doubts:
            heading(f"{plural(len(doubts), 'doubt')}, left as they are")
        for doubt in doubts:
            print(f"Line {doubt.line}: {doubt.text}\n  {doubt.reason}")
            for candidate in (each for each in still_open if each.line == doubt.line and each.name in doubt.names):
                print(f"    {line_to_run(app.signup.tick_list.way_to_settle(stored.t, candidate))}")
    if (outcome.changed or given) and not dry_run:
        confirm(signup_preview(*read).go_ahead, yes)
        report(app.commands.execute(chosen_slug(), sign_up, author(), stored.position))


def _read(data: bytes, columns: list[str], block: int | None, team_size: int) -> "SignupList":
    from middleground.readers.signups import UnknownColumns, read_signups

    if not all("=" in each for each in columns):
        raise typer.BadParameter("give --column as KEY=HEADING, such as name=Nick.")
    chosen = {key.strip().lower(): heading for key, _, heading in (each.partition("=") for each in columns)}
    try:
        return read_signups(data, chosen, block, author(), team_size)
    except UnknownColumns as error:
        raise BadInput(f"{error.message} Say which with --column name=HEADING, or the column's number.") from None


def _ask(ticks: "TickList") -> "dict[int, Ticked]":
    given = {}
    for index, row in enumerate(ticks.rows):
        found = row.candidate
        if not found.doubt:
            continue
        say(f"Line {found.line}: {found.text}\n  {found.doubt}")
        question = f"  {found.name or 'This line'}: (e)ntered, (r)eserve, (n)ot a player, or Enter to leave it"
        if choice := _CHOICES.get(typer.prompt(question, "", show_default=False, err=True).lower()[:1]):
            names, team = found.names, found.team
            if choice != "out":
                labels = ["Name"] if ticks.team_size == 1 else [f"Member {at + 1}" for at in range(ticks.team_size)]
                names = tuple(
                    typer.prompt(f"  {label}", name or None, err=True)
                    for label, name in zip(labels, chain(names, repeat("")), strict=False)
                )
                team = typer.prompt("  Team name, if any", team, err=True) if ticks.team_size > 1 else ""
            given[index] = app.signup.tick_list.Ticked(names, choice, team)
    return given
