"""Exports: on request, and unasked into the organiser's folder."""

from pathlib import Path

from middleground.app.agenda.checklist import exported_ticks
from middleground.app.signup.answers import earlier_answers
from middleground.app.stored import StoredTournament
from middleground.app.tournaments.preferences import earlier_options, preferences
from middleground.engine.errors import Refusal
from middleground.files.saving import save
from middleground.store.export import Archive, write_archive


def export_to_folder(stored: StoredTournament) -> str | None:
    """Write to the export folder, if there is one. The action has been committed, so a failure is only a warning."""
    try:
        folder = preferences(stored).export_folder
        if folder:
            export_into(Path(folder), stored)
    except Refusal as refusal:
        return f"Saved, but the export folder got no copy. {refusal.message}"
    return None


def export_into(folder: Path, stored: StoredTournament) -> Path:
    path = folder / f"{stored.slug}-round-{stored.t.round}-{stored.log[-1].at:%Y%m%d-%H%M%S}-{stored.position}.json"
    save(path, export(stored))
    return path


def export(stored: StoredTournament) -> bytes:
    return write_archive(archive_of(stored))


def archive_of(stored: StoredTournament) -> Archive:
    earlier = earlier_options(stored.slug) + earlier_answers(stored)
    return Archive(stored.slug, stored.log, exported_ticks(stored), earlier)
