"""Starting the app with the computer, so that it keeps watch without being remembered."""

import os
import plistlib
import sys
from hashlib import sha256
from pathlib import Path

from platformdirs import user_config_path

from middleground.engine.errors import BadInput
from middleground.files.saving import cause_of, make_folder, save
from middleground.store.location import Location
from middleground.web.shortcut import batch_line, desktop_line, serve_command


def start_with_computer(location: Location, folder: Path | None = None, platform: str = sys.platform) -> Path:
    """Put a file where the system looks when this user signs in. It opens no browser."""
    command, path = [*serve_command(location), "--no-browser"], _path(location, folder, platform)
    if platform == "win32":
        data = f'@echo off\r\nchcp 65001 >nul\r\nstart "Middleground" /min {batch_line(command)}\r\n'.encode()
    elif platform == "darwin":
        data = plistlib.dumps({"Label": path.stem, "ProgramArguments": command, "RunAtLoad": True})
    else:
        data = f"[Desktop Entry]\nType=Application\nName=Middleground\nExec={desktop_line(command)}\n".encode()
    make_folder(path.parent)
    save(path, data)
    return path


def stop_starting_with_computer(location: Location, folder: Path | None = None, platform: str = sys.platform) -> None:
    path = _path(location, folder, platform)
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{path} can't be removed: {cause_of(error)}.") from None


def starts_with_computer(location: Location) -> bool:
    return _path(location, None, sys.platform).exists()


def _path(location: Location, folder: Path | None, platform: str) -> Path:
    """The file that starts the app. Each database has one of its own, so nothing else is ever replaced or removed."""
    if platform == "win32":
        roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming")
        usual, suffix = roaming / "Microsoft/Windows/Start Menu/Programs/Startup", ".bat"
    elif platform == "darwin":
        usual, suffix = Path.home() / "Library/LaunchAgents", ".plist"
    else:
        usual, suffix = user_config_path("autostart"), ".desktop"
    database = sha256(os.fsencode(location.path or "")).hexdigest()[:8]
    return (folder or usual) / f"Middleground-{database}{suffix}"
