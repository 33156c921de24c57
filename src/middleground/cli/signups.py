"""The command that reads a list of sign-ups."""

import re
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
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.views.entrants import signup_data, signup_preview

if TYPE_CHECKING:
    from middleground.app.signup.tick_list import PossibleList, Ticked, TickList
    from middleground.readers.signups import Candidate, SignupList
    from middleground.readers.signups.candidates import Choice

ALL_BLOCKS = 0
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
    blocks: Annotated[
        list[int] | None,
        typer.Option("--block", metavar="N", min=0, help="Take this list, of those that are asked about; 0 for all."),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Ask the site about every name first.")] = False,
    dry_run: DryRun = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Add players from a pasted list, a thread's replies, a CSV file or a workbook. Paste again as it grows."""
    data, stored = read_file(file), load()
    found = _read(data, columns or [], stored.t)
    client = app.site.sync.site_client(progress=say) if check else None
    ticks = app.signup.tick_list.tick_list(stored, [found], client).against(stored)
    asking = not (yes or dry_run or json) and sys.stdin is not None and sys.stdin.isatty()
    given = _taken(ticks, blocks or [])
    if asking:
        given = _ask(ticks, given)
    sign_up = ticks.command(given)
    outcome = app.commands.rehearse(stored.slug, sign_up, stored.position)
    read = (stored.t, outcome.after.t, sign_up.entrants, sign_up.in_doubt)
    rest = ticks.left_to_show(given)
    still_open = [each for each in ticks.possible_lists() if not set(each.rows) <= given.keys()]
    for note in ticks.notes:
        say(note)
    if json:
        unread = {
            "doubts": [asdict(each) for each in rest.doubts],
            "passed_over": [each._asdict() for each in rest.passed_over],
            "blocks": [{"number": each.number, "names": each.names} for each in still_open],
        }
        show_json(signup_data(*read) | unread)
    else:
        show_preview(signup_preview(*read))
        if rest.passed_over:
            heading(f"{plural(len(rest.passed_over), 'line')} passed over")
        for line, text in rest.passed_over:
            print(f"{line:>5}  {text}")
        _show_doubts(stored.t, rest, still_open)
    if (outcome.changed or given) and not dry_run:
        confirm(signup_preview(*read).go_ahead, yes)
        report(app.commands.execute(chosen_slug(), sign_up, author(), stored.position))


def _read(data: bytes, columns: list[str], t: Tournament) -> "SignupList":
    from middleground.readers.signups import UnknownColumns, read_signups  # its patterns are slow to compile

    if not all("=" in each for each in columns):
        raise typer.BadParameter("give --column as KEY=HEADING, such as name=Nick.")
    chosen = {key.strip().lower(): heading for key, _, heading in (each.partition("=") for each in columns)}
    try:
        return read_signups(data, chosen, author(), t.rules.team_size, t.name)
    except UnknownColumns as error:
        raise BadInput(f"{error.message} Say which with --column name=HEADING, or the column's number.") from None


def _taken(ticks: "TickList", numbers: list[int]) -> "dict[int, Ticked]":
    """The answers that `--block` gives. Taking one reading of a pattern rules out its others."""
    lists = ticks.possible_lists()
    if max(numbers, default=0) > max(1, len(lists)):
        raise BadInput(f"There is no list {max(numbers)}: the text holds {plural(len(lists), 'possible list')}.")
    wanted = [each for each in lists if each.number in numbers]
    if ALL_BLOCKS in numbers:
        wanted += [each for each in lists if each.offer and each.offer.reading == 0]
    given: dict[int, Ticked] = {}
    for each in wanted:
        given |= {index: ticks.as_read(index, taken=True) for index in each.rows}
    lines = {ticks.rows[index].candidate.line for index in given}
    for index, row in enumerate(ticks.rows):
        if index not in given and row.candidate.offer and row.candidate.line in lines and not row.signed_up_as:
            given[index] = ticks.as_read(index, taken=False)
    return given


def _show_doubts(t: Tournament, rest: "SignupList", lists: "list[PossibleList]") -> None:
    from middleground.readers.signups.candidates import by_question

    questions = by_question(rest.candidates)
    if questions:
        heading(f"{plural(len(questions), 'doubt')}, left unanswered")
    for candidates, doubt in zip(questions, rest.doubts, strict=True):
        first = candidates[0]
        print(f"Line {first.line}: {_in_full(first) if first.posted else _indented(doubt.text)}\n  {first.doubt}")
        if first.offer:
            for each in lists:
                if each.offer and each.offer[:2] == first.offer[:2]:
                    print(f"    --block {each.number} takes {join_words(each.names, most=8)}")
        elif first.name:
            print(f"    {line_to_run(app.signup.tick_list.way_to_settle(t, first))}")
    for each in lists:
        if not each.offer:
            print(f"--block {each.number} takes the accounts that the site found: {join_words(each.names)}")


def _indented(text: str) -> str:
    return text.replace("\n", "\n    ")


def _in_full(found: "Candidate") -> str:
    return "\n  ".join(map(_indented, found.said)) if found.posted else found.text


def _ask(ticks: "TickList", given: "dict[int, Ticked]") -> "dict[int, Ticked]":
    """Once for all the possible lists, and then about each doubt that is in none."""
    lists = [each for each in ticks.possible_lists() if not set(each.rows) <= given.keys()]
    for each in lists:
        where = f"from line {each.offer.line}" if each.offer else "found on the site"
        say(f"{each.number}, {where}: {join_words(each.names)}")
    if lists:
        question = "Which of these are players? Their numbers, or Enter for none"
        typed = re.findall(r"[0-9]{1,4}", typer.prompt(question, "", show_default=False, err=True))
        given = given | _taken(ticks, [number for number in map(int, typed) if number != ALL_BLOCKS])
    for index, row in enumerate(ticks.rows):
        found = row.candidate
        if not found.doubt or found.offer or row.found_on_site or index in given:
            continue
        say(f"Line {found.line}: {_in_full(found)}\n  {found.doubt}")
        question = f"  {found.name or 'This line'}: (e)ntered, (r)eserve, (n)ot a player, or Enter to leave it"
        choice = _CHOICES.get(typer.prompt(question, "", show_default=False, err=True).lower()[:1])
        if not choice:
            continue
        names, team = found.names, found.team
        if choice != "out" and not (found.posted and ticks.team_size == 1):
            labels = ["Name"] if ticks.team_size == 1 else [f"Member {at + 1}" for at in range(ticks.team_size)]
            names = tuple(
                typer.prompt(f"  {label}", name or None, err=True)
                for label, name in zip(labels, chain(names, repeat("")), strict=False)
            )
            team = typer.prompt("  Team name, if any", team, err=True) if ticks.team_size > 1 else ""
        given[index] = app.signup.tick_list.Ticked(names, choice, team)
    return given
