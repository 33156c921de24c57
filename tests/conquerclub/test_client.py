import gzip

import pytest

from middleground.conquerclub.api.client import MAX_PAGES, Client
from middleground.conquerclub.api.errors import SiteError
from middleground.conquerclub.api.markup import MAX_REPLY
from middleground.conquerclub.api.replies import read_page
from tests.support.guard import NOWHERE
from tests.support.site import HTML, MAINTENANCE, answer


def client(**options):
    return Client(**{"wait_for_turn": lambda: None, "sleep": lambda _: None, **options})


def test_every_page_is_read_in_its_turn_with_progress_and_kept(site):
    site.page_size = 2
    numbers = [site.create(["Ann", "Bo"]) for _ in range(5)]
    turns, said, kept = [], [], []
    games = client(
        wait_for_turn=lambda: turns.append(len(site.requests)),
        progress=said.append,
        keep=lambda reply: kept.append(reply.body),
    ).tournament_games("Winter Ring")
    assert sorted(game.number for game in games) == numbers
    assert turns == [0, 1, 2]
    assert said[-1].endswith("page 3 of 3")
    assert [body.partition(b"\n")[2] for body in kept] == [site.saved(page) for page in (1, 2, 3)]


def test_long_lists_go_in_batches_that_fit_the_request_line(site):
    names = [f"{'Ж' * 30} {number}" for number in range(120)] + [f"p{number}" for number in range(300)]
    for name in names:
        site.add_player(name)
    assert {player.name for player in client().players([*names, "Nobody"])} == set(names)
    assert 3 < len(site.requests) < 8
    assert max(len(line) for _, _, line in site.requests) < 8000


def test_games_asked_for_by_number_leave_out_those_that_dont_exist(site):
    number = site.create(["Ann", "Bo"], tournament="")
    assert [game.number for game in client().numbered_games([number, 5])] == [number]
    assert client().numbered_games([]) == client().players() == []
    assert len(site.requests) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_accents_are_found_whichever_encoding_the_site_speaks(site, encoding):
    site.encoding, site.tournament = encoding, "Café & Crème #1"
    site.create(["Zoë", "Bo"])
    assert client().tournament_games(site.tournament)[0].names == ["Zoë", "Bo"]
    assert {player.name for player in client().players(["Zoë", "bo"])} == {"Zoë", "Bo"}


@pytest.mark.parametrize(
    ("name", "encoding", "header"),
    [
        ("Jürgen", "latin-1", "text/xml; charset=ISO-8859-1"),
        ("Иван", "cp1251", "text/xml; charset=windows-1251"),
        ("Jürgen", "utf-8", "text/xml; charset=ISO-8859-1"),
        ("Jürgen", "latin-1", "text/xml"),
    ],
)
@pytest.mark.parametrize("declaration", ["", '<?xml version="1.0"?>'])
def test_a_reply_that_declares_no_encoding_is_read_by_its_header(site, name, encoding, header, declaration):
    site.create([name, "Bo"])
    site.misbehave(answer((declaration + site.saved().decode()).encode(encoding), Content_Type=header))
    assert client().tournament_games("Winter Ring")[0].names == [name, "Bo"]


def test_a_latin_1_reply_still_reads_once_saving_has_parted_it_from_its_header(site):
    site.create(["Jürgen", "Bo"])
    assert read_page(site.saved().decode().encode("latin-1")).games[0].names == ["Jürgen", "Bo"]


@pytest.mark.parametrize("way", [answer("", 403), answer(HTML, 403), answer(HTML, 503), answer(HTML, 429), "html"])
def test_being_turned_away_gives_the_address_to_open_and_the_command_to_run(site, way):
    site.misbehave(way, way, way)
    with pytest.raises(SiteError, match=rf"Open {site.url}\S*to=Winter%20Ring\S* in your browser.*sync --file"):
        client().tournament_games("Winter Ring")


def test_being_turned_away_from_players_says_how_to_go_on(site):
    site.misbehave(answer("", 403))
    with pytest.raises(SiteError, match="enter their scores yourself"):
        client().players(["Ann"])


def test_one_unknown_name_doesnt_hide_the_others(site):
    site.add_player("Ann")
    unknown = answer("<api><error>No such user</error></api>")
    site.misbehave(unknown, None, unknown)
    assert [player.name for player in client().players(["Ann", "Nobody"])] == ["Ann"]


@pytest.mark.parametrize("way", ["fault", "cut", "broken", "hang up", answer("", 429)])
def test_a_passing_failure_is_tried_again_after_longer_pauses(site, way):
    site.create(["Ann", "Bo"])
    site.misbehave(way, way, "gzip")
    pauses, turns = [], []
    assert len(client(sleep=pauses.append, wait_for_turn=lambda: turns.append(1)).tournament_games("Winter Ring")) == 1
    assert (pauses, len(turns)) == ([1, 3], 3)


def test_a_bare_bracket_in_a_name_is_not_tried_again_and_the_advice_works(site):
    number = site.create(["Ann<3", "Bo"])
    site.create(["Cy", "Di"])
    faulty = site.saved().replace(b"&lt;", b"<")
    site.misbehave(answer(faulty))
    with pytest.raises(SiteError, match=f"game {number}.*Ann<3.*{site.url}.*&lt;.*by hand"):
        client().tournament_games("Winter Ring")
    assert len(site.requests) == 1
    assert read_page(faulty.replace(b"Ann<3", b"Ann&lt;3")).games[1].names == ["Ann<3", "Bo"]


def test_the_site_may_ask_for_a_longer_pause_but_not_an_endless_one(site):
    site.misbehave(answer("", 429, Retry_After=7), answer("", 429, Retry_After=3600))
    pauses = []
    with pytest.raises(SiteError, match="too many requests"):
        client(sleep=pauses.append).tournament_games("Winter Ring")
    assert pauses == [7]


@pytest.mark.parametrize(
    ("way", "cause", "tries"),
    [
        ("maintenance", "closed for maintenance", 1),
        (answer(MAINTENANCE, 503), "closed for maintenance", 1),
        ("help", "help document", 1),
        ("html", "web page", 1),
        ("cut", "cut short", 3),
        ("broken", "cut short", 3),
        ("fault", "HTTP 500", 3),
        (answer("", 403), "HTTP 403", 1),
        (answer("", 302, Location="/login"), "on to '/login'", 1),
        ("flood", "too large", 1),
        (answer(gzip.compress(gzip.compress(b"<api/>")), Content_Encoding="gzip, gzip"), "more than once", 1),
        (answer(gzip.compress(b" " * 4 * MAX_REPLY), Content_Encoding="gzip"), "too large", 1),
        (answer(gzip.compress(b"<api></api>")[:-14], Content_Encoding="gzip"), "cut short", 3),
        (answer("plain", Content_Encoding="gzip"), "damaged", 3),
        (answer('<api><page>1 of 1</page><games total="4"/></api>'), "0 of 4 games", 1),
    ],
)
def test_a_lasting_failure_is_an_error_that_says_what_it_was(site, way, cause, tries):
    site.misbehave(way, way, way)
    with pytest.raises(SiteError, match=cause):
        client().tournament_games("Winter Ring")
    assert len(site.requests) == tries


@pytest.mark.parametrize("way", ["silence", "drip", "drip headers"])
def test_a_reply_that_never_ends_times_out(site, way):
    site.misbehave(way)
    with pytest.raises(SiteError, match="timed out"):
        client(seconds=0.3, pauses=()).tournament_games("Winter Ring")


def test_an_ignored_filter_is_noticed_on_the_first_page(site):
    site.ignores_filters, site.page_size = True, 2
    for _ in range(6):
        site.create(["Ann", "Bo"], tournament="")
    for ask in (lambda: client().tournament_games("Winter Ring"), lambda: client().numbered_games([7])):
        with pytest.raises(SiteError, match="ignored the request's filter"):
            ask()
    assert len(site.requests) == 2


def test_a_list_of_too_many_pages_is_refused_at_once(site):
    site.page_size = 1
    for _ in range(MAX_PAGES + 1):
        site.create(["Ann", "Bo"])
    with pytest.raises(SiteError, match="51 pages"):
        client().tournament_games("Winter Ring")
    assert len(site.requests) == 1


def test_a_site_that_sends_the_first_page_again_is_not_believed(site):
    site.page_size = 1
    site.create(["Ann", "Bo"])
    site.create(["Ann", "Bo"])
    site.misbehave(None, answer(site.saved(1)))
    with pytest.raises(SiteError, match="sent page 1"):
        client().tournament_games("Winter Ring")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (NOWHERE, "can't be reached: it refused the connection"),
        ("api.php", "whole web address"),
        ("http://127.0.0.1:port/", "can't be used"),
    ],
)
def test_a_wrong_address_is_explained(url, cause):
    with pytest.raises(SiteError, match=cause):
        client(url=url).tournament_games("Winter Ring")
