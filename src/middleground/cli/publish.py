"""The command that publishes the public pages. They are made from the web app's templates."""

from typing import Annotated

import typer

from middleground.cli.app import command
from middleground.cli.context import chosen_slug
from middleground.cli.forum import PANEL
from middleground.cli.output import say
from middleground.engine.errors import WrongPhase


@command(PANEL, "publish --git https://github.com/ann/ring")
def publish(
    folder: Annotated[str | None, typer.Option(metavar="DIR", help="Write the pages into this folder.")] = None,
    git: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="Push them to this repository's gh-pages branch. It is remembered. "
            "The token is the one stored for it, or else MIDDLEGROUND_PUBLISH_TOKEN.",
        ),
    ] = None,
    address: Annotated[
        str | None, typer.Option(metavar="URL", help="Where the branch is served, for posts. GitHub's is known.")
    ] = None,
    auto: Annotated[
        bool | None, typer.Option("--auto/--no-auto", help="Publish every change while the web app runs.")
    ] = None,
    stop: Annotated[bool, typer.Option("--stop", help="Forget the repository and its token.")] = False,
) -> None:
    """Publish the public pages with no server. With no option, to the repository used before."""
    changes_setup = git is not None or address is not None or auto is not None
    if [folder is not None, changes_setup, stop].count(True) > 1:
        raise typer.BadParameter("--folder and --stop each go with no other option.")
    slug = chosen_slug(pages=True)
    from middleground.app.publishing import publisher
    from middleground.app.publishing.notes import setup_of
    from middleground.web.static_site import render_site

    if folder is not None:
        say(f"Wrote {publisher.to_folder(slug, folder, render_site)}")
        return
    if stop:
        publisher.stop(slug)
        say("Publishing is off. What was published stays where it is.")
        return
    repository = setup_of(slug).repository if git is None else git
    if git is None and not repository:
        raise WrongPhase("Say where to publish, with --folder or --git.")
    if changes_setup:
        pushed = publisher.set_up(slug, render_site, repository, address=address, automatic=auto)
    else:
        pushed = publisher.publish(slug, render_site)
    say(f"Published under {slug}/ on the branch gh-pages." if pushed else "The published pages are up to date.")
    say(setup_of(slug).page(slug) or "For posts to link the pages, say where they appear with --address.")
