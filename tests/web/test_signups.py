"""From a paste to entered players, through the tick list and the terminal."""

from io import BytesIO

import pytest
from bs4 import BeautifulSoup

import middleground as mg
from middleground.engine.audit import audit
from tests.support.console import CONSOLE, do, fields, said
from tests.support.play import Table
from tests.support.stored import stored


@pytest.fixture
def saved(database, site):
    return stored(Table())


def rows(preview):
    """{name: the choice that comes filled in}, in order."""
    return {name: choice for _, name, choice in numbered_rows(preview)}


def numbered_rows(preview):
    page = BeautifulSoup(preview.text, "html.parser")
    for tick in page.select(".paste .candidate"):
        selected = tick.select_one("option[selected]")
        yield tick["data-row"], tick.select_one("[name^=name]")["value"], selected and selected["value"]


def send(client, preview, **changes):
    """`changes` are {name: choice} or {name: (new name, choice)}."""
    form = fields(preview)
    for index, name, choice in numbered_rows(preview):
        answer = changes.get(name, choice)
        form[f"name-{index}"], form[f"as-{index}"] = answer if isinstance(answer, tuple) else (name, answer or "")
    return do(client, "signup", **form)


def paste(client, text, **form):
    return do(client, "signup", text=text, **{"unchecked": True, **form})


def listings(saved):
    stored = saved.load()
    assert audit(stored.log) is None
    return {player.name: player.listing for player in stored.t.players.values()}


@pytest.mark.slow
def test_every_row_can_be_changed_and_the_answers_are_remembered(organiser, saved):
    text = "1. Ann 1700\n2. Boo 1800\n3. Cy 1900\n4. Di 2000\n"
    preview = paste(organiser, text)
    assert (set(rows(preview).values()), saved.load().position) == ({"entered"}, 1)
    assert "Type the name for line 2" in said(send(organiser, preview, Boo=(" ", "entered")))
    send(organiser, preview, Boo=("Bo", "entered"), Cy="reserve", Di="out")
    assert (listings(saved), saved.load().t.player("Bo").score) == (
        {"Ann": "entered", "Bo": "entered", "Cy": "waiting"},
        1800,
    )
    again = paste(organiser, f"Players:\n{text}5. Ed 1700")
    assert rows(again) == {"Ann": "entered", "Bo": "entered", "Cy": "reserve", "Di": "out", "Ed": "entered"}
    send(organiser, again)
    assert listings(saved) == {"Ann": "entered", "Bo": "entered", "Cy": "waiting", "Ed": "entered"}


def test_answers_apply_to_those_already_entered_and_are_not_asked_for_again(organiser, saved):
    send(organiser, paste(organiser, "1. Ann\n2. Bo\n3. Cy\n4. Di\n5. Ed"))
    text = "1. Ann\n2. [s]Bo[/s]\n3. Cy (withdrew)\n4. Ed\n\nReserves:\n1. Di"
    preview = paste(organiser, text)
    assert [name for name, choice in rows(preview).items() if not choice] == ["Bo", "Cy", "Di"]
    send(organiser, preview, Bo="out", Cy="entered", Di="reserve")
    assert list(listings(saved).values()) == ["entered", "removed", "entered", "waiting", "entered"]
    again = paste(organiser, text)
    assert ("candidate asked" in again.text, rows(again)["Cy"]) == (False, "entered")
    send(organiser, again, Bo="entered")
    assert listings(saved)["Bo"] == "entered"


def test_the_site_judges_the_names_in_one_request_and_an_unknown_one_stays_marked(organiser, saved, site):
    for name in ("Ann", "Brass Kettle", "we are in it"):
        site.add_player(name, score=1750)
    preview = do(organiser, "signup", text="1. ann\n2. brass kettle\n3. Foggy\n4. Qwx7\n5. we are in it")
    assert list(rows(preview).values()) == ["entered", "entered", None, None, "entered"]
    assert len(site.requests) == 1
    assert (
        "not known to the site"
        in send(organiser, preview, Foggy="out", Qwx7="entered").text.partition('class="lines"')[2]
    )
    assert (saved.load().t.player("Ann").score, list(listings(saved))) == (
        1750,
        ["Ann", "Brass Kettle", "Qwx7", "we are in it"],
    )
    assert "knows no player called Qwx7" in do(organiser, "start").text


def test_with_the_site_down_the_list_is_still_read(organiser, saved, monkeypatch):
    monkeypatch.setenv("MIDDLEGROUND_SITE_URL", "http://127.0.0.1:1/api.php")
    preview = do(organiser, "signup", text="Ann\nBo")
    assert ("not checked on the site" in preview.text, rows(preview)) == (True, {"Ann": "entered", "Bo": "entered"})


def test_a_table_with_unknown_headings_asks_above_a_sample_and_keeps_both_the_file_and_the_text(organiser, saved):
    table = BytesIO(b"Wer,Punkte,Land\nAnn,1700,Peru\nBo,1800,Chad\n")
    asked = paste(organiser, "1. Cy\n2. Di", file=table)
    assert (asked.status_code, "Peru</td>" in asked.text) == (422, True)
    preview = paste(organiser, "1. Cy\n2. Di", held=fields(asked)["held"], **{"column-name": 1, "column-score": 2})
    assert (list(rows(preview)), "ignored: Land" in preview.text) == (["Cy", "Di", "Ann", "Bo"], True)


def test_of_two_lists_the_organiser_picks_one(organiser, cli, saved):
    text = "1. Ann\n2. Bo\n3. Cy\n\nSome words about what comes next, at length.\n\n1. Di\n2. Ed\n3. Flo\n"
    assert len(BeautifulSoup(paste(organiser, text).text, "html.parser").select("fieldset.ask")) == 2
    assert ("--block 2" in cli("signup", "-", "--yes", stdin=text).out, listings(saved)) == (True, {})
    cli("signup", "-", "--yes", "--block", 1, stdin=text)
    assert list(listings(saved)) == ["Ann", "Bo", "Cy"]


def test_the_terminal_checks_asks_for_columns_and_says_how_to_settle_what_is_left(cli, saved, site):
    site.add_player("Ann", score=1750)
    table = "Wer,Punkte\nann,1700\nBo,1800\n"
    assert "--column" in cli("signup", "-", "--yes", stdin=table, code=1).err
    options = ("signup", "-", "--column", "name=Wer", "--column", "score=2", "--check", "--yes")
    assert "middleground add Bo --score 1800" in cli(*options, stdin=table).out
    assert [each["names"] for each in cli(*options, "--json", stdin=table).json["doubts"]] == [["Bo"]]
    assert "middleground remove Ann" in cli("signup", "-", "--yes", stdin="1. [s]Ann[/s]\n2. Cy\n3. Di").out
    cli("reserve", "Cy")
    assert listings(saved) == {"Ann": "entered", "Cy": "waiting", "Di": "entered"}


def test_seating_names_those_who_fail_with_remove_and_waive_at_hand(organiser, database):
    table = Table().do(mg.sign_up, [mg.Entrant(name, 1700, True) for name in ("Ann", "Bo", "Cy")])
    stored(table)
    do(organiser, "edit", player="Bo", new_name="Bo", score=1210)
    page = organiser.get(f"{CONSOLE}do/start/").text
    assert all(part in page for part in ("below 1600", "do/remove/", "do/waive/?player=Bo"))


def test_editing_the_name_of_someone_entered_renames_them_and_the_old_name_is_not_looked_up(organiser, saved, site):
    text = "1. Ann\n2. Boo\n3. Cy"
    send(organiser, paste(organiser, text))
    send(organiser, paste(organiser, text), Boo=("Bo", "entered"))
    for name, score in (("Bo", 2000), ("Boo", 900)):
        site.add_player(name, score=score)
    send(organiser, do(organiser, "signup", text=text))
    assert (listings(saved), saved.load().t.player("Bo").score) == (dict.fromkeys(("Ann", "Bo", "Cy"), "entered"), 2000)


@pytest.mark.slow
def test_an_answer_is_not_used_where_things_have_moved_on(organiser, saved, site, cli):
    send(organiser, paste(organiser, "1. Ann\n2. Max\n3. Cy"), Max=("Maximus", "entered"))
    cli("undo", "--yes")
    assert list(rows(paste(organiser, "1. Max\n2. Maximus\n3. Cy"))) == ["Max", "Maximus", "Cy"]

    site.add_player("Ann")
    send(organiser, do(organiser, "signup", text="1. Ann\n2. Di"))
    site.add_player("Di")
    assert rows(do(organiser, "signup", text="1. Ann\n2. Di"))["Di"] == "entered"

    struck = "1. [s]Ann[/s]\n2. Di\n3. Ed"
    send(organiser, paste(organiser, struck), Ann="out")
    cli("add", "Ann")
    assert rows(paste(organiser, struck))["Ann"] is None


def test_someone_made_a_reserve_stays_one_when_the_same_list_is_pasted(cli, saved):
    cli("signup", "-", "--yes", stdin="Ann\nBo\nCy")
    cli("reserve", "bo")
    cli("signup", "-", "--yes", stdin="Ann\nBo\nCy")
    assert listings(saved)["Bo"] == "waiting"


def test_a_tick_list_that_is_reloaded_asks_about_someone_entered_meanwhile(organiser, saved, cli):
    address = paste(organiser, "1. Ann\n2. [s]Bo[/s]\n3. Cy").redirect_chain[-1][0]
    cli("add", "Bo")
    assert rows(organiser.get(address))["Bo"] is None


def test_a_name_that_is_put_right_but_left_unticked_is_not_dropped_in_silence(organiser, saved, site):
    site.add_player("Ann")
    reply = send(organiser, do(organiser, "signup", text="1. Ann\n2. [s]Junipr[/s]"), Junipr=("Juniper", "out"))
    assert ("changed the name on line 2" in reply.text, listings(saved)) == (True, {})
