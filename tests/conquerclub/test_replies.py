import html
import quopri
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from middleground.conquerclub.api.errors import FaultyXml, Interrupted, NoSuchPlayer, SiteError
from middleground.conquerclub.api.markup import MAX_REPLY
from middleground.conquerclub.api.records import Page, Seat, SitePlayer
from middleground.conquerclub.api.replies import read_page, read_players
from middleground.engine.text import clean_name
from tests.support.play import seeded
from tests.support.site import HELP, HTML, MAINTENANCE, Site

TEXT = (Path(__file__).parent / "replies" / "gamelist.xml").read_text(encoding="utf-8")
BODY = TEXT.partition("\n")[2]
PAGE = read_page(TEXT.encode())
NOTICE = "This XML file does not appear to have any style information associated with it.\n"


def first_game(old, new):
    return read_page(TEXT.replace(old, new).encode()).games[0]


def test_a_list_gives_numbers_maps_settings_and_seats():
    finished, running, waiting = PAGE.games
    assert (finished.number, finished.winners, finished.map) == (14412345, ["Brass Kettle"], "Luxembourg")
    assert (finished.settings["spoils"], finished.settings["turn_hours"]) == ("none", "24 hours")
    assert (running.map, running.random_map, running.settings) == ("Salt & Pepper", True, {"fog": "no"})
    assert (waiting.map, waiting.random_map) == (None, True)
    assert waiting.seats == (Seat("Zoë", "reserved"), Seat("", "open"))


@pytest.mark.parametrize(("old", "new"), [(">F<", ">A<"), ('"Won"', '"Lost"')])
def test_only_a_finished_game_has_winners(old, new):
    assert first_game(old, new).winners == []


SAVED = {
    "with a byte order mark": TEXT.encode("utf-8-sig"),
    "as UTF-16": TEXT.replace("UTF-8", "UTF-16").encode("utf-16"),
    "as Latin-1, and declared so": TEXT.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    "with a decomposed accent": TEXT.replace("ë", "e\u0308").encode(),
    "with CDATA": TEXT.replace("Salt &amp; Pepper", "<![CDATA[Salt & Pepper]]>").encode(),
    "with Windows line ends after a blank line": ("\n" + TEXT).replace("\n", "\r\n").encode(),
    "indented": TEXT.replace(">", ">\n   ").encode(),
    "copied from the window": (NOTICE + BODY).encode(),
    "copied with the folding marks": BODY.replace("<game>", "- <game>").replace("<api>", "-<api>").encode(),
    "as a whole page": f'<html><body><div id="source">{BODY}</div><div>{html.escape(BODY)}</div></html>'.encode(),
    "after a server's warning": ("<br /><b>Notice</b>: Undefined index<br />\n" + TEXT).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_reply_reads_the_same_however_it_was_saved(how):
    assert read_page(SAVED[how]) == PAGE


MISSAVED = {
    "as Windows-1252, declared UTF-8": (TEXT.encode("cp1252"), "XML doesn't allow"),
    "as UTF-16, declared UTF-8": (TEXT.encode("utf-16"), "encoding"),
    "in an unknown encoding": (TEXT.replace("UTF-8", "runes").encode(), "encoding"),
    "with HTML's names for letters": (TEXT.replace("ë", "&euml;").encode(), "only web pages know"),
    "with a bare ampersand": (TEXT.replace("&amp;", "&").encode(), "XML doesn't allow"),
    "with two pages in one file": ((TEXT * 2).encode(), "more after its end"),
    "from the source view": (f"<html><body><pre>{html.escape(TEXT)}</pre></body></html>".encode(), "web page"),
    "as a single-file page": (b"MIME-Version: 1.0\n\n" + quopri.encodestring(TEXT.encode()), "damaged"),
}


@pytest.mark.parametrize(("data", "cause"), MISSAVED.values(), ids=MISSAVED)
def test_a_reply_that_is_not_proper_xml_is_refused_with_the_cause(data, cause):
    with pytest.raises(SiteError, match=cause):
        read_page(data)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", ""])
@pytest.mark.parametrize("name", ["Ann<3", "a<b", "<Ann>", "A & B", "<br>", "<!--x"])
@pytest.mark.parametrize("faulty", [1, 2, 3])
def test_faulty_xml_is_refused_with_its_game_and_its_text(faulty, name, line_end):
    site = Site()
    numbers = {at: site.create(["Zoë" * 20, "HERE" if at == faulty else "Bo"]) for at in (1, 2, 3)}
    reply = site.saved().decode().replace("HERE", name).replace("\n", line_end)
    with pytest.raises(FaultyXml) as refusal:
        read_page(reply.encode())
    assert f"game {numbers[faulty]}," in refusal.value.message
    assert name in refusal.value.message


def test_a_fault_between_games_is_blamed_on_none():
    with pytest.raises(FaultyXml, match="damaged near"):
        read_page(TEXT.replace("</game>", "</game> & ", 1).encode())


def test_an_empty_list_is_no_error():
    assert read_page(b'<api><page>1 of 0</page><games total="0"/></api>') == Page(1, 1, 0, ())


FAULTY = {
    "maintenance": [MAINTENANCE, f"<api>{MAINTENANCE}</api>", f"<html><p>{MAINTENANCE}</p></html>"],
    "help document": [HELP, "<api/>", "<api><games>Lists games</games></api>"],
    "web page": [HTML],
    "empty": ["", " \n"],
    "not the site's XML": ['{"games": []}', "<rss></rss>"],
    "an error: 'Bad filter'": ["<api><error>Bad filter</error></api>"],
    "describes players": ["<api><player><userid>1</userid></player></api>"],
    "entities": ['<?xml version="1.0"?><!DOCTYPE api [<!ENTITY a "aaaa">]><api><games total="0">&a;</games></api>'],
    "damaged": [TEXT.replace("</game>", "", 1), "<api><!DOCTYPE a></api>"],
    "no proper number": [TEXT.replace("14412345", number) for number in ("", "0", "-1", "9" * 13, "١٢")],
    "a state that we don't know": [TEXT.replace(">F<", ">Z<")],
    "more than 100 seats": [TEXT.replace("<players>", "<players>" + "<player/>" * 100)],
    "too large": ["<api>" + " " * MAX_REPLY + "</api>", *(f"<api>{each * 300_000}</api>" for each in ("<a>", "&"))],
}


@pytest.mark.parametrize("cause", FAULTY)
def test_a_reply_that_is_no_list_is_an_error_that_says_so(cause):
    for reply in FAULTY[cause]:
        with pytest.raises(SiteError, match=cause):
            read_page(reply.encode())


def test_a_reply_cut_at_any_point_is_never_taken_for_a_list():
    data = TEXT.rstrip().encode()
    for length in range(1, len(data)):
        with pytest.raises(Interrupted, match="cut short"):
            read_page(data[:length])


def test_a_label_may_speak_of_maintenance():
    assert first_game("R1-B1", "closed for maintenance").number == 14412345


def test_text_from_the_site_is_made_fit_to_store_and_show():
    assert first_game("Brass Kettle", "Brass\x7f&#x9b;2J&#x202e; Kettle").winners[0].isprintable()
    assert len(first_game("Luxembourg", "x" * 5000).map) == 100


def test_players_are_read_with_what_is_stated():
    reply = (
        "<api><player><userid>7</userid><username>Ann</username><membership>F</membership><score>1712</score></player>"
        "<player><userid>8</userid><username>Bo</username></player><player><userid/><username/></player></api>"
    )
    assert read_players(reply.encode()) == [SitePlayer(7, "Ann", 1712, False), SitePlayer(8, "Bo")]


def test_no_players_is_told_from_the_help_document():
    assert read_players(b"<api>\n</api>") == []
    with pytest.raises(NoSuchPlayer):
        read_players(b"<api><error>Player not found</error></api>")
    with pytest.raises(SiteError, match="help document"):
        read_players(HELP.encode())


@seeded(300)
@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.binary(max_size=8) | st.text(max_size=8).map(str.encode))
def test_a_damaged_reply_is_refused_or_gives_names_that_can_be_stored(at, lost, noise):
    data = TEXT.encode()
    try:
        page = read_page(data[:at] + noise + data[at + lost :])
    except SiteError:
        return
    assert all(clean_name(name) == name for game in page.games for name in game.names)
