"""The unpacked zip, used through cmd.exe as an organiser would. check.py runs these in its throw-away Windows."""

import html
import json
import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx

from middleground.cli.command_lines import shell_quote

APP = Path.home() / "My games & more" / "Middleground"
DATA = Path(os.environ["LOCALAPPDATA"], "middleground")
NAMES = ["Zoë", "Bo", "Жанна", "Di"]
ENV = {key: value for key, value in os.environ.items() if not key.startswith("MIDDLEGROUND_")} | {
    "BROWSER": "cmd /c echo %s",  # shows the link that a browser would be given
    "MIDDLEGROUND_SITE_URL": "http://127.0.0.1:1/api.php",
    "PYTHONHOME": r"C:\another\Python",
}


def typed(line, folder=APP):
    done = subprocess.run(line, shell=True, cwd=folder, env=ENV, input=b"", capture_output=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def middleground(*words, folder=APP):
    return typed(" ".join(["middleground", *map(shell_quote, words)]), folder)


def link_in(lines):
    return next(line.decode().strip() for line in lines if b"/enter/" in line)


@contextmanager
def double_clicked(file):
    """A browser that is signed in to the app. Afterwards the app is stopped by its button."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    app = subprocess.Popen(shell_quote(str(file)), shell=True, cwd="C:\\", env=ENV, **pipes)
    link = link_in(app.stdout)  # on a spare port, if another program has the usual one
    with httpx.Client(base_url=link.partition("/enter/")[0], follow_redirects=True, timeout=120) as browser:
        assert "New tournament" in browser.get(link).text
        try:
            yield browser
        finally:
            submit(browser, "/server/", do="stop")
            app.communicate(timeout=60)
    assert app.returncode == 0


@contextmanager
def moved_to(folder):
    APP.rename(folder)
    try:
        yield folder
    finally:
        folder.rename(APP)


def submit(browser, address, **form):
    reply = browser.post(address, data={**form, "csrfmiddlewaretoken": browser.cookies["middleground_csrf"]})
    return reply.raise_for_status().text


def confirm(browser, action, **form):
    """Ask for a preview, and send it back as its button would."""
    address = f"/t/winter-ring/console/do/{action}/"
    preview = re.search(r"<main.*?(<form.*?</form>)", submit(browser, address, **form), re.S)[1]
    typed_in = re.findall(r'<input[^>]*? name="([^"]+)" value="([^"]*)"', preview)
    chosen = re.findall(r'<select[^>]*? name="([^"]+)".*?value="([^"]*)" selected', preview, re.S)
    submit(browser, address, **{name: html.unescape(value) for name, value in typed_in + chosen})


def test_a_round_survives_stopping_and_moving_the_folder(tmp_path):
    assert not DATA.exists(), "This would write among real tournaments."
    with double_clicked(APP / "Middleground.bat") as browser:
        submit(browser, "/new/", name="Winter Ring", rules="single")
        confirm(browser, "signup", text="\r\n".join(f"{number}. {name}" for number, name in enumerate(NAMES, 1)))
        middleground("start", "--keep-order", "--yes")
        middleground("open")
        games = browser.get("/api/v1/tournaments/winter-ring/games").json()
        rows = [f"{game['id']},{min(game['players'], key=NAMES.index)}" for game in games]
        (tmp_path / "results.csv").write_text("\n".join(rows), encoding="utf-8")
        middleground("results", str(tmp_path / "results.csv"))
        confirm(browser, "close")
        assert browser.get("/t/winter-ring/map.png").content.startswith(b"\x89PNG")
        second_link = link_in(typed("Middleground.bat").splitlines())
        assert httpx.URL(second_link).port == browser.base_url.port
        assert "Winter Ring" in httpx.get(second_link, follow_redirects=True).text

    assert ((DATA / "middleground.sqlite3").exists(), list(APP.glob("*.sqlite3*"))) == (True, [])
    with moved_to(APP.with_name("Élsewhere")) as moved:
        with double_clicked(moved / "Middleground.bat") as browser:
            assert "Жанна" in browser.get("/t/winter-ring/").text
        status = json.loads(middleground("status", "--json", folder=moved))
    assert (status["phase"], status["round"]) == ("ready", 1)
    assert [(each["name"], each["territories"]) for each in status["players"]] == [
        ("Zoë", 5),
        ("Bo", 3),
        ("Жанна", 3),
        ("Di", 1),
    ]
    assert "Жанна" in middleground("post").decode()
    assert len(json.loads(middleground("odds", "--runs", "1000", "--json"))["players"]) == len(NAMES)


def test_an_awkward_name_passes_through_the_batch_file(tmp_path):
    # It has no %, as Wine expands a batch file's arguments a second time. test_shell_quote.py tries those.
    name = """a & b Wow! !PATH! a^b The "Boss" & (O'Neil) <Zoë>"""
    database = ["--db", str(tmp_path / "names.sqlite3")]
    middleground("new", name, *database)
    assert json.loads(middleground("status", "--json", *database))["name"] == name


def test_the_demo_writes_its_pages_and_closes_its_database():
    assert b"Champion:" in middleground("demo", "--players", "4")
    assert (APP / "middleground-demo" / "replay.gif").read_bytes().startswith(b"GIF")


def test_the_shortcut_starts_it():
    # From paths with no accent: Wine ignores the line that tells cmd.exe to read the file as UTF-8.
    with moved_to(Path("C:/Plain folder")) as folder:
        middleground("shortcut", "--db", "C:/plain.sqlite3", folder=folder)
        with double_clicked(Path.home() / "Desktop" / "Start Middleground.bat") as browser:
            assert "plain.sqlite3" in browser.get("/server/").text


def test_every_package_has_its_licence():
    packages = [
        line.split()[0] for line in (APP / "licences" / "CONTENTS.txt").read_text().split("\n\n")[-1].splitlines()
    ]
    assert {"python", "openssl", "vc14_runtime", "numpy", "tzdata", "middleground"} <= set(packages)
    assert [name for name in packages if not any((APP / "licences" / name).glob("*"))] == ["libsqlite"]
    assert "Apache License" in (APP / "licences" / "openssl" / "LICENSE.txt").read_text()


def test_the_compiled_in_libraries_have_their_licences():
    crates = (APP / "licences" / "compiled-in" / "rust-crates.txt").read_text(encoding="utf-8")
    assert "Copyright" in crates.partition("===== tiny-skia ")[2].partition("\n\n\n")[0]


def test_no_package_has_compiled_code_that_the_notices_overlook():
    packages = APP / "python" / "Lib" / "site-packages"
    compiled = {file.relative_to(packages).parts[0] for file in packages.rglob("*.pyd")}
    assert compiled == {"charset_normalizer", "fontTools", "msgspec", "numpy", "PIL", "pydantic_core", "resvg_py"}


def test_the_manual_is_there_to_open():
    assert "docs/guide.html" in (APP / "Manual.html").read_text(encoding="utf-8")
    assert (APP / "docs" / "guide.html").exists()
