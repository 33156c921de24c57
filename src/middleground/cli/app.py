"""The `middleground` command, and how a function becomes one of its subcommands."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar

import typer

import middleground
from middleground.cli.context import chosen
from middleground.cli.parsing import Command, Group

F = TypeVar("F", bound=Callable[..., None])

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask for confirmation.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and change nothing.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. It goes on the public record.")]
File = Annotated[str, typer.Argument(metavar="FILE", help="A file, or - for standard input.")]
GameName = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, or its number on the site.")]

_Database = Annotated[
    str | None, typer.Option("--db", metavar="PATH_OR_URL", help="The database, in place of MIDDLEGROUND_DB.")
]
_Tournament = Annotated[
    str | None,
    typer.Option("--tournament", "-t", metavar="SLUG", help="The tournament, in place of MIDDLEGROUND_TOURNAMENT."),
]


app = typer.Typer(
    cls=Group,
    help="Runs a Conquer Club territory tournament, from sign-up to champion.",
    epilog="New here? Try `middleground demo`, or `middleground serve` for the web app.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"middleground {middleground.__version__}")
        raise typer.Exit


@app.callback()
def _before_the_command(
    db: _Database = None,
    tournament: _Tournament = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    chosen.database, chosen.tournament = db, tournament


def command(panel: str, example: str, name: str | None = None) -> Callable[[F], F]:
    """Register a subcommand, with an example for its help. `--db` and `-t` work after it as well as before."""

    def register(function: F) -> F:
        @wraps(function)
        def run(db: str | None, tournament: str | None, **arguments: Any) -> None:
            chosen.database, chosen.tournament = db or chosen.database, tournament or chosen.tournament
            function(**arguments)

        # Typer reads a command's options from its signature, so `run` is given the function's, with the shared two.
        shared = {"db": _Database, "tournament": _Tournament}
        parameters = list(inspect.signature(function).parameters.values())
        for key, kind in shared.items():
            parameters.append(inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind))
        run.__dict__["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = function.__annotations__ | shared
        app.command(
            name or function.__name__.replace("_", "-"),
            cls=Command,
            epilog=f"Example: middleground {example}",
            rich_help_panel=panel,
        )(run)
        return function

    return register
