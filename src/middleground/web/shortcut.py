"""A desktop icon that starts the app, so that no terminal is needed again."""

import re
import shlex
import sys
from pathlib import Path

from platformdirs import user_desktop_path

from middleground.engine.errors import BadInput
from middleground.files.saving import save
from middleground.store.location import Location


def make_shortcut(location: Location, folder: Path | None = None, platform: str = sys.platform) -> Path:
    """By default on the desktop, or in the home folder of someone who has no desktop."""
    if not location.path:
        raise BadInput("A shortcut is for a SQLite database on this computer.")
    command = [sys.executable, "-m", "middleground", "serve", "--db", str(location.path)]
    if platform == "win32":
        line = " ".join(f'"{part}"'.replace("%", "%%") for part in command)
        name = "Start Middleground.bat"  # as Middleground.bat it would be taken for the command, or overwrite it
        text = f"@echo off\r\nchcp 65001 >nul\r\ntitle Middleground\r\n{line} || pause\r\n"
    elif platform == "darwin":
        name, text = "Middleground.command", f"#!/bin/sh\nexec {shlex.join(command)}\n"
    else:
        line = " ".join(map(_desktop_argument, command))
        icon = Path(__file__).parent / "static" / "middleground" / "icon.svg"
        name = "Middleground.desktop"
        text = f"[Desktop Entry]\nType=Application\nName=Middleground\nIcon={icon}\nTerminal=true\nExec={line}\n"
    desktop = user_desktop_path()
    path = (folder or (desktop if desktop.is_dir() else Path.home())) / name
    save(path, text.encode())
    path.chmod(0o755)
    return path


def _desktop_argument(text: str) -> str:
    # Escaped once for the quotes, and once more as a value of the file.
    return '"' + re.sub(r'(["`$\\])', r"\\\1", text).replace("\\", "\\\\").replace("%", "%%") + '"'
