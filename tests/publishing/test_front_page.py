"""The root of a branch that we made lists its tournaments."""

import pytest
from bs4 import BeautifulSoup

from middleground.app.publishing import publisher
from middleground.engine.model import commands as c
from tests.support.git_host import TOKEN, render
from tests.support.play import Table
from tests.support.stored import stored


def publish(saved, host):
    publisher.set_up(saved.slug, render, host.url, TOKEN)


def another(name):
    return stored(Table(name=name), slug="other")


def listed(host):
    return [(link.text, link["href"]) for link in BeautifulSoup(host.read("index.html"), "html.parser").select("a")]


def test_each_tournament_is_listed_by_its_name_as_text(saved, host):
    publish(saved, host)
    publish(another("Été <b>&"), host)
    assert listed(host) == [("Été <b>&", "other/"), ("Winter Ring", "winter-ring/")]


def test_the_list_goes_on_after_the_host_adds_a_file(saved, host):
    publish(saved, host)
    host.push({"CNAME": "ring.example.org"})
    publish(another("Autumn"), host)
    assert len(listed(host)) == 2


def test_a_branch_from_an_earlier_release_gets_the_list_though_nothing_else_changed(saved, host, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("middleground.app.publishing.git.front_page", lambda *_: None)
        publish(saved, host)
    publisher.publish(saved.slug, render)
    assert listed(host) == [("Winter Ring", "winter-ring/")]


def test_a_list_that_somebody_edited_is_left_alone(saved, host):
    publish(saved, host)
    edited = host.read("index.html").decode().replace("<h1>Tournaments", "<h1>Our club")
    host.push({"index.html": edited})
    publish(another("Autumn"), host)
    assert host.read("index.html").decode() == edited


@pytest.mark.parametrize("theirs", [{"README.md": "mine"}, {".nojekyll": "", "blog/index.html": "mine"}])
def test_somebody_elses_branch_gets_no_list(saved, host, theirs):
    host.push(theirs)
    publish(saved, host)
    saved.run(c.Rename("Ann", "Anneliese"))
    publisher.publish(saved.slug, render)
    assert "index.html" not in host.files()
