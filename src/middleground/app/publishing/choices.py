"""What the organiser can do about published pages that hold another history: import it, or replace it.

A `folder` is one on this computer. None stands for the repository that was set up.
"""

from dataclasses import replace
from itertools import count
from pathlib import Path

from middleground.app.publishing import publisher, tokens
from middleground.app.publishing.folder import folder_reader
from middleground.app.publishing.histories import Parting
from middleground.app.publishing.notes import SETUP, STATUS, Setup, Status, required_setup, setup_of
from middleground.app.publishing.site import Read, parting_at
from middleground.app.stored import load
from middleground.app.tournaments.catalogue import MAX_SLUG, import_archive
from middleground.engine.errors import Conflict, WrongPhase
from middleground.files.saving import make_folder, save
from middleground.present.sheet import Preview
from middleground.store.database import connected, exclusively
from middleground.store.models import TournamentRow


def look(slug: str, folder: str | None, seen: str | None = None) -> Parting:
    """How the pages there differ. With `seen`, a fingerprint, it is refused if they have changed since."""
    ours = load(slug).for_the_public().log
    read: Read
    if folder is None:
        from middleground.app.publishing.git import Branch  # dulwich is slow to load

        setup = required_setup(slug)
        read = Branch(setup.repository, setup.folder_of(slug), tokens.token_for(setup.repository)).read
    else:
        read = folder_reader(folder)
    parting = parting_at(read, ours)
    if parting is None:
        raise WrongPhase("No other history is published there, so you can publish as usual.")
    if seen not in (None, parting.fingerprint):
        raise Conflict("The pages there have changed since you looked, so nothing was done. Look again first.")
    return parting


def replace_preview(parting: Parting) -> Preview:
    lines = [*parting.lines, "The pages will show this copy in its place. Whoever has the other can't publish there."]
    if parting.record:
        lines.append("Their record is kept among your backups.")
    return Preview("Replace the published pages", lines, "Replace the pages")


def replace_theirs(slug: str, folder: str | None, parting: Parting, render: publisher.Render) -> Path | None:
    """Publish over the history that was previewed, and over no other. Gives the file in which its record is kept."""
    kept = None
    if parting.record:
        kept = connected().backups / f"{slug}-replaced-{parting.fingerprint}.json"
        make_folder(kept.parent)
        save(kept, parting.record)
    if folder is None:
        publisher.publish(slug, render, replacing=parting.fingerprint)
    else:
        publisher.to_folder(slug, folder, render, replacing=parting.fingerprint)
    return kept


def import_theirs(slug: str, folder: str | None, parting: Parting, organiser: int | None = None) -> str:
    """Store the published record beside this tournament, and give its slug. It takes over a repository's pages."""
    if parting.archive is None:
        raise Conflict(" ".join(["There is nothing to import.", *parting.lines]))
    with exclusively("slugs"):
        imported = import_archive(parting.archive, _free_slug(slug), organiser)
        if folder is None:
            setup = setup_of(slug)
            SETUP.put(imported, replace(setup, folder=setup.folder_of(slug)))
            SETUP.put(slug, Setup())
            STATUS.put(slug, Status())
    return imported


def imported_words(slug: str, imported: str, folder: str | None) -> str:
    words = f"The published record is imported as {imported}."
    if folder is None:
        words += " From now on it is the one that publishes there."
    return f"{words} Your own copy, {slug}, is as it was: delete it when you have no more need of it."


def _free_slug(slug: str) -> str:
    candidates = (f"{slug[: MAX_SLUG - 5]}-{number}" for number in count(2))
    return next(each for each in candidates if not TournamentRow.objects.filter(slug=each).exists())
