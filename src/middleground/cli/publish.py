"""The command that publishes the public pages. They are made from the web app's templates."""

from typing import Annotated

import typer

from middleground import app
from middleground.cli.app import Yes, command
from middleground.cli.command_lines import shell_quote
from middleground.cli.context import chosen_slug, confirm
from middleground.cli.forum import PANEL
from middleground.cli.output import progress_bar, say, show_preview
from middleground.engine.errors import Conflict, WrongPhase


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
    git_folder: Annotated[
        str | None, typer.Option(metavar="NAME", help="Its folder on the branch, if not the tournament's slug.")
    ] = None,
    stop: Annotated[bool, typer.Option("--stop", help="Forget the repository and its token.")] = False,
    import_theirs: Annotated[
        bool, typer.Option("--import-theirs", help="If another history is published there, import it beside this one.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="If another history is published there, replace it. It asks first.")
    ] = False,
    yes: Yes = False,
) -> None:
    """Publish the public pages with no server. With no option, to the repository used before."""
    changes_setup = any(option is not None for option in (git, address, auto, git_folder))
    if [folder is not None, changes_setup, stop].count(True) > 1:
        raise typer.BadParameter("--folder and --stop go neither with each other nor with a repository's options.")
    if [import_theirs, replace, changes_setup or stop].count(True) > 1:
        raise typer.BadParameter("--import-theirs and --replace each go alone, or with --folder.")
    slug = chosen_slug(pages=True)
    from middleground.web.static_site import render_site

    repository = app.publishing.notes.setup_of(slug).repository if git is None else git
    try:
        if stop:
            app.publishing.publisher.stop(slug)
            say("Publishing is off. What was published stays where it is.")
        elif folder is None and git is None and not repository:
            raise WrongPhase("Say where to publish, with --folder or --git.")
        elif import_theirs:
            _import_theirs(slug, folder)
        elif replace:
            _replace_theirs(slug, folder, yes)
        elif folder is not None:
            with progress_bar("Writing the pages"):
                front_page = app.publishing.publisher.to_folder(slug, folder, render_site)
            say(f"Wrote {front_page}")
        elif changes_setup:
            with progress_bar("Publishing"):
                pushed = app.publishing.publisher.set_up(slug, render_site, repository, "", address, auto, git_folder)
            _report(slug, pushed)
        else:
            with progress_bar("Publishing"):
                pushed = app.publishing.publisher.publish(slug, render_site)
            _report(slug, pushed)
    except app.publishing.histories.AnotherHistory as refusal:
        choices = _choices(slug, folder, importable=refusal.parting.archive is not None)
        raise Conflict("\n".join([refusal.message, *choices])) from None


def _report(slug: str, pushed: bool) -> None:

    setup = app.publishing.notes.setup_of(slug)
    if pushed:
        say(f"Published under {setup.folder_of(slug)}/ on the branch gh-pages.")
    else:
        say("The published pages are up to date.")
    say(setup.page(slug) or "For posts to link the pages, say where they appear with --address.")


def _choices(slug: str, folder: str | None, importable: bool) -> list[str]:
    publish = f"middleground publish -t {slug}"
    there = publish if folder is None else f"{publish} --folder {shell_quote(folder)}"
    elsewhere = "--git-folder NAME" if folder is None else "--folder DIR"
    lines = [f"To import theirs beside this one, run: {there} --import-theirs"] if importable else []
    lines.append(f"To publish in another folder, run: {publish} {elsewhere}")
    lines.append(f"To replace theirs, after a preview, run: {there} --replace")
    return lines


def _import_theirs(slug: str, folder: str | None) -> None:

    imported = app.publishing.choices.import_theirs(slug, folder, app.publishing.choices.look(slug, folder))
    print(imported)
    say(app.publishing.choices.imported_words(slug, imported, folder))


def _replace_theirs(slug: str, folder: str | None, yes: bool) -> None:
    from middleground.web.static_site import render_site

    parting = app.publishing.choices.look(slug, folder)
    preview = app.publishing.choices.replace_preview(parting)
    show_preview(preview)
    confirm(preview.go_ahead, yes)
    with progress_bar("Publishing"):
        kept = app.publishing.choices.replace_theirs(slug, folder, parting, render_site)
    say(f"Replaced. The record that was there is in {kept}" if kept else "Replaced.")
