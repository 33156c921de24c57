"""Archives that are written without being asked for."""

from collections.abc import Sequence
from pathlib import Path

from middleground.app.preferences import preferences
from middleground.engine.errors import Refusal
from middleground.engine.history.log import Action
from middleground.engine.model.tournament import Tournament


def export_to_folder(slug: str, log: Sequence[Action], t: Tournament) -> str | None:
    """Write to the export folder, if there is one. The action has been committed, so a failure is only a warning."""
    try:
        if folder := preferences(slug).export_folder:
            export_into(Path(folder), slug, log, t)
    except Refusal as refusal:
        return f"Saved, but the export folder got no copy. {refusal.message}"
    return None


def export_into(folder: Path, slug: str, log: Sequence[Action], t: Tournament) -> Path:
    from middleground.files.saving import save
    from middleground.store.export import Archive, write_archive

    path = folder / f"{slug}-round-{t.round}-{log[-1].at:%Y%m%d-%H%M%S}-{len(log)}.json"
    save(path, write_archive(Archive(slug, log)))
    return path
