"""Files as each release wrote them. They are never changed, and every later release must open them whole."""

import json
import shutil
from pathlib import Path

import pytest
from django.test import override_settings

from middleground.app import tokens
from middleground.app.actions import load
from middleground.app.checklist import ticks
from middleground.app.preferences import preferences
from middleground.app.prospects import shown
from middleground.app.reminders import last_posted
from middleground.app.site.sync import last_report
from middleground.store.database import connect
from middleground.store.location import locate

HERE = Path(__file__).parent
STANDINGS = [
    ("Ann", "alive", 1, 1),
    ("Bo", "withdrawn", 0, 5),
    ("Cy the Second", "alive", 1, 2),
    ("Zoë", "eliminated", 0, 3),
    ("Gus", "eliminated", 0, 3),
    ("Flo", "withdrawn", 0, 6),
]


@pytest.mark.parametrize("sample", ["format-1.json", "format-1.sqlite3"])
def test_format_1_opens_as_the_same_tournament(cli, monkeypatch, sample):
    monkeypatch.setenv("MIDDLEGROUND_TOURNAMENT", "winter-ring")
    if sample.endswith(".json"):
        cli("import", HERE / sample)
    else:
        monkeypatch.setenv("MIDDLEGROUND_DB", str(shutil.copy(HERE / sample, "old.sqlite3")))
    players = cli("status", "--json").json["players"]
    assert [(each["name"], each["status"], each["territories"], each["place"]) for each in players] == STANDINGS
    written = json.loads((HERE / "format-1.json").read_text(encoding="utf-8"))["log"]
    for old, now in zip(written, cli("export").json["log"], strict=True):
        assert (old["at"], old["by"], old.get("undoes")) == (now["at"], now["by"], now.get("undoes"))
        assert all(
            was.items() <= event.items()
            for was, event in zip(old.get("events", []), now.get("events", []), strict=True)
        )
    assert "Entered for the wrong player" in cli("post", "first").out


def test_format_1s_side_tables_open_too(tmp_path):
    connect(locate(str(shutil.copy(HERE / "format-1.sqlite3", tmp_path))))
    winter, spring = (load(slug) for slug in ("winter-ring", "spring-ring"))
    assert (preferences(winter.slug).picture, last_posted(winter).position) == (
        "https://images.example.org/ring.png",
        68,
    )
    assert [finding.kind for finding in last_report(spring).findings] == ["settings"]
    assert (shown(spring).prospects.odds.runs, list(ticks(spring))) == (100_000, ["R1-M1"])
    with override_settings(SECRET_KEY="sample" * 10):
        assert tokens.find("player", "mg_a7853fc9bad88e630924104a9cef8fd50141943258ea91c0").player == 1
