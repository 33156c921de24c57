"""The addresses that posts give."""

from django.test import Client

from middleground.app.publishing.notes import SETUP, STATUS, Setup, Status
from middleground.app.publishing.post_links import Links, links
from middleground.app.thread.posts import compose
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored

HOST = "https://ring.example.org"
UPLOADED = "https://images.example.org/ring.png"


def test_an_uploaded_picture_is_used_only_while_the_ring_is_as_it_shows(database):
    saved = stored(Table.seated(4).open())
    saved.run(c.SetOptions(picture=UPLOADED))
    saved.run(c.Link("R1-B1-1", 1441))  # not in the picture
    assert UPLOADED in compose(saved.load(), "first")[0]
    saved.run(c.RecordResult("R1-B1-1", "Ann"))
    saved.run(c.SetOptions(odds=False))
    assert links(saved.load()) == Links()
    saved.run(c.SetOptions(picture=UPLOADED))
    assert links(saved.load()).picture == UPLOADED


def test_a_hosted_picture_stays_that_of_its_moment(database, monkeypatch):
    monkeypatch.setenv("MIDDLEGROUND_URL", HOST)
    saved, client = stored(Table.seated(3).open()), Client(headers={"host": "127.0.0.1"})
    then, ring = links(saved.load()), client.get("/t/winter-ring/map.png").content
    saved.run(c.RecordResult("R1-M1", "Ann"))
    assert then.page == f"{HOST}/t/winter-ring/"
    assert client.get(then.picture.removeprefix(HOST)).content == ring
    assert client.get(links(saved.load()).picture.removeprefix(HOST)).content != ring
    assert client.get("/t/winter-ring/pictures/2-20200101000000.png").status_code == 404
    monkeypatch.setenv("MIDDLEGROUND_URL", "http://192.168.1.5")
    assert links(saved.load()) == Links()


def test_the_published_page_comes_first_and_no_picture_is_promised_while_publishing_fails(database):
    saved = stored(Table.seated(3))
    SETUP.put(saved.slug, Setup("https://git.example.org/ring.git", "https://pages.example.org/"))
    page = "https://pages.example.org/winter-ring/"
    assert links(saved.load()) == Links(page, f"{page}pictures/3-20260105140000.png")
    STATUS.put(saved.slug, Status(failure="The token was refused."))
    assert links(saved.load()) == Links(page, "")
