"""Messages that open filled in, and what the site asks of a tournament."""

import html
import re
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
import time_machine

import middleground as mg
from middleground.app.tournaments.practice import new_practice
from middleground.present.forum.messages import Message, privileges_message
from middleground.present.rules import conditions
from tests.support.console import CONSOLE, said
from tests.support.play import BEGAN, Table
from tests.support.stored import stored


@time_machine.travel(BEGAN + timedelta(hours=2))
def test_a_message_opens_on_the_site_filled_in_with_its_deadline_as_a_date(organiser, site):
    stored(Table.at(2, {"A&b=c #1": 3, "Bo": 3, "Cy": 3}, ["A&b=c #1"]))
    link = urlsplit(
        html.unescape(re.search(r'href="([^"]*ucp[^"]*username_list[^"]*)"', organiser.get(CONSOLE).text)[1])
    )
    query = {key: value for key, (value,) in parse_qs(link.query).items()}
    assert (link.hostname, link.path, query["username_list"]) == ("127.0.0.1", "/forum/ucp.php", "A&b=c #1")
    assert "Wed 7 Jan 2026, 13:00 UTC" in query["message"]  # 48 hours after the take-over


def test_a_text_too_long_for_an_address_is_left_to_be_pasted():
    address = Message(["Ann"], "s" * 100, "é" * 3000).address
    query = parse_qs(urlsplit(address).query)
    assert ("message" in query, len(query["subject"][0]), query["username_list"]) == (False, 60, ["Ann"])


@pytest.mark.parametrize(
    ("rules", "players", "about"),
    [
        ({}, 16, None),
        ({"min_score": 2000, "join_hours": 24}, None, None),
        ({}, 15, "16 players"),
        ({"max_players": 12}, None, "16 players"),
        ({"join_hours": 23}, 16, "24 hours"),
        ({"min_score": 2001}, 16, "2000"),
        ({"middle": mg.GameSettings(round_limit=100)}, 16, None),
        ({"middle": mg.GameSettings(round_limit=25)}, 16, "round limit of 25"),
    ],
)
def test_what_the_site_would_not_accept_is_warned_of(rules, players, about):
    assert [about in each for each in conditions.warnings(mg.Rules(**rules), players)] == ([True] if about else [])


def test_a_new_organiser_is_told_how_to_ask_and_a_small_field_is_still_seated(organiser, cli):
    saved = stored(Table().do(mg.sign_up, [mg.Entrant(name) for name in ("Ann", "Bo")]))
    assert all(part in said(organiser.get(CONSOLE)) for part in ("Tournament Directors", "May I have the privileges"))
    assert "2 players" in cli("privileges").out
    assert ("at least 16 players" in cli("start", "--yes").out, saved.load().t.phase) == (True, "ready")


def test_the_message_to_a_director_opens_with_its_text_though_it_has_no_recipient():
    query = parse_qs(urlsplit(privileges_message(Table().t).address).query)
    assert query["add_to"] == ["1"]
    assert "May I have the privileges" in query["message"][0]


def test_a_practice_asks_for_no_privileges(database, cli):
    new_practice(4, "organiser")
    assert "May I have" not in cli("privileges", code=1).out
