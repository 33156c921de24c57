"""Commands for the web app. Its modules can be imported only once Django is set up."""

import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from middleground import app
from middleground.cli.app import command
from middleground.cli.context import chosen, open_database
from middleground.cli.output import say
from middleground.engine.errors import Refusal
from middleground.store.location import locate
from middleground.web import DEFAULT_PORT

PANEL = "The web app"


@command(PANEL, "serve --port 8000 --no-browser")
def serve(
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="The default is 8642, or else a free one.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Print the sign-in link instead.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Only run Django's deployment check.")] = False,
) -> None:
    """Start the web app, and open it in the browser, signed in."""
    open_database(pages=True, api=True)
    if check:
        _check_deployment()
        return
    from middleground.web import server

    def open_browser(sign_in: str) -> None:
        if no_browser or not webbrowser.open(sign_in):
            print(f"Open this link to sign in. It works once: {sign_in}", flush=True)

    def started(address: str, sign_in: str | None) -> None:
        print(f"Middleground is running at {address}/", flush=True)
        if sign_in:
            say("To stop it, press Ctrl+C or close this window. Everything is saved as you go.")
            threading.Thread(target=open_browser, args=[sign_in]).start()  # some browsers don't return until closed
        else:
            public = app.publishing.addresses.hosted_url() or address
            say(f"Its address is {public}. For a sign-in link, run: middleground signin")

    server.serve(host, port, started)


def _check_deployment() -> None:
    from django.core.management import CommandError, call_command

    try:
        call_command("check", deploy=True, fail_level="WARNING", no_color=True)
    except CommandError as error:
        say(str(error))
        raise Refusal("Not ready for hosting. Set MIDDLEGROUND_URL to an https:// address.") from None


@command(PANEL, "signin")
def signin(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="An organiser. The default is the owner.")] = None,
    port: Annotated[int | None, typer.Option(metavar="N", help="The server's port, if it is not hosted.")] = None,
) -> None:
    """Print a link that signs someone in once, and lets them choose a new password."""
    open_database(pages=True)
    from middleground.web.addresses import link

    origin = app.publishing.addresses.hosted_url() or f"http://127.0.0.1:{port or DEFAULT_PORT}"
    user = app.access.accounts.owner() if name is None else app.access.accounts.open_account(name)
    print(link(origin, app.access.tokens.issue("signin", user)))


@command(PANEL, "shortcut")
def shortcut(
    folder: Annotated[Path | None, typer.Option(metavar="PATH", help="The default is the desktop.")] = None,
    startup: Annotated[
        bool | None,
        typer.Option("--startup/--no-startup", help="In place of an icon: start it with the computer, or stop that."),
    ] = None,
) -> None:
    """Put an icon on the desktop that starts the web app, or have it start with the computer."""
    from middleground.web.shortcut import make_shortcut
    from middleground.web.startup import start_with_computer, stop_starting_with_computer

    location = locate(chosen.database)
    if startup is None:
        print(make_shortcut(location, folder))
    elif startup:
        print(start_with_computer(location, folder))
        say("It will start whenever you sign in. To stop that, run: middleground shortcut --no-startup")
    else:
        stop_starting_with_computer(location, folder)
        say("Middleground doesn’t start with the computer.")
