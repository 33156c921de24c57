"""What is kept beside the log."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_each_note_is_declared_once_and_is_in_the_manuals_table():
    declared = []
    for path in (ROOT / "src").rglob("*.py"):
        declared += re.findall(r'TournamentNote\(\s*"([^"]+)"', path.read_text(encoding="utf-8"))
    manual = (ROOT / "docs/data.md").read_text(encoding="utf-8")
    section = manual.partition("## What is kept where")[2].partition("\n## ")[0]
    listed = []
    for row in re.findall(r"^\|.*\|$", section, re.MULTILINE):
        listed += re.findall(r"`([^`]+)`", row.split("|")[-2])
    assert declared
    assert sorted(declared) == sorted(listed)
