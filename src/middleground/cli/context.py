"""What commands share: the chosen database and tournament, reading a file, and asking before acting."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from middleground.cli.output import say, show_document, show_preview
from middleground.engine.errors import BadInput, NotFound, Refusal
from middleground.engine.model.commands import GoTo
from middleground.engine.model.rules import PRESETS, Rules
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import MAX_NAME, clean, join_words, quoted
from middleground.files.text import MAX_FILE, check_size
from middleground.present.sheet import Preview
from middleground.present.views.narrative import describe
from middleground.present.views.status import next_step

if TYPE_CHECKING:
    from middleground.app.actions import Change, Decide, Desk, StoredTournament


@dataclass
class Chosen:
    database: str | None = None
    tournament: str | None = None


chosen = Chosen()


def open_database(create: bool = True) -> None:
    """Call this before importing services. Without `create`, a mistyped path can't pass for an empty database."""
    from middleground.store.database import connect
    from middleground.store.location import locate

    location = locate(chosen.database)
    if not create and location.path and not os.path.lexists(location.path):
        raise NotFound(f"There is no tournament yet: the database {location.path} doesn't exist.", GoTo("new"))
    connect(location)


def open_desk() -> "Desk":
    """The chosen tournament. This opens the database too."""
    open_database(create=False)
    from middleground.app.actions import Desk
    from middleground.app.tournaments import choose

    return Desk(choose(chosen.tournament or os.environ.get("MIDDLEGROUND_TOURNAMENT")), author())


def author() -> str:
    # Not the login name: the log is public.
    return clean(os.environ.get("MIDDLEGROUND_USER") or "organiser", "name in MIDDLEGROUND_USER", MAX_NAME)


def act(command: str, decide: "Decide") -> None:
    report(open_desk().act(command, decide))


def act_after_preview(
    command: str,
    decide: "Decide",
    preview: Callable[[Tournament, Tournament], Preview],
    yes: bool,
    warnings: "Callable[[StoredTournament], list[str]]" = lambda _: [],
) -> None:
    desk = open_desk()
    planned = desk.preview(decide)
    shown = preview(planned.before.t, planned.after.t).warning_of(warnings(planned.before))
    show_preview(shown)
    confirm(shown.question, yes)
    report(desk.act(command, decide, expect=planned.before.position))


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise Refusal("Nothing was changed. To go ahead, run it again with --yes.")
    if not typer.confirm(question, err=True):
        raise Refusal("Nothing was changed.")


def report(change: "Change") -> None:
    """Say what was done and, if that has changed, what comes next."""
    for line in describe(change.after.log, change.before.position) or ["That is already on the record."]:
        say(line)
    if change.warning:
        say(change.warning)
    say_what_is_next(change)


def say_what_is_next(change: "Change") -> None:
    before, after = (next_step(each.t, each.log) for each in (change.before, change.after))
    if after.kind != before.kind:
        sys.stdout.flush()
        say(after.advice)


def read_file(name: str, limit: int = MAX_FILE) -> bytes:
    """No more than the limit is ever read."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{quoted(name, 200)} can't be read: {error.strerror}.") from None
    check_size(data, limit)
    return data


def write_output(name: str, data: bytes) -> None:
    from middleground.files.saving import save
    from middleground.store.location import locate

    if name == "-":
        show_document(data)
        return
    path = Path(os.path.realpath(name))
    if path in (locate(chosen.database).beside(suffix) for suffix in ("", "-wal", "-shm", ".secret")):
        raise BadInput(f"{name} is the database, or a file of its. Name another file.")
    save(path, data)
    say(f"Wrote {name}")


def load_rules(preset_or_file: str) -> Rules:
    from middleground.readers.rulesfile import read_rules

    if preset_or_file.lower() in PRESETS:
        return PRESETS[preset_or_file.lower()]
    if preset_or_file != "-" and not os.path.exists(preset_or_file):  # noqa: PTH110 - Path's raises on a long name
        raise BadInput(f"{quoted(preset_or_file, 200)} is neither a file nor a preset ({join_words(PRESETS, 'or')}).")
    return read_rules(read_file(preset_or_file))
