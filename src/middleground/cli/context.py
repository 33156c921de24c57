"""What commands share: the chosen database and tournament, reading a file, and asking before acting."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from middleground import app
from middleground.cli.output import hint_words, say, show_preview
from middleground.engine.errors import BadInput, NotFound, Refusal
from middleground.engine.model.commands import GoTo
from middleground.engine.model.rules import PRESETS, Rules
from middleground.engine.model.usage import check_usage
from middleground.engine.text import MAX_NAME, clean, join_words, quoted
from middleground.files.text import MAX_FILE, check_size, decode
from middleground.store.location import locate

if TYPE_CHECKING:
    from middleground.app.commands import AnyCommand, Outcome
    from middleground.app.stored import StoredTournament


@dataclass
class Chosen:
    database: str | None = None
    tournament: str | None = None


chosen = Chosen()


def open_database(create: bool = True, pages: bool = False, api: bool = False) -> None:
    """Open the database, which must come before any use of `app`.

    Without `create` a missing file is refused, so that a mistyped path can't pass for an empty database. With `pages`,
    the web app's templates can be used too. Only the server needs the `api`, which is slow to load.
    """
    from middleground.store.database import connect  # commands with no database start without Django

    location = locate(chosen.database)
    if not create and location.path and not os.path.lexists(location.path):
        raise NotFound(f"There is no tournament yet: the database {location.path} doesn't exist.", GoTo("new"))
    if pages:
        from middleground.web.settings import web_settings

        connect(location, web_settings(location, api))
    else:
        connect(location)


def chosen_slug(pages: bool = False) -> str:
    """Open the database, and give the tournament that was named, or else the only one that is not a practice."""
    open_database(create=False, pages=pages)
    slug = chosen.tournament or os.environ.get("MIDDLEGROUND_TOURNAMENT")
    if slug:
        return slug.lower()
    slugs = app.tournaments.catalogue.likely_slugs()
    if not slugs:
        raise NotFound("There is no tournament yet.", GoTo("new"))
    if len(slugs) > 1:
        raise BadInput(f"Pick a tournament with -t or MIDDLEGROUND_TOURNAMENT: {join_words(slugs, 'or', most=6)}.")
    return slugs[0]


def load() -> "StoredTournament":
    slug = chosen_slug()
    return app.stored.load(slug)


def author() -> str:
    # Not the login name: the log is public.
    return clean(os.environ.get("MIDDLEGROUND_USER") or "organiser", "name in MIDDLEGROUND_USER", MAX_NAME)


def run(command: "AnyCommand", yes: bool = False, dry_run: bool = False) -> None:
    """Show the command's preview and ask, if it has one. Then execute it, and say what was done."""
    check_usage(command)
    slug = chosen_slug()
    preview = app.commands.preview(slug, command)
    if preview:
        show_preview(preview)
        if dry_run:
            return
        confirm(preview.go_ahead, yes)
        if preview.fingerprint:  # the question may have stood open while a sync ran
            app.commands.require_same_preview(
                preview.fingerprint, app.commands.preview(slug, command, preview.position)
            )
    report(app.commands.execute(slug, command, author(), preview.position if preview else None))


def confirm(go_ahead: str, yes: bool) -> None:
    if yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise Refusal("Nothing was changed. To go ahead, run it again with --yes.")
    if not typer.confirm(f"{go_ahead}?", err=True):
        raise Refusal("Nothing was changed.")


def report(outcome: "Outcome") -> None:
    for line in outcome.summary or ["That is already on the record."]:
        say(line)
    if outcome.warning:
        say(outcome.warning)
    say_what_is_next(outcome)


def say_what_is_next(outcome: "Outcome") -> None:
    """Tell the agenda's first task, and any question about a drop-out, if they are new."""
    if not outcome.changed:
        return
    before = app.agenda.tasks.tasks_of(outcome.before)
    after = app.agenda.tasks.tasks_of(outcome.after)
    sys.stdout.flush()
    asked = {task.key for task in before}
    for task in after[1:]:
        if task.kind == "dropout" and task.key not in asked:
            say(hint_words(task.hint))
    if after[0].kind != before[0].kind:
        say(f"Next: {hint_words(after[0].hint)}")


def read_file(name: str, limit: int = MAX_FILE) -> bytes:
    """Read a file, or standard input for `-`. No more than the limit is ever read."""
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


def read_words(name: str) -> str:
    """A text file. An empty name gives empty text, which clears a value."""
    return decode(read_file(name)) if name else ""


def load_rules(preset_or_file: str) -> Rules:
    from middleground.readers.rulesfile import read_rules  # most commands read no TOML

    if preset_or_file.lower() in PRESETS:
        return PRESETS[preset_or_file.lower()]
    if preset_or_file != "-" and not os.path.exists(preset_or_file):  # noqa: PTH110 - Path's raises on a long name
        raise BadInput(f"{quoted(preset_or_file, 200)} is neither a file nor a preset ({join_words(PRESETS, 'or')}).")
    return read_rules(read_file(preset_or_file))
