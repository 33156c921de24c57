"""Write constraints.txt from pyproject.toml, for every system and every Python from the oldest.

Pins that still fit are kept. Arguments go to `uv pip compile`: `--upgrade` takes the newest of everything.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from tools.launch import NEWEST, OLDEST, ROOT

CONSTRAINTS = ROOT / "constraints.txt"
HEADING = "# The versions that the tests have passed with. `make constraints` writes this file.\n"
UV = [sys.executable, "-m", "uv", "--quiet"]
SYSTEMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_28", "aarch64-manylinux_2_28")

_COMPILE = [*UV, "pip", "compile", "pyproject.toml", "--only-binary", ":all:", "--no-annotate", "--no-header"]


def write(*options: str) -> None:
    everywhere = ["--all-extras", "--universal", "--python-version", OLDEST, "--output-file", CONSTRAINTS]
    subprocess.run([*_COMPILE, *everywhere, *options], cwd=ROOT, check=True)
    CONSTRAINTS.write_text(HEADING + CONSTRAINTS.read_text())


def check() -> None:
    """Fail unless the app's pins are all to be had ready-built, so that nobody needs a compiler."""
    first, last = (int(version.removeprefix("3.")) for version in (OLDEST, NEWEST))
    with ThreadPoolExecutor(len(SYSTEMS)) as pool:  # each check mostly waits for the package index
        checks = [pool.submit(_check_on, *target) for target in product(SYSTEMS, range(first, last + 1))]
    for each in checks:
        each.result()
    print(f"The pins have wheels for Python {OLDEST} to {NEWEST} on {', '.join(SYSTEMS)}")


def _check_on(system: str, minor: int) -> None:
    target = ["--python-platform", system, "--python-version", f"3.{minor}", "--constraints", "constraints.txt"]
    subprocess.run([*_COMPILE, *target], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    write(*sys.argv[1:])
    check()
