"""Writes down what the installed Middleground offers, and what it reads from the samples.

`surface.json` and `format-1-facts.json` came from commit 5b4b478. To make them again, install that commit and run
`python -m tests.released.pin FOLDER`, which writes into that empty folder.
"""

import json
import os
import shutil
import sys
from pathlib import Path

from tests.released import facts, surface
from tests.support.site import ServedSite


def main(folder):
    os.chdir(folder)
    site = ServedSite()
    os.environ.update(MIDDLEGROUND_SITE_URL=site.url, MIDDLEGROUND_DB="new.sqlite3")
    offered = {"library": surface.library(), "commands": surface.commands(), "json": surface.json_output(site)}
    read = {"rules file": facts.rules_file(), "first post": facts.first_post()}
    os.environ["MIDDLEGROUND_DB"] = shutil.copy(facts.HERE / "format-1.sqlite3", "old.sqlite3")
    slugs = ("winter-ring", "spring-ring")
    read |= {slug: facts.tournament(slug) for slug in slugs}
    read |= {"options": {slug: facts.options(slug) for slug in slugs}, "list": {"all": facts.listed()}}
    with facts.signed_in(folder) as client:
        offered |= {"routes": surface.routes(client, facts.PLAYER_TOKEN), "api": surface.api(client)}
        read["side tables"] = facts.side_tables(client)
    _write(folder / "surface.json", offered)
    _write(folder / "format-1-facts.json", read)


def _write(path, sections):
    """One subject a line."""
    blocks = []
    for section, subjects in sections.items():
        lines = [f" {json.dumps(name)}: {json.dumps(value)}" for name, value in subjects.items()]
        blocks.append(f'"{section}": {{\n' + ",\n".join(lines) + "\n}")
    path.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
