"""Publishing again takes slow files from where they are, and gives what a fresh publish would."""

from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

import middleground as mg
from middleground.app import stored as storing
from middleground.app.publishing import publisher, reuse, site
from middleground.engine.model import commands as c
from middleground.web import static_site
from middleground.web.pages import pictures
from tests.support.git_host import TOKEN
from tests.support.play import Table
from tests.support.stored import stored

pytestmark = pytest.mark.slow

ROUND_1 = {"round/1/", *(f"round/1/map-{look}.svg" for look in ("light", "dark", "light-small", "dark-small"))}


@pytest.fixture
def saved(database, monkeypatch, tmp_path):
    """Round 2, with round 1 published in `site`. Each action has an hour of its own."""
    monkeypatch.chdir(tmp_path)
    hours = count(1)
    monkeypatch.setattr(storing, "now", lambda: datetime.now(UTC).replace(microsecond=0) + timedelta(hours=next(hours)))
    monkeypatch.setattr(pictures, "_png", str.encode)  # drawing is slow, and the SVG tells as much
    saved = stored(Table.seated(["Ann", "Bo", "Cy"]).play_out(rounds=1).open())
    saved.run(c.SetOptions(odds=False))
    saved.run(c.SetOptions(intro="A slip of the pen"))
    publish(saved, "site")
    return saved


@pytest.fixture
def made(saved, monkeypatch):
    """The addresses of the files that are made from here on."""
    made, content = set(), static_site._content

    def noted(tournament, path):
        made.add(path.removeprefix(f"/t/{saved.slug}/"))
        return content(tournament, path)

    monkeypatch.setattr(static_site, "_content", noted)
    return made


def publish(saved, folder):
    publisher.to_folder(saved.slug, folder, static_site.render_site)
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def record_one(saved):
    t = saved.load().t
    game = mg.needed_games(t)[0]
    saved.run(c.RecordResult(game.id, t.name_of(game.players[0])))


def correct_one(saved):
    t = saved.load().t
    game = t.game("R1-M1")
    loser = next(player for player in game.players if player != game.winner)
    saved.run(c.Correct(game.id, t.name_of(loser), reason="Misread"))


CHANGES = {
    "a result": record_one,
    "a correction": correct_one,
    "a drop-out": lambda saved: saved.run(c.Withdraw("Ann")),
    "a player's name": lambda saved: saved.run(c.Rename("Ann", "Anna")),
    "the tournament's name": lambda saved: saved.run(c.SetOptions(name="Spring Ring")),
    "words taken back": lambda saved: saved.run(c.Undo()),
    "a damaged picture": lambda _: Path("site/round/1/map-dark.svg").write_bytes(b"<svg"),
    "a damaged page": lambda _: Path("site/round/1/index.html").write_bytes(b"<html"),
    "a missing picture": lambda _: Path("site/example.png").unlink(),
    "a missing page": lambda _: Path("site/round/1/index.html").unlink(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_publishing_again_gives_what_a_fresh_publish_does(saved, change, monkeypatch):
    monkeypatch.setattr(site, "now", lambda: datetime(2040, 1, 1, tzinfo=UTC))
    CHANGES[change](saved)
    assert publish(saved, "site") == publish(saved, "fresh")


def test_a_result_makes_nothing_of_a_closed_round_again(saved, made):
    record_one(saved)
    publish(saved, "site")
    assert "map.png" in made
    assert not made & {*ROUND_1, "example.png"}


def test_nor_does_it_in_a_repository(saved, made, host):
    publisher.set_up(saved.slug, static_site.render_site, host.url, TOKEN)
    record_one(saved)
    made.clear()
    assert publisher.publish(saved.slug, static_site.render_site)
    assert not made & ROUND_1


def test_another_release_makes_everything_again(saved, made, monkeypatch):
    monkeypatch.setattr(reuse, "_PROGRAM", b"another")
    publish(saved, "site")
    assert made >= {*ROUND_1, "example.png", "map.png"}


def test_a_changed_template_makes_it_another_release(tmp_path, monkeypatch):
    monkeypatch.setattr(mg, "__file__", str(tmp_path / "__init__.py"))
    before = reuse._hash_of_the_program()
    (tmp_path / "page.html").write_text("<p>", encoding="ascii")
    assert reuse._hash_of_the_program() != before
