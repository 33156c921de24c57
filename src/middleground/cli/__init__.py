"""The command line: parse, call a service, show. Django is imported only by the commands that use a database."""

import atexit
import gc
import os
import sys
from importlib import import_module

from middleground.cli.app import app
from middleground.cli.command_lines import line_to_run
from middleground.cli.output import prepare_streams, say
from middleground.engine.errors import Refusal, WrongUsage
from middleground.store.notices import take_notices

# In the order of `--help`.
MODULES = (
    "tournaments",
    "demo",
    "signups",
    "players",
    "rounds",
    "by_hand",
    "agenda",
    "watch",
    "site",
    "doctor",
    "reading",
    "draws",
    "corrections",
    "forum",
    "own_words",
    "publish",
    "forecasts",
    "files",
    "serve",
)
_MOST_USED = ("reading", "rounds")


def register_commands(wanted: str | None = None) -> None:
    """Import the modules of commands, stopping once the `wanted` one is found: the rest would slow its start."""
    modules = (*_MOST_USED, *MODULES) if wanted else MODULES
    for module in modules:
        import_module(f"middleground.cli.{module}")
        if any(each.name == wanted for each in app.registered_commands):
            return


def main() -> None:
    gc.set_threshold(50_000)  # imports make little garbage, and looking for it took a tenth of the start
    atexit.register(gc.freeze)  # or Python takes every class apart before it exits, a seventh of a short command
    prepare_streams()
    names_a_command = len(sys.argv) > 1 and not sys.argv[1].startswith("-")
    register_commands(sys.argv[1] if names_a_command else None)
    try:
        app(prog_name="middleground", windows_expand_args=False)  # a name may hold * or ~
    except Refusal as refusal:
        say(refusal.message)
        if refusal.__cause__ and os.environ.get("MIDDLEGROUND_DEBUG"):
            say(f"Details: {refusal.__cause__}")
        if refusal.suggestion:
            say(f"Try: {line_to_run(refusal.suggestion)}")
        if isinstance(refusal, WrongUsage):
            say("Add --help to the command to see how it is used.")
            sys.exit(2)
        sys.exit(1)
    except Exception:
        if os.environ.get("MIDDLEGROUND_DEBUG"):
            raise
        say("Middleground ran into something it didn't expect. No half-done change is kept.")
        say("Run it again with MIDDLEGROUND_DEBUG=1 for the details to report.")
        sys.exit(1)
    finally:
        for notice in take_notices():
            say(f"Warning: {notice}")
