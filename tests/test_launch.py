"""The launcher's refusals. Its installs need the network, so tools/check_install.py tries those."""

import subprocess

import pytest

from tools import launch


@pytest.fixture
def venv(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "VENV", tmp_path / "venv")
    monkeypatch.setattr(launch, "LOG", tmp_path / "build" / "install.log")
    return tmp_path / "venv"


def test_a_python_that_is_too_old_is_told_so_in_a_line(venv, monkeypatch, capsys):
    monkeypatch.setattr(launch, "OLDEST", "3.99")
    assert launch.main("demo") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert ("3.99 or later" in line, venv.exists()) == (True, False)


def test_a_folder_that_cannot_be_written_is_reported_in_a_line(venv, capsys):
    launch.LOG.parent.write_text("in the way")
    assert launch.main("demo") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "where you can write" in line


@pytest.mark.parametrize(("mark", "kept"), [("pyvenv.cfg", True), (".made-for-elsewhere", False)])
def test_only_an_environment_of_its_own_making_is_emptied(venv, monkeypatch, mark, kept):
    def without_pip(*command):
        return "pip" in command or subprocess.call([*command, "--without-pip"]) == 0

    monkeypatch.setattr(launch, "_ran", without_pip)
    venv.mkdir()
    for name in (mark, "precious"):
        (venv / name).touch()
    launch.install()
    assert (venv / "precious").exists() == kept
