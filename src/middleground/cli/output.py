"""Results go to standard output and messages to standard error, on any console."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

import typer

from middleground.cli.command_lines import line_to_run
from middleground.present.columns import columns
from middleground.present.sheet import Hint, Preview, Sheet


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(message: str) -> None:
    print(message, file=sys.stderr)


def heading(text: str) -> None:
    typer.secho(text, bold=True, file=sys.stdout)


def show_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def show_sheet(sheet: Sheet) -> None:
    head, *rows = columns(sheet)
    heading(head)
    print(*rows, sep="\n")


def hint_words(hint: Hint) -> str:
    return f"{hint.text} Run: {line_to_run(hint.suggestion)}" if hint.suggestion else hint.text


def show_preview(preview: Preview, title: str | None = None) -> None:
    heading(title or preview.title)
    if preview.sheet:
        show_sheet(preview.sheet)
    for line in preview.lines:
        print(line)
    for warning in preview.warnings:
        print(f"Warning: {warning}")
    if preview.instead:
        print(hint_words(preview.instead))
    sys.stdout.flush()


def show_document(data: bytes) -> None:
    """Print a document. When redirected it is exactly these bytes, whatever the console's encoding."""
    if sys.stdout.isatty():
        print(data.decode("utf-8-sig"), end="")
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.flush()


def local_time(at: datetime) -> str:
    return f"{at.astimezone():%Y-%m-%d %H:%M}"


@contextmanager
def progress_bar(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A function that moves the bar on. There is a bar only on a terminal.

    With no `total` it only shows that the work goes on, and for how long it has.
    """
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console  # slow to load
    from rich.progress import Progress, TimeElapsedColumn

    parts = (*Progress.get_default_columns(), TimeElapsedColumn()) if total is None else ()
    with Progress(*parts, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(description, total=total)
        yield lambda steps: progress.advance(task, steps)
