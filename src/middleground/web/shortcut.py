"""A desktop icon that starts the app, so that no terminal is needed again."""

import re
import shlex
import sys
from itertools import count
from pathlib import Path

from platformdirs import user_desktop_path

from middleground.engine.errors import BadInput
from middleground.files.saving import cause_of, save
from middleground.store.location import Location


def make_shortcut(location: Location, folder: Path | None = None, platform: str = sys.platform) -> Path:
    """Make the icon: by default on the desktop, or in the home folder of someone who has no desktop."""
    command = serve_command(location)
    if platform == "win32":
        ending = batch_line(command[1:])
        name = "Start Middleground.bat"  # as Middleground.bat it would be taken for the command, or overwrite it
        text = f"@echo off\r\nchcp 65001 >nul\r\ntitle Middleground\r\n{batch_line(command)} || pause\r\n"
    elif platform == "darwin":
        ending = shlex.join(command[1:])
        name, text = "Middleground.command", f"#!/bin/sh\nexec {shlex.join(command)}\n"
    else:
        ending = desktop_line(command[1:])
        line = desktop_line(command)
        icon = Path(__file__).parent / "static" / "middleground" / "icon.svg"
        name = "Middleground.desktop"
        text = f"[Desktop Entry]\nType=Application\nName=Middleground\nIcon={icon}\nTerminal=true\nExec={line}\n"
    desktop = user_desktop_path()
    wanted = (folder or (desktop if desktop.is_dir() else Path.home())) / name
    path = _free_or_ours(wanted, ending=text[text.index(ending) :])
    save(path, text.encode())
    path.chmod(0o755)
    return path


def serve_command(location: Location) -> list[str]:
    if not location.path:
        raise BadInput("A shortcut is for a SQLite database on this computer.")
    return [sys.executable, "-m", "middleground", "serve", "--db", str(location.path)]


def batch_line(command: list[str]) -> str:
    return " ".join(f'"{part}"'.replace("%", "%%") for part in command)


def desktop_line(command: list[str]) -> str:
    return " ".join(map(_desktop_argument, command))


def _free_or_ours(wanted: Path, ending: str) -> Path:
    """The path to write to: `wanted`, or a numbered one if some other file is there.

    Only a shortcut to the same database, which has this `ending`, is replaced.
    """
    path = wanted
    for number in count(2):
        try:
            if not path.exists() or path.read_bytes().endswith(ending.encode()):
                break
        except OSError as error:
            raise BadInput(f"{path} can't be written: {cause_of(error)}.") from None
        path = wanted.with_stem(f"{wanted.stem} {number}")
    return path


def _desktop_argument(text: str) -> str:
    # Escaped once for the quotes, and once more as a value of the file.
    return '"' + re.sub(r'(["`$\\])', r"\\\1", text).replace("\\", "\\\\").replace("%", "%%") + '"'
