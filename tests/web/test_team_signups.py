"""Teams, from a paste through the tick list and the terminal."""

import pytest

import middleground as mg
from tests.readers.test_signups_posts import page
from tests.support.console import do, fields, said
from tests.support.play import Table
from tests.support.stored import stored
from tests.web.test_signups import listings, paste, rows, send


@pytest.fixture
def saved(database, site):
    return stored(Table(mg.Rules(team_size=2)))


def edited(client, preview, changes):
    choices = {f"as-{index}": choice or "" for index, choice in enumerate(rows(preview).values())}
    return do(client, "signup", **(fields(preview) | choices | changes))


def test_members_and_names_are_edited_and_remembered(organiser, saved):
    text = "1. Owls: Ann & Boo\n2. Cy & Di\n3. Ed"
    preview = paste(organiser, text)
    assert "Type 2 members for line 3" in said(edited(organiser, preview, {"as-2": "entered"}))
    edited(organiser, preview, {"name-0-1": "Bo", "team-1": "Foxes", "name-2-1": "Flo", "as-2": "reserve"})
    expected = {"Owls": "entered", "Foxes": "entered", "Ed & Flo": "waiting"}
    again = paste(organiser, text)
    assert (listings(saved), "candidate asked" in again.text) == (expected, False)
    edited(organiser, again, {"name-0": "Anne", "team-0": "Night Owls"})
    t = saved.load().t
    assert (len(t.players), t.accounts([t.player("Night Owls").id])) == (3, ["Anne", "Bo"])


def test_a_new_partner_is_asked_about_and_takes_the_old_team_s_place(organiser, saved):
    send(organiser, paste(organiser, "1. Owls: Ann & Bo\n2. Cy & Di"))
    preview = paste(organiser, "1. Owls: Ann & Ed\n2. Di & Cy")
    assert rows(preview) == {"Ann": None, "Di": "entered"}
    send(organiser, preview, Ann="entered")
    t = saved.load().t
    assert [t.accounts([each.id]) for each in t.listed_as("entered")] == [["Cy", "Di"], ["Ann", "Ed"]]


def test_the_site_and_the_entry_rule_judge_each_member(cli, saved, site):
    for name, score in {"Ann": 1700, "Bo": 1800, "Cy": 1700, "Di": 900, "Ed": 1700, "Flo": 1700, "Gus": 1700}.items():
        site.add_player(name, score=score)
    text = "1. ann & bo\n2. Foxes: Cy & Di\n3. Ed & Qwx7\n4. Flo & Gus (maybe)"
    read = cli("signup", "-", "--check", "--yes", "--json", stdin=text).json
    assert [each["members"] for each in read["players"]] == [["Ann", "Bo"], ["Cy", "Di"]]
    assert [each["guess"] for each in read["doubts"]] == ["Ed & Qwx7", "Flo & Gus"]
    assert read["doubts"][0]["reason"] == "The site knows no player called Qwx7."
    assert listings(saved) == {"Ann & Bo": "entered", "Foxes": "left_out"}


def test_a_team_made_a_reserve_stays_one(cli, saved):
    cli("signup", "-", "--yes", stdin="Owls: Ann & Bo\nFoxes: Cy & Di")
    cli("reserve", "Bo")
    cli("signup", "-", "--yes", stdin="Owls: Bo & Ann\nFoxes: Cy & Di")
    assert listings(saved) == {"Owls": "waiting", "Foxes": "entered"}


@pytest.mark.parametrize("message", ["Bo is busy, so I have asked around", "in with Cy"])
def test_a_member_s_later_message_is_brought_up_when_its_page_is_pasted_alone(organiser, saved, message):
    send(organiser, paste(organiser, page(("Ann", "in with Bo"))))
    assert rows(paste(organiser, page(("Ann", message)))) == {"Ann": None}


def test_teams_are_counted_as_teams(organiser, saved):
    assert "2 teams entered" in send(organiser, paste(organiser, "Ann & Bo\nCy & Di")).text
