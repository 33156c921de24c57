"""Writing a site into a folder on this computer."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from middleground.app.publishing.site import Read, Site, changes_for, files_listed
from middleground.engine.errors import BadInput, Conflict
from middleground.engine.text import quoted
from middleground.files.saving import save


def write_folder(site: Site, typed: str) -> Path:
    """Gives the front page. The folder is created if need be."""
    folder = _folder(typed)
    read = folder_reader(typed)
    changes = changes_for(site, read)
    with _explained(typed):
        _remove_half_written(folder, read)
        for name, data in changes.items():
            path = folder / name
            if data is None:
                path.unlink()
                with suppress(OSError):  # not empty
                    path.parent.rmdir()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                save(path, data)
    return folder / "index.html"


def folder_reader(typed: str) -> Read:
    folder = _folder(typed)

    def read(name: str) -> bytes | None:
        path = folder / name
        with _explained(typed), suppress(FileNotFoundError):
            if path.resolve() != path:
                raise Conflict(f"{name} is behind a link to another place. Move the link, or publish elsewhere.")
            return path.read_bytes()
        return None

    return read


def _folder(typed: str) -> Path:
    text = typed.strip().strip('"')
    if not text:
        raise BadInput("Name a folder for the pages.")
    with _explained(text):
        return Path(text).expanduser().resolve()


def _remove_half_written(folder: Path, read: Read) -> None:
    """A kill in the middle of saving leaves a partial file, which would be copied to the web with the pages."""
    for place in {folder, *((folder / name).parent for name in files_listed(read))}:
        if place.resolve() == place:
            for partial in place.glob(".middleground-*.part"):
                partial.unlink(missing_ok=True)


@contextmanager
def _explained(typed: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or "that path leads to no folder"
        raise BadInput(f"The pages can't be written in {quoted(typed, 200)}: {cause}.") from None
