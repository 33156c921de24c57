"""Writing a site into a folder on this computer."""

from contextlib import suppress
from pathlib import Path

from middleground.app.publishing.site import Site, changes_for
from middleground.engine.errors import BadInput, Conflict
from middleground.engine.text import quoted
from middleground.files.saving import save


def write_folder(site: Site, typed: str) -> Path:
    """Gives the front page. The folder is created if need be."""
    if not (text := typed.strip().strip('"')):
        raise BadInput("Name a folder for the pages.")
    try:
        folder = Path(text).expanduser().resolve()
        for name, data in changes_for(site, lambda name: _read(folder, name)).items():
            path = folder / name
            if data is None:
                path.unlink()
                with suppress(OSError):  # not empty
                    path.parent.rmdir()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                save(path, data)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"The pages can't be written in {quoted(text, 200)}: {cause}.") from None
    return folder / "index.html"


def _read(folder: Path, name: str) -> bytes | None:
    path = folder / name
    if path.resolve() != path:
        raise Conflict(f"{name} is behind a link to another place. Move the link, or publish elsewhere.")
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
