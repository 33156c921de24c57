"""The licences of libraries that are built into the zip's packages, where a package doesn't bring them itself.

They are kept in the folder notices, as their authors wrote them. The build stops when that folder falls behind.
"""

import json
import re
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

NOTICES = Path(__file__).with_name("notices")
# The bills of materials list the crates for every system. These are only for UEFI and WebAssembly.
_NOT_FOR_WINDOWS = {"r-efi", "wit-bindgen-rt"}


def add(licences: Path, versions: Mapping[str, str]) -> None:
    """Put the notices among the packages' licences. `versions` gives each shipped package's version by its name."""
    _check_versions(versions)
    _check_crates(licences)
    shutil.copytree(NOTICES, licences / "compiled-in")


def _check_versions(versions: Mapping[str, str]) -> None:
    """A file such as python-3.14.txt holds for that release alone, since the next may build other code in."""
    for file in NOTICES.glob("*-[0-9]*.txt"):
        package, _, release = file.stem.rpartition("-")
        if not versions[package].startswith(f"{release}."):
            sys.exit(f"The zip has {package} {versions[package]}. Bring {file} up to date for it, and rename it.")


def _check_crates(licences: Path) -> None:
    file = NOTICES / "rust-crates.txt"
    covered = set(re.findall(r"^===== (\S+)", file.read_text(encoding="utf-8"), re.MULTILINE))
    lacking = _crates(licences) - covered - _NOT_FOR_WINDOWS
    if lacking:
        sys.exit(f"Add the licence files of these crates to {file}: {', '.join(sorted(lacking))}.")


def _crates(licences: Path) -> set[str]:
    """The crates in the wheels' bills of materials (SBOMs), without those that served only to build a wheel."""
    names = set()
    for file in licences.glob("*/sboms/*.json"):
        for part in json.loads(file.read_bytes()).get("components", []):
            if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded":
                names.add(part["name"])
    return names
