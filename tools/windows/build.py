"""Build dist/Middleground-VERSION-windows.zip: the app with a Python of its own. It needs micromamba, not Windows."""

import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path, PurePosixPath

from middleground import __version__
from tools.launch import ROOT
from tools.pins import CONSTRAINTS, UV
from tools.windows import compiled_in, manual

PYTHON_VERSION = "3.14"
HERE = Path(__file__).parent
ZIP = ROOT / "dist" / f"Middleground-{__version__}-windows.zip"

# What conda-forge installs with Python and the app has no use for. Windows 10 and later have their own ucrt.
_UNUSED_PACKAGES = {"ca-certificates", "pip", "python_abi", "tk", "tzdata", "ucrt", "vc", "vcomp14"}
_UNUSED_FILES = (
    *("__pycache__", "*.pdb", "*.po", "*.pyi", "*.js.map", "redoc.*", "direct_url.json", "uv_*.json", ".lock"),
    *("ensurepip", "idlelib", "tkinter", "turtledemo", "_tkinter.pyd", "_test*.pyd", "instrumented"),
    # Pillow's AVIF and font modules, which hold libraries (libaom, Raqm) whose licences its wheel leaves out.
    *("_avif.*.pyd", "_imagingft.*.pyd"),
    # Speed-ups for dulwich and PyYAML, whose wheels don't say what is built in. Both packages work without them.
    *("_diff_tree.*.pyd", "_objects.*.pyd", "_pack.*.pyd", "_yaml.*.pyd"),
)
_PUBLIC_DOMAIN = {"libsqlite"}
_LICENCE_NAMES = ("LICENSE", "LICENCE", "COPYING", "NOTICE", "OFL")
_NOTICE = """Each package listed here has a folder with its licences, but for SQLite, which is in the public domain.

Other people's libraries are built into some of these packages. The folder compiled-in has their licences, and its
README.txt says what is and isn't covered.

"""


def fetch_python(prefix: Path) -> None:
    if not shutil.which("micromamba"):
        sys.exit("The zip's Python comes from conda-forge. Install micromamba, and try again.")
    create = ["micromamba", "create", "--quiet", "--yes", "--no-pyc", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([*create, "--platform", "win-64", "--prefix", prefix, f"python={PYTHON_VERSION}"], check=True)


def install_for_windows(folder: Path, *requirements: str | Path) -> None:
    """uv chooses wheels and reads markers for another system, where pip would read them for this one."""
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION, "--target", folder]
    options = ["--python", sys.executable, "--only-binary", ":all:", "--link-mode", "copy", "--constraints", "-"]
    command = [*UV, "pip", "install", *target, *options, *requirements]
    subprocess.run(command, input=CONSTRAINTS.read_bytes(), check=True)
    shutil.rmtree(folder / "bin")  # scripts for this system


def _add_python(prefix: Path, app: Path) -> dict[str, str]:
    """Lay Python out as python.org does, with libraries beside the modules that load them. Gives each one's version."""
    versions = {}
    for record in sorted((prefix / "conda-meta").glob("*.json")):
        package = json.loads(record.read_bytes())
        name = package["name"]
        if name in _UNUSED_PACKAGES:
            continue
        for file in map(PurePosixPath, package["files"]):
            if place := _place_of(file):
                _copy(prefix / file, app / "python" / place)
        if name not in _PUBLIC_DOMAIN:
            shutil.copytree(Path(package["extracted_package_dir"], "info", "licenses"), app / "licences" / name)
        versions[name] = package["version"]
    # This file shuts out any other Python's settings and packages.
    (app / "python" / "python._pth").write_text(".\nDLLs\nLib\nLib/site-packages\n")
    return versions


def _place_of(file: PurePosixPath) -> PurePosixPath | None:
    if file.match("Library/bin/*.dll"):
        return PurePosixPath("DLLs", file.name)
    at_the_top = len(file.parts) == 1 and (file.suffix == ".dll" or file.name == "python.exe")
    return file if at_the_top or (file.parts[0] in ("DLLs", "Lib") and file.parts[1] != "test") else None


def _add_packages(wheel: Path, app: Path) -> dict[str, str]:
    """Install the app and what it needs, with a copy of every licence in them. Gives each package's version."""
    versions = {}
    folder = app / "python" / "Lib" / "site-packages"
    install_for_windows(folder, wheel)
    for package in distributions(path=[str(folder)]):
        licences = [file for file in package.files or [] if _is_licence(file)]
        if not licences:
            sys.exit(f"{package.name} comes without its licence, so it can't be shipped.")
        for file in licences:
            inside = file.parts[1:] if file.parts[1] != "licenses" else file.parts[2:]
            _copy(folder / file, app.joinpath("licences", package.name, *inside))
        versions[package.name] = package.version
    return versions


def _is_licence(file: PurePosixPath) -> bool:
    named_so = file.suffix != ".py" and any(word in file.name.upper() for word in _LICENCE_NAMES)
    return named_so or file.parts[1:2] in [("licenses",), ("sboms",)]


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def build() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        app = scratch / "whole"
        fetch_python(scratch / "conda")
        subprocess.run([*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", scratch, ROOT], check=True)
        (wheel,) = scratch.glob("*.whl")
        versions = _add_python(scratch / "conda", app) | _add_packages(wheel, app)
        contents = [f"{name} {version}" for name, version in versions.items()]
        (app / "licences" / "CONTENTS.txt").write_text(_NOTICE + "\n".join(sorted(contents, key=str.lower)) + "\n")
        compiled_in.add(app / "licences", versions)
        _copy(ROOT / "LICENSE", app / "LICENSE.txt")
        _copy(ROOT / "tools" / "launch.py", app / "python" / "launch.py")
        for name in ("Middleground.bat", "README.txt"):
            _copy(HERE / name, app / name)
        manual.write(app)
        # The folder's name has no version, so that a shortcut still works after an upgrade.
        shutil.copytree(app, scratch / "Middleground", ignore=shutil.ignore_patterns(*_UNUSED_FILES))
        shutil.make_archive(str(ZIP.with_suffix("")), "zip", scratch, "Middleground")
    print(f"Built {ZIP} ({ZIP.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    build()
