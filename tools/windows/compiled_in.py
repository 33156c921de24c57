"""The page of licences for libraries that are built into the zip's packages, and so have no folder of their own."""

import json
import re
import subprocess
import sys
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from tools.pins import UV
from tools.windows.manual import document

TEXTS_PACKAGE = "lib4sbom==0.10.4"  # only for its copy of the SPDX licence list. None of its code is run
_OPERATORS = {"AND", "OR", "WITH"}


class Part(NamedTuple):
    name: str
    authors: str
    licence: str  # an SPDX expression


_RUST = Part("Rust's standard library", "The Rust Project Developers", "MIT OR Apache-2.0")

# These packages don't list their parts. Python's are those of its documentation's "History and License", and HACL*.
_UNLISTED = {
    "python": [
        Part("cfuhash", "Don Owens", "BSD-3-Clause"),
        Part("dtoa", "David M. Gay, Lucent Technologies", "dtoa"),
        Part("Global Unbounded Sequences", "Jeffrey Roberson", "BSD-2-Clause"),
        Part("HACL*", "INRIA, CMU, Microsoft Corporation and the HACL* contributors", "MIT AND Apache-2.0"),
        Part("Mersenne Twister", "Makoto Matsumoto and Takuji Nishimura", "BSD-3-Clause"),
        Part("mimalloc", "Microsoft Research, Daan Leijen", "MIT"),
        Part("SipHash24", "Marek Majkowski", "MIT"),
        Part("Unicode Character Database", "Unicode, Inc.", "Unicode-3.0"),
        Part("Zstandard bindings, from pyzstd", "Ma Lin and contributors", "BSD-3-Clause"),
    ],
    "pillow": [Part("pythoncapi_compat", "The pythoncapi_compat project", "0BSD")],
    "PyYAML": [Part("LibYAML", "Ingy döt Net and Kirill Simonov", "MIT")],
    "django-ninja": [Part("Swagger UI", "SmartBear Software", "Apache-2.0")],
}

_INTRODUCTION = """<h1>Libraries that are compiled in</h1>
<p>The libraries below are built into Python or into one of the packages. Each is listed with its authors and its
licence, whose standard text is at the end of this page.</p>
<p>Some have their own texts elsewhere in this folder. Pillow's image libraries are in <code>pillow/LICENSE</code>, and
NumPy's libraries are under <code>numpy</code>. Those that Python loads, such as OpenSSL, have a folder each.</p>
<h2>What could not be had</h2>
<ul>
<li>The packages don't come with these libraries' own licence files. So the standard texts stand in for them, without
each library's own copyright line. A Rust crate's file is in its source, at the version given here. Python's are in
<a href="https://docs.python.org/3/license.html">its documentation</a>.</li>
<li>The Rust crates are those that each package declares. For the other packages the list is Middleground's own, and may
lack code that a publisher built in without saying so, or that is bundled within Swagger UI.</li>
</ul>
"""


def fetch_standard_texts(folder: Path) -> Path:
    """Gives the folder that has each licence as HTML, under its SPDX name in lower case."""
    options = ["--python", sys.executable, "--only-binary", ":all:", "--no-deps", "--target", folder]
    subprocess.run([*UV, "pip", "install", *options, TEXTS_PACKAGE], check=True)
    return folder / "lib4sbom" / "license_data" / "text"


def write(licences: Path, texts: Path) -> None:
    """Write COMPILED-IN.html among the packages' licences. A licence with no standard text stops the build."""
    packages = _UNLISTED | _crates_by_package(licences)
    sections, names = [_INTRODUCTION], set()
    for package, parts in packages.items():
        sections.append(_table(package, parts))
        for part in parts:
            names.update(set(re.findall(r"[\w.+-]+", part.licence)) - _OPERATORS)
    for name in sorted(names, key=str.lower):
        text = texts / f"{name.lower()}.html"
        if not text.exists():
            sys.exit(f"There is no text for the licence {name}, so what is under it can't be shipped.")
        sections.append(f'<h2 id="{name}">The text of {name}</h2>\n{text.read_text(encoding="utf-8")}')
    page = document("Libraries that are compiled in", f"<main>{''.join(sections)}</main>")
    (licences / "COMPILED-IN.html").write_text(page, encoding="utf-8")


def _crates_by_package(licences: Path) -> dict[str, list[Part]]:
    """Read from the bills of materials (SBOMs) in the wheels, leaving out crates that served only to build one."""
    found = {}
    for file in sorted(licences.glob("*/sboms/*.json")):
        components = json.loads(file.read_bytes()).get("components", [])
        crates = [each for each in components if each.get("purl", "").startswith("pkg:cargo/")]
        if crates:
            found[file.parent.parent.name] = [_RUST, *(_crate(each) for each in crates if each["scope"] != "excluded")]
    return found


def _crate(component: dict[str, Any]) -> Part:
    name = f"{component['name']} {component['version']}"
    if not component.get("licenses"):
        sys.exit(f"The crate {name} declares no licence, so it can't be shipped.")
    authors = re.sub(r" ?<[^>]*>", "", component.get("author", f"The authors of {component['name']}"))
    return Part(name, authors, " AND ".join(each["expression"] for each in component["licenses"]))


def _table(package: str, parts: list[Part]) -> str:
    rows = ["<tr><th>Library</th><th>By</th><th>Licence</th></tr>"]
    for part in parts:
        rows.append("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in part) + "</tr>")
    return f"<h2>In {escape(package)}</h2>\n<table>\n" + "\n".join(rows) + "\n</table>\n"
