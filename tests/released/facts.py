"""Everything that a user can read from a stored sample, through the command line and HTTP, without the wording."""

import csv
import io
import re
import shutil
import tomllib
from contextlib import contextmanager
from pathlib import Path

from tests.support.commands import run_in_process
from tests.support.server import serving

HERE = Path(__file__).parent
# The sample database's player link was signed with this key.
SECRET_KEY = "sample" * 10
PLAYER_TOKEN = "mg_a7853fc9bad88e630924104a9cef8fd50141943258ea91c0"

_SENTENCES = ("next", "holdups", "summary", "stage")
_GAME = re.compile(r"R\d+-[BMXT]\d+(?:-\d+)?")


def tournament(slug):
    def read(*arguments):
        return run_in_process(*arguments, "-t", slug)

    status, export = read("status", "--json").json, read("export").json
    log = read("log", "--json").json
    reasons = {event["reason"] for action in log for event in action.get("events", []) if event.get("reason")}
    first_post = read("post", "first").out
    return {
        "status": _without_sentences(status),
        "games": [read("games", "--round", round, "--json").json for round in range(1, status["round"] + 1)],
        "log": [_without_sentences(action) | {"events": len(action.get("events", []))} for action in log],
        "export": {key: export[key] for key in ("format", "name", "slug", "log")},
        "explain": {each["name"]: _ledger(read("explain", each["name"]).out, reasons) for each in status["players"]},
        "tables": {table: _rows(read("export", "--csv", table).out) for table in ("standings", "games", "ledger")},
        "rules": tomllib.loads(read("rules", "--toml").out),
        "reasons in the first post": {reason: True for reason in sorted(reasons) if reason in first_post},
    }


def options(slug):
    shown = run_in_process("set", "-t", slug).out
    return dict(re.findall(r"^(--[\w-]+) +(\w.*?) *$", shown, re.M))  # an option that is not set is in brackets


def listed():
    return [_without_sentences(each) for each in run_in_process("list", "--json").json]


@contextmanager
def signed_in(folder):
    """A client of a real server on a copy of the sample database, signed in as its owner."""
    database = shutil.copy(HERE / "format-1.sqlite3", folder / "served.sqlite3")
    env = {"MIDDLEGROUND_DB": str(database), "MIDDLEGROUND_SECRET_KEY": SECRET_KEY}
    with serving(folder / "server.log", env) as server, server.client() as client:
        client.get(server.sign_in)
        yield client


def side_tables(client):
    """What only the web app shows."""
    today = client.get("/t/spring-ring/console/").text
    checklist = client.get("/t/spring-ring/console/games/").text
    ticked = re.findall(r'<button[^>]*aria-pressed="true".*?</button>', checklist, re.S)
    findings = re.findall(r'class="finding".*?</p>', today, re.S)
    forged = PLAYER_TOKEN[:-1] + "1"
    return {
        "account": 'value="organiser"' in client.get("/account/").text,
        "player's link": [client.get(f"/p/{token}/").status_code for token in (PLAYER_TOKEN, forged)],
        "player": re.search(r"<title>[^<]*\b(Ann|Bo|Cy)\b", client.get(f"/p/{PLAYER_TOKEN}/").text)[1],
        "ticks": sorted(set(_GAME.findall(" ".join(ticked)))),
        "games that the last sync left to settle": sorted(set(re.findall(r"\b\d{8}\b", " ".join(findings)))),
    }


def rules_file():
    run_in_process("new", "From a File", "--rules", HERE / "format-1-rules.toml", "--slug", "file")
    return tomllib.loads(run_in_process("rules", "--toml", "-t", "file").out)


def first_post():
    """The tournament that the stored first post starts, with its next round drawn."""

    def run(*arguments):
        return run_in_process(*arguments, "-t", "post")

    run_in_process("new", "From a Post", "--slug", "post")
    run("start", "--position", HERE / "format-1-first-post.txt", "--yes")
    run("open")
    return {
        "status": _without_sentences(run("status", "--json").json),
        "games": run("games", "--json").json,
        "rules": tomllib.loads(run("rules", "--toml").out),
    }


def _without_sentences(data):
    return {key: value for key, value in data.items() if key not in _SENTENCES}


def _ledger(text, reasons):
    return {
        "changes": " ".join(re.findall(r"^ *([+-]\d+) ", text, re.M)),
        "games": " ".join(sorted(set(_GAME.findall(text)))),
        "reasons": {reason: True for reason in sorted(reasons) if reason in text},
    }


def _rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
