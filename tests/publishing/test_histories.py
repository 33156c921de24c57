"""Published pages are replaced only by a later part of their own record."""

import json
from pathlib import Path

import pytest

from middleground.app.publishing import choices, publisher
from middleground.app.publishing.histories import AnotherHistory
from middleground.app.publishing.notes import setup_of
from middleground.app.publishing.post_links import links
from middleground.app.stored import load
from middleground.app.tournaments.catalogue import delete, import_archive
from middleground.engine.model import commands as c
from middleground.store.export import read_archive
from tests.support.git_host import TOKEN, render
from tests.support.play import Table
from tests.support.stored import Saved, stored

ADDRESS = "https://pages.example.org/"


class Place:
    """A folder on the disk, or one in a repository."""

    def __init__(self, host):
        self.host = host
        self.folder = None if host else "site"
        self.options = () if host else ("--folder", "site")

    def publish(self, saved):
        if self.host:
            publisher.set_up(saved.slug, render, self.host.url, TOKEN, ADDRESS, git_folder="winter-ring")
        else:
            publisher.to_folder(saved.slug, "site", render)

    def record(self):
        return self.host.read("winter-ring/export.json") if self.host else Path("site/export.json").read_bytes()

    def taken_over(self):
        return Saved(import_archive(read_archive(self.record()), "theirs"))


@pytest.fixture(params=["folder", "git"])
def place(request, cli):
    return Place(request.getfixturevalue("host") if request.param == "git" else None)


@pytest.fixture
def theirs(place, saved):
    """A successor who has played on and published, while the first organiser added a note."""
    place.publish(saved)
    successor = place.taken_over()
    successor.run(c.RecordResult("R1-M1", "Ann"))
    place.publish(successor)
    saved.run(c.Note("Back from holiday"))
    return successor


def publish(cli, place, *options, code=0):
    return cli("publish", "-t", "winter-ring", *place.options, *options, code=code)


@pytest.mark.slow
def test_a_copy_that_has_parted_is_told_where_and_the_successor_goes_on(cli, place, saved, theirs):
    before = place.record()
    said = publish(cli, place, code=1).err
    assert place.record() == before
    assert f"part after action {saved.load().position - 1}." in said
    assert "R1-M1: won by Ann" in said
    assert "--import-theirs" in said
    theirs.run(c.Note("Still here"))
    place.publish(theirs)
    assert b"Still here" in place.record()


def test_an_earlier_copy_is_refused(place, saved):
    place.publish(saved)
    earlier = place.taken_over()
    saved.run(c.Note("Later"))
    place.publish(saved)
    with pytest.raises(AnotherHistory, match="later copy"):
        place.publish(earlier)


def test_a_new_tournament_with_a_deleted_ones_name_is_refused(cli, place, saved):
    place.publish(saved)
    delete(saved.slug)
    cli("new", "Winter Ring")
    cli("set", "--no-odds")
    with pytest.raises(AnotherHistory, match="another tournament's"):
        place.publish(saved)


@pytest.mark.slow
def test_theirs_is_imported_beside_ours_and_publishes_in_the_same_place(cli, place, saved, theirs):
    ours = saved.load().log
    imported = Saved(publish(cli, place, "--import-theirs").out.strip())
    assert imported.load().log == theirs.load().log
    assert saved.load().log == ours
    imported.run(c.SetOptions(odds=False))
    imported.run(c.Note("Caught up"))
    cli("publish", "-t", imported.slug, *place.options)
    assert b"Caught up" in place.record()


@pytest.mark.slow
def test_replacing_asks_first_and_keeps_their_record(cli, place, saved, theirs, database):
    before = place.record()
    assert "part after action" in publish(cli, place, "--replace", code=1).out
    assert place.record() == before
    publish(cli, place, "--replace", "--yes")
    assert read_archive(place.record()).log == saved.load().log
    assert [path.read_bytes() for path in Path(database).parent.rglob("*-replaced-*.json")] == [before]


@pytest.mark.slow
def test_only_the_history_that_was_previewed_is_replaced(place, saved, theirs):
    previewed = choices.look(saved.slug, place.folder)
    theirs.run(c.Note("Meanwhile"))
    place.publish(theirs)
    with pytest.raises(AnotherHistory):
        choices.replace_theirs(saved.slug, place.folder, previewed, render)


@pytest.mark.slow
def test_words_taken_back_after_publishing_part_no_copies(place, saved):
    saved.run(c.Note("Zebedee cheats"))
    place.publish(saved)
    saved.run(c.Note(""))
    place.publish(saved)
    assert b"Zebedee" not in place.record()
    saved.run(c.Undo())
    place.publish(saved)
    assert b"Zebedee" in place.record()


def test_a_successor_with_a_public_record_carries_on_from_pages_that_have_the_words(place, saved):
    saved.run(c.Note("Zebedee cheats"))
    place.publish(saved)
    saved.run(c.Undo())
    publisher.to_folder(saved.slug, "elsewhere", render)
    place.publish(Saved(import_archive(read_archive(Path("elsewhere/export.json").read_bytes()), "theirs")))
    assert b"Zebedee" not in place.record()


def test_posts_link_no_other_history_and_then_the_other_folder(cli, saved, host):
    place = Place(host)
    place.publish(stored(Table(name="Other Ring")))
    with pytest.raises(AnotherHistory):
        place.publish(saved)
    assert links(saved.load()).page == ""
    publish(cli, place, "--git-folder", "second")
    assert links(saved.load()).page == f"{ADDRESS}second/"
    assert {"second/index.html", "winter-ring/index.html"} < host.files()


@pytest.mark.parametrize("name", ["../up", ".git", "a/b", "Winter Ring"])
def test_a_folder_in_the_repository_has_a_plain_name(cli, saved, host, name):
    assert "small letters" in cli("publish", "--git", host.path.as_uri(), "--git-folder", name, code=1).err
    assert setup_of(saved.slug).repository == ""


@pytest.mark.parametrize("version", [1, 2])
def test_pages_that_an_earlier_release_published_are_carried_on(cli, version):
    export = Path(__file__).parents[1] / "released" / f"format-{version}.json"
    slug = cli("import", export).out.strip()
    when = "2026-01-01T00:00:00Z"
    manifest = {"tournament": slug, "changed": when, "made": when, "files": ["export.json", "index.html"], "kept": []}
    Path("site").mkdir()
    Path("site/export.json").write_bytes(export.read_bytes())
    Path("site/index.html").write_bytes(b"old")
    Path("site/.middleground.json").write_text(json.dumps(manifest), encoding="ascii")
    Saved(slug).run(c.SetOptions(odds=False))
    Saved(slug).run(c.Introduce("Upgraded"))
    publisher.to_folder(slug, "site", render)
    assert len(read_archive(Path("site/export.json").read_bytes()).log) == load(slug).position


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"{")])
@pytest.mark.slow
def test_pages_whose_record_is_lost_are_replaced_only_on_purpose(cli, saved, spoil):
    place = Place(None)
    place.publish(saved)
    spoil(Path("site/export.json"))
    assert "--import-theirs" not in publish(cli, place, code=1).err
    publish(cli, place, "--replace", "--yes")
    assert read_archive(place.record()).log == saved.load().log
