"""The real command, as real processes."""

import json
import os
import subprocess
import sys
from random import Random

import pytest

from tests.support.commands import run_forked, run_process, start_process
from tests.support.play import Table
from tests.support.stored import stored

pytestmark = pytest.mark.slow


def test_a_tournament_runs_from_sign_up_to_champion(tmp_path):
    def run(*arguments, **options):
        return run_forked(*arguments, env={"MIDDLEGROUND_DB": str(tmp_path / "new.sqlite3")}, **options)

    chance = Random(3)
    run("new", "Winter Ring", "--rules", "-", stdin="round_limit = 3\nstarting_territories = 3")
    run(
        "signup",
        "-",
        "--yes",
        stdin="name,score,premium\nAnn,1700,yes\nBo,1900,yes\nCy,1650,yes\nDi,2000,yes\nEd,900,yes",
    )
    run("start", "--seed", "winter", "--yes")
    while (status := run("status", "--json").json)["phase"] != "finished":
        run("open")
        for player in status["players"]:
            if player["holds_middle"] and not status["tied"]:
                run("bombard", player["name"], "--draw", "--yes")
        games = run("games", "--json").json
        run("results", "-", stdin="".join(f"{game['id']},{chance.choice(game['players'])}\n" for game in games))
        run("close", "--yes")
    assert [player["name"] for player in status["players"] if player["place"] == 1] == [status["winner"]]
    assert {player["name"] for player in status["players"]} == {"Ann", "Bo", "Cy", "Di"}
    assert f"Winner: {status['winner']}" in run("verify", "-", stdin=run("export").out).out


def libraries_loaded_by(*arguments, stdin=""):
    script = (
        "import atexit, sys; from middleground.cli import main; "
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], input=stdin, capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


HEAVY = {"numpy", "httpx", "openpyxl", "resvg_py", "ninja", "waitress", "defusedxml", "psycopg"}


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["adjudicate", "-"]])
def test_commands_without_a_database_do_not_load_django(arguments):
    case = {"round": 1, "ring": [["A", 1], ["B", 1]], "sets": ["A", "A"], "middle": []}
    assert not libraries_loaded_by(*arguments, stdin=json.dumps(case)) & (HEAVY | {"django"})


def test_status_loads_no_library_that_it_does_not_use(database):
    saved = stored(Table.seated(4).open())
    loaded = libraries_loaded_by("status", "-t", saved.slug)
    assert "django" in loaded
    assert not loaded & (HEAVY | {"rich.console", "filelock", "pydantic", "tomllib"})


def test_the_library_needs_only_the_standard_library():
    script = (
        "import sys; a = set(sys.modules); import middleground; print(*{n.split('.')[0] for n in set(sys.modules) - a})"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert set(loaded) - sys.stdlib_module_names == {"middleground"}


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252"])
def test_a_console_that_is_not_utf_8_loses_nothing(database, encoding):
    stored(Table.seated(["Zoë", "李雷", "Ann"]).play_out(rounds=1))
    env = {"PYTHONIOENCODING": encoding}
    for command in (["status"], ["explain", "Ann"], ["log"], ["--help"]):
        assert "\x1b" not in run_forked(*command, env=env).out
    assert run_forked("status", "--json", env=env).json["players"][1]["name"] == "李雷"
    assert "李雷" in run_forked("export", env=env).out
    assert "李雷" in run_process("post", "signups", env=env | {"LC_ALL": "C"}).out


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "code", "phase"), [("y", 0, "finished"), ("n", 1, "ready")])
def test_on_a_terminal_it_asks(database, answer, code, phase):
    saved = stored(Table.seated(2))
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    process = start_process("withdraw", "Ann", stdin=terminal)
    out, err = process.communicate(timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert (process.returncode, saved.load().t.phase) == (code, phase)
    assert b"Bo wins" in out
    assert b"Withdraw Ann?" in err
