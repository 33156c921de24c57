"""Use the built zip under Wine, then run the tests on its Python. Arguments replace the list of tests.

It needs Debian's wine, wine64 and binutils. What only Wine needs goes into its throw-away Windows, not into the app.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.launch import ROOT
from tools.windows.build import ZIP, fetch_python, install_for_windows

USER = "Zoë"
# Those that use files, the database, the shell, the network and compiled libraries.
TESTS = [
    "tests/cli/test_commands.py",
    "tests/cli/test_shell_quote.py",
    "tests/conquerclub/test_client.py",
    "tests/files/test_text.py",
    "tests/present/picture/test_raster.py",
    "tests/released/test_released.py",
    "tests/store/test_damage.py",
    "tests/store/test_export.py",
    "tests/store/test_one_file.py",
    "tests/store/test_rescue.py",
    "tests/web/test_shortcut.py",
]
_LIBRARIES = [
    "ucrtbase=n,b",  # Wine's own lacks functions that NumPy calls
    "vcruntime140,vcruntime140_1,msvcp140=n",  # Windows has none of its own, so the zip's must do
    "_wmi.pyd=",  # crashes Wine, and Python does without
    "mscoree,mshtml,winemenubuilder.exe=",  # no downloads, and no entries in this computer's menus
]


@contextmanager
def windows(scratch: Path) -> Iterator[dict[str, str]]:
    """The environment for running programs in a new Windows, whose drive is `scratch/wine/drive_c`."""
    env = {
        "PATH": os.environ["PATH"],
        "HOME": str(scratch),
        "USER": USER,
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(scratch / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": ";".join(_LIBRARIES),
    }
    try:
        subprocess.run(["winecfg", "-v", "win10"], env=env, check=True, stderr=subprocess.DEVNULL, timeout=600)
        system = scratch / "wine" / "drive_c" / "windows" / "system32"
        fetch_python(scratch / "conda")
        shutil.copyfile(scratch / "conda" / "ucrtbase.dll", system / "ucrtbase.dll")
        # Libraries written in Rust take their random numbers from a file that Debian's Wine lacks.
        (forwarder := scratch / "bcryptprimitives.def").write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
        link = ["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", system / "bcryptprimitives.dll", forwarder]
        subprocess.run(link, check=True)
        yield env
    finally:
        subprocess.run(["wineserver", "--kill"], env=env, check=False)
        subprocess.run(["wineserver", "--wait"], env=env, check=False)


def unpack(drive: Path) -> None:
    """One copy as an organiser has it, and one with pytest and the tests."""
    for folder in (drive / "users" / USER / "My games & more", drive / "testing"):
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(folder)
    python = drive / "testing" / "Middleground" / "python"
    (python / "python._pth").unlink()  # the tests steer their processes by environment variables
    install_for_windows(python / "Lib" / "site-packages", "--requirements", ROOT / "pyproject.toml", "--extra", "test")
    for name in ("tests", "tools"):
        shutil.copytree(ROOT / name, drive / "testing" / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", drive / "testing")


def pytest(drive: Path, env: dict[str, str], *arguments: str) -> int:
    python = r"C:\testing\Middleground\python\python.exe"
    # On Windows a test's time limit ends pytest at once, leaving the app running. The whole run has a limit instead.
    command = ["wine", python, "-m", "pytest", "--quiet", "--timeout=0", "-p", "no:cacheprovider", *arguments]
    # Through a pipe, as Python under Wine can't use every kind of file that this process may be writing to.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, cwd=drive / "testing", env=env, timeout=1500, **pipes)
    print(done.stdout.decode("cp1252", "replace"), flush=True)
    return done.returncode


def main(*tests: str) -> int:
    with tempfile.TemporaryDirectory() as folder, windows(Path(folder)) as env:
        drive = Path(folder, "wine", "drive_c")
        unpack(drive)
        if tests:
            return pytest(drive, env, *tests)
        return pytest(drive, env, "tools/windows/as_an_organiser.py") or pytest(drive, env, *TESTS)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
