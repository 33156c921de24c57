"""Nothing in a paste is hidden, and the site and the organiser judge what isn't certain."""

import pytest
from bs4 import BeautifulSoup

import middleground as mg
from middleground.engine.model.commands import SignUp
from tests.readers.test_signups import FOLDER, expected_of
from tests.readers.test_signups_posts import page
from tests.support.console import do, fields, said
from tests.support.play import Table
from tests.support.stored import stored
from tests.web.test_signups import listings, paste, rows, send


@pytest.fixture
def saved(database, site):
    return stored(Table())


def read(cli, text, *options):
    return cli("signup", "-", "--yes", "--json", *options, stdin=text).json


def test_the_preview_is_the_paste_in_order_with_its_names_marked(organiser, saved):
    lines = ["Players:", "1. Ann (1700)", "2. Bo", "<i>Games will go out on Friday evening.</i>"]
    shown = BeautifulSoup(paste(organiser, "\n".join(lines)).text, "html.parser")
    assert [each.text for each in shown.select(".paste code")] == lines
    assert [each.text for each in shown.select("mark")] == ["Ann", "Bo"]


def test_the_json_has_the_lines_that_were_passed_over(cli, saved):
    assert read(cli, "Players:\n\n1. Ann\n2. [s]Bo[/s]")["passed_over"] == [{"line": 1, "text": "Players:"}]


@pytest.mark.parametrize(("text", "cause"), [(" \n", "empty"), ("Players:\n1.\n2.", "reads as a name")])
def test_a_paste_with_no_name_and_no_doubt_is_refused(cli, saved, text, cause):
    assert cause in cli("signup", "-", "--yes", stdin=text, code=1).err


def test_a_player_picked_out_of_a_line_is_entered_and_remembered(organiser, saved):
    text = "1. Ann\n2. Bo\nAnd of course our old friend Cy is playing."
    do(organiser, "signup", **fields(paste(organiser, text)), **{"line-2": 3, "name-2": "Cy", "as-2": "entered"})
    assert list(listings(saved)) == ["Ann", "Bo", "Cy"]
    assert rows(paste(organiser, text))["Cy"] == "entered"


def test_one_answer_settles_a_pattern_for_good(organiser, saved):
    text = (FOLDER / "player-in-brackets.txt").read_text()
    preview = paste(organiser, text)
    question = BeautifulSoup(preview.text, "html.parser").select_one(".ask input")["name"]
    do(organiser, "signup", **fields(preview), **{question: "2"})
    assert list(listings(saved)) == ["wrenfield", "korvid", "Dun Harrow"]
    assert "<fieldset" not in paste(organiser, text).text


@pytest.mark.parametrize("name", ["player-in-brackets", "game-tags-and-stages", "maps-under-a-plain-list"])
def test_the_accounts_in_a_sample_are_taken_at_once(cli, saved, site, name):
    sample = FOLDER / f"{name}.txt"
    names = [name for name, _ in expected_of(sample)]
    for each in names:
        site.add_player(each, score=1700)
    accounts = read(cli, sample.read_text(), "--check")["blocks"][-1]
    assert accounts["names"] == names
    read(cli, sample.read_text(), "--check", "--block", accounts["number"])
    assert list(listings(saved)) == names


def test_the_site_finds_accounts_in_a_shape_that_gives_no_name(cli, saved, site):
    for name in ("Ann", "Brass Kettle"):
        site.add_player(name)
    found = read(cli, "first through the door came Ann and then after her brass kettle!", "--check")
    assert [doubt["guess"] for doubt in found["doubts"]] == ["Ann", "Brass Kettle"]
    assert (found["players"], len(site.requests)) == ([], 1)


def test_a_word_that_reads_just_like_a_name_is_caught_by_the_site(cli, saved, site):
    site.add_player("Ann")
    assert [each["name"] for each in read(cli, "Ann\nNo-shows", "--check")["players"]] == ["Ann"]


def test_a_new_message_from_someone_entered_is_brought_up_once(organiser, saved):
    first, second = page(("Ann", "in"), ("Bo", "in")), page(("Ann", "Work got busy"))
    send(organiser, paste(organiser, first))
    assert "candidate asked" not in paste(organiser, first).text
    preview = paste(organiser, second)
    assert rows(preview) == {"Ann": None}
    send(organiser, preview, Ann="out")
    assert listings(saved) == {"Ann": "removed", "Bo": "entered"}
    assert "candidate asked" not in paste(organiser, first + second).text


def test_a_yes_pasted_after_the_same_poster_s_no_is_asked_about(organiser, saved):
    send(organiser, paste(organiser, page(("Ann", "Work got busy"))), Ann="out")
    assert rows(paste(organiser, page(("Ann", "in")))) == {"Ann": None}


def test_a_new_note_beside_someone_entered_is_brought_up(cli, saved):
    read(cli, "1. Ann\n2. Bo\n3. Cy")
    assert [doubt["guess"] for doubt in read(cli, "1. Ann\n2. Bo (had to bail)\n3. Cy")["doubts"]] == ["Bo"]


def test_the_first_post_gives_its_list_and_nothing_else(cli, saved):
    assert "first post" in cli("signup", "-", "--yes", stdin=cli("post", "first").out, code=1).err
    read(cli, "zorq\ntolva")
    found = read(cli, cli("post", "first").out)
    assert ([each["name"] for each in found["players"]], found["doubts"]) == (["zorq", "tolva"], [])


def test_a_row_that_the_entry_rule_leaves_out_does_not_say_entered(organiser, saved):
    shown = BeautifulSoup(paste(organiser, "1. Ann (900)").text, "html.parser")
    assert shown.select_one(".paste option[selected]").text == "Left out"


def test_a_player_who_passed_and_has_since_dropped_says_why_they_may_play(cli, saved, site):
    for score in (1700, 1400):
        saved.run(SignUp((mg.Entrant("Ann", score, True, site_id=7),)))
    assert "met the entry rule at sign-up" in cli("players").out


def test_an_error_in_the_rules_form_uses_its_label(organiser, cli, saved):
    read(cli, "Ann\nBo\nCy")
    assert "“Most players or teams” can't be 2" in said(do(organiser, "rules", max_players=2))
