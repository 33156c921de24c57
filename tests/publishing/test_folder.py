"""The static site, written into a folder."""

import json
import re
import threading
import time
from pathlib import Path

import pytest
from django.db import connections

import middleground as mg
from middleground.app.access import tokens
from middleground.app.odds import simulate_once
from middleground.app.publishing.publisher import due_for_publishing, to_folder
from middleground.engine.model import commands as c
from middleground.forecast.simulation import odds
from middleground.store.log import find
from middleground.web import static_site
from tests.support.play import Table
from tests.support.stored import stored

pytestmark = pytest.mark.slow

SITE = Path("site")
MANIFEST = {"made": "2026-01-01T00:00:00Z"}


def files():
    return {path.relative_to(SITE).as_posix(): path.read_bytes() for path in SITE.rglob("*") if path.is_file()}


def broken_links():
    """Those that name no file, or no place in it. Only the site's game pages lie outside."""
    broken = []
    for page in SITE.rglob("*.html"):
        for link in re.findall(r'(?:href|src|srcset|action|hx-get)="([^"]*)"', page.read_text(encoding="utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            found = not name.startswith("/") and target.is_file() and target.resolve().is_relative_to(SITE.resolve())
            if found and anchor:
                found = f'id="{anchor}"' in target.read_text(encoding="utf-8")
            if not found and not link.startswith("https://www.conquerclub.com/game.php?"):
                broken.append((str(page), link))
    return broken


def test_the_site_has_every_page_and_nothing_private_or_local(cli, database):
    table = Table.seated(['<a href="/server/">', "Bo", "Cy", "Di"]).play_out(rounds=2).open()
    saved = stored(table.do(mg.record, "R3-M1", table.matches()["R3-M1"][0], number=1441))
    own_link = tokens.player_token(find(saved.slug), 1)
    saved.run(c.SetOptions(export_folder=str(Path(database).parent)))
    cli("publish", "--folder", SITE)
    pages = ["", "rules/", "draws/", "log/", "round/1/", "round/2/", *(f"players/{id}/" for id in (1, 2, 3, 4))]
    assert {name for name in files() if name.endswith(".html")} == {f"{page}index.html" for page in pages}
    assert (broken_links(), files()["map.png"][:4]) == ([], b"\x89PNG")
    assert json.loads(files()["export.json"]) == cli("export", "-o", "-").json
    # On a branch with no .nojekyll, GitHub leaves out such names, and rewrites a file that begins with dashes.
    at_risk = [name for name, data in files().items() if re.search(r"(^|/)[._#~]", name) or data.startswith(b"---")]
    assert at_risk == [".middleground.json"]
    front = files()["index.html"].decode()
    assert all(part in front for part in ("game.php?game=1441", "Survives the round", "&lt;a href=&quot;/server/"))
    assert re.search(r"Made with Middleground on \d\d \w+ \d{4}, \d\d:\d\d UTC", front)
    everything = b"".join(files().values()).decode(errors="replace")
    private = (own_link.nonce, "127.0.0.1", "localhost", "/console/", "csrf", str(Path(database).parent))
    assert ([each for each in private if each in everything], due_for_publishing()) == ([], [])


@pytest.mark.parametrize("table", [Table, lambda: Table.seated(2), lambda: Table.seated(3, round_limit=1).play_out()])
def test_every_link_holds_from_before_sign_up_to_the_end(cli, table):
    stored(table()).run(c.SetOptions(odds=False))
    cli("publish", "--folder", SITE)
    assert ("index.html" in files(), broken_links()) == (True, [])


def test_writing_again_removes_only_what_it_wrote(cli):
    saved = stored(Table.seated(3).play_out(rounds=1))
    cli("set", "--no-odds")
    cli("publish", "--folder", SITE)
    (SITE / "round/1/notes.txt").write_text("mine", encoding="ascii")
    saved.run(c.Undo())
    saved.run(c.Undo())
    cli("publish", "--folder", SITE)
    assert [name for name in files() if name.startswith("round/")] == ["round/1/notes.txt"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("index.html", "mine", "index.html is already there"),
        ("players", "mine", "can't be written"),
        (".middleground.json", json.dumps(MANIFEST | {"files": ["../test.sqlite3"]}), "damaged"),
    ],
)
def test_a_folder_with_something_in_the_way_is_left_as_it_is(cli, saved, name, text, cause):
    SITE.mkdir()
    (SITE / name).write_text(text, encoding="ascii")
    assert cause in cli("publish", "--folder", SITE, code=1).err
    assert files() == {name: text.encode()}


def test_a_change_while_the_pages_are_being_made_is_no_failure(cli, monkeypatch):
    saved, real_odds, real_html = stored(Table.seated(3).play_out(rounds=1)), odds.odds, static_site.page_html

    def interrupted(*arguments):
        monkeypatch.setattr(static_site, "page_html", real_html)
        saved.run(c.Open())
        simulate_once(saved.load())
        return real_html(*arguments)

    monkeypatch.setattr(odds, "odds", lambda t, *_, **__: real_odds(t, 500))
    monkeypatch.setattr(static_site, "page_html", interrupted)
    to_folder(saved.slug, str(SITE), static_site.render_site)
    assert (b"R2-B1" in files()["index.html"], "odds-light.svg" in files()) == (True, True)


def test_odds_that_are_being_simulated_are_waited_for(cli, monkeypatch):
    saved, begun, real_odds = stored(Table.seated(3)), threading.Event(), odds.odds

    def slow_odds(t, *_, **__):
        begun.set()
        time.sleep(1)
        return real_odds(t, 500)

    def in_the_background():
        simulate_once(saved.load())
        connections.close_all()

    monkeypatch.setattr(odds, "odds", slow_odds)
    (thread := threading.Thread(target=in_the_background)).start()
    assert begun.wait(60)
    to_folder(saved.slug, str(SITE), static_site.render_site)
    thread.join()
    assert b"Title odds" in files()["index.html"]
