"""Start Middleground, installing it first if need be. The Makefile and Middleground.bat both run this.

    launch.py [ARGUMENTS]        runs `middleground ARGUMENTS`, or the web app if there are none
    launch.py --install EXTRAS   only installs, with those extras of pyproject.toml, parted by commas

It uses only the standard library, and syntax that an old Python can read far enough to say that it is too old.
"""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

OLDEST, NEWEST = "3.11", "3.15"  # the Pythons that constraints.txt has pins for

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / os.environ.get("MIDDLEGROUND_VENV", ".venv")
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
LOG = ROOT / "build" / "install.log"


class Failed(Exception):
    """One line that says what to do."""


def install(extras: str = "") -> None:
    """Bring the virtual environment up to date. One that is takes no time and no network."""
    if sys.version_info < tuple(map(int, OLDEST.split("."))):
        raise Failed(f"Middleground needs Python {OLDEST} or later: install {NEWEST} from python.org, and try again.")
    LOG.parent.mkdir(exist_ok=True)
    # A second start waits for the first to finish installing. SQLite has the standard library's only portable lock.
    with closing(sqlite3.connect(LOG.with_suffix(".lock"), timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        # A virtual environment holds the full paths of its folder and its Python, so it can't outlive either.
        made_for = VENV / f".made-for-{_digest(os.fsencode(f'{VENV} {sys.base_prefix} {sys.version}'))}"
        wanted = _digest((ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes())
        marks = [VENV / f".has-{part}" for part in ("app", *extras.split(",")) if part]
        if made_for.exists() and all(mark.exists() and mark.read_text() == wanted for mark in marks):
            return
        _say("Setting Middleground up. This takes a minute or two.")
        LOG.write_bytes(b"")
        if not made_for.exists():
            _make_environment()
            made_for.touch()
        _install_packages(f".[{extras}]" if extras else ".")
        for mark in marks:
            mark.write_text(wanted)


def _make_environment() -> None:
    # Only a folder that this program made is ever emptied.
    clear = ["--clear"] if any(VENV.glob(".made-for-*")) else []
    if not _ran(sys.executable, "-m", "venv", *clear, str(VENV)):
        raise Failed(
            f"Python couldn't make {VENV}: delete that folder and, on Debian or Ubuntu, install python3-venv. "
            f"The details are in {LOG}"
        )


def _install_packages(project: str) -> None:
    pip = [str(PYTHON), "-m", "pip", "install", "--no-compile", "--only-binary", ":all:", "--editable", project]
    if not _ran(*pip, "--constraint", "constraints.txt"):
        if not _ran(*pip):
            raise Failed(
                "Middleground's libraries couldn't be installed: check the internet connection, or use a 64-bit "
                f"Python {OLDEST} to {NEWEST}, and try again. The details are in {LOG}"
            )
        _say("The tested versions of the libraries couldn't be installed on this Python, so the newest were.")
    # The install names the source in UTF-8, which older Pythons on Windows misread. A relative path has no accents.
    for link in VENV.glob("**/site-packages/*middleground.pth"):
        link.write_text(os.path.relpath(ROOT / "src", link.parent))


def _ran(*command: str) -> bool:
    with LOG.open("ab") as log:
        return subprocess.call(command, cwd=ROOT, stdout=log, stderr=log) == 0


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _say(line: str) -> None:
    print(line, file=sys.stderr)


def run(python: str, *arguments: str) -> int:
    command = [python, "-P", "-m", "middleground", *arguments]
    if not WINDOWS:
        os.execv(python, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the app too, which stops in its own time
    return subprocess.call(command)


def main(*arguments: str) -> int:
    try:
        if len(arguments) == 2 and arguments[0] == "--install":
            install(arguments[1])
            return 0
        if not (ROOT / "pyproject.toml").exists():  # the Windows zip, whose own Python has everything
            return run(sys.executable, *arguments)
        install()
        return run(str(PYTHON), *arguments)
    except Failed as failure:
        _say(str(failure))
    except (OSError, sqlite3.Error) as error:
        _say(f"Middleground couldn't be set up: {error}. Put its folder where you can write, or delete {VENV}.")
    except KeyboardInterrupt:
        _say("Stopped. The next start finishes setting up.")
    return 1


if __name__ == "__main__":
    status = main(*(sys.argv[1:] or ["serve"]))
    if status and WINDOWS and not sys.argv[1:]:  # a double click, whose window would close on the message
        input("Press Enter to close this window.")
    sys.exit(status)
