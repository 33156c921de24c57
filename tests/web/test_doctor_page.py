"""Trying the site from the browser."""

from zipfile import ZipFile

from tests.support.console import CONSOLE, said
from tests.support.maps import map_list
from tests.support.play import Table
from tests.support.site import HTML, answer
from tests.support.stored import stored


def test_opening_the_page_asks_the_site_nothing(organiser, site):
    assert "Try it now" in organiser.get("/doctor/").text
    assert not site.requests


def test_a_visitor_cant_make_it_ask_the_site(visitor, site):
    assert visitor().post("/doctor/").status_code == 302
    assert not site.requests


def test_another_organiser_cant_try_it_for_our_tournament(visitor, rival, site):
    stored(Table.seated(4))
    assert visitor(rival).post(f"{CONSOLE}doctor/").status_code == 403


def test_the_sites_words_stay_text(organiser, site):
    site.misbehave(answer("<api><error>&lt;script&gt;</error></api>"))
    reply = organiser.post("/doctor/")
    assert "'<script>'" in said(reply)
    assert "<script>" not in reply.text


def test_the_button_on_today_leads_to_the_verdicts_and_to_a_zip_of_the_replies(page, site):
    stored(Table.seated(4))
    site.misbehave(answer(HTML, 403), None, None, map_list())
    page.goto(CONSOLE)
    page.get_by_role("button", name="Try the site").click()
    page.get_by_text("Something that sync needs doesn't work").wait_for()
    with page.expect_download() as download:
        page.get_by_text("Save the replies").click()
    with ZipFile(download.value.path()) as saved:
        assert saved.read("01-games.xml").decode() == HTML
