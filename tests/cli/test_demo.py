"""The demo: what it tells, what it writes, and what it leaves alone."""

import re
from pathlib import Path

import pytest
from PIL import Image

from middleground.cli import demo
from tests.support.commands import run_forked

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(*options, **how):
    return run_forked("demo", "--players", 3, "--seed", "s", *options, **how)


def test_it_tells_every_round_and_says_where_the_site_and_the_replay_are(tmp_path):
    said, folder = play("--folder", "a b/Zoë").out, tmp_path / "a b" / "Zoë"
    told = re.findall(r"^Round (\d+)\n\w", said, re.M)
    assert told == sorted((each.name for each in (folder / "round").iterdir()), key=int)
    assert re.search(r"Champion: (.+), after", said)[1] in (folder / "index.html").read_text(encoding="utf-8")
    assert re.findall(r"file:\S+", said) == [(folder / name).as_uri() for name in ("index.html", "replay.gif")]
    with Image.open(folder / "replay.gif") as replay:
        assert replay.n_frames > len(told)


def test_a_second_run_tells_the_same_and_leaves_the_first_folder_and_the_database_alone(tmp_path):
    env = {"MIDDLEGROUND_DB": str(tmp_path / "mine" / "mine.sqlite3")}
    first = play(env=env).out
    edited = tmp_path / "middleground-demo" / "index.html"
    edited.write_text("mine")
    second = play(env=env).out
    assert second == first.replace("middleground-demo", "middleground-demo-2")
    assert edited.read_text() == "mine"
    assert not (tmp_path / "mine").exists()


@pytest.mark.parametrize(("name", "cause"), [("taken", "has files in it"), ("taken/notes.txt", "can't be written")])
def test_a_folder_that_cannot_be_used_is_refused_before_any_play(tmp_path, name, cause):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken" / "notes.txt").write_text("mine")
    refused = play("--folder", name, code=1)
    assert cause in refused.err
    assert refused.out == ""


def test_where_it_may_not_write_it_takes_a_temporary_folder(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "mkdir", refuse)  # permissions don't bind root, who may be running the tests
        folder = demo._new_folder()
    assert (folder.parent, folder.is_dir()) == (tmp_path, True)
