"""`draws`, and the seeds that `start` takes."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions.details import rename
from middleground.present.forum.posts import Extras, write_post
from tests.support.play import Table, entrants
from tests.support.stored import stored


@pytest.fixture
def signed_up(database):
    return stored(Table().do(mg.sign_up, entrants(4)))


def test_the_json_has_each_ticket_under_its_present_name(cli, signed_up):
    cli("start", "--seed", "winter", "--yes")
    cli("rename", "Ann", "Zed")
    cli("open")
    draws = cli("draws", "--json").json
    assert [(each["purpose"], each["round"]) for each in draws] == [("seat", 0), ("middle", 1), ("map-1", 1)]
    ticket = next(each for each in draws[0]["tickets"] if each["name"] == "Zed")
    assert (ticket["text"], ticket["hash"]) == ("winter|seat|0|Ann", sha256(b"winter|seat|0|Ann").hexdigest())


@pytest.mark.parametrize(("options", "said"), [((), "at random"), (("--seed", "winter"), "organiser typed")])
def test_the_first_seating_says_where_the_seed_came_from(cli, signed_up, options, said):
    cli("start", *options, "--yes")
    assert "No seating was ever undone" in cli("draws").out
    seed = signed_up.load().t.seed
    cli("undo", "--yes")
    cli("start", "--seed", seed, "--yes")  # as the form does
    assert said in cli("draws").out
    assert "The seating was undone once" in cli("draws").out
    assert audit(signed_up.load().log) is None


def test_an_old_log_does_not_claim_to_know(cli):
    stored(Table.seated(3))
    assert "doesn't say whether the seed was typed or random" in cli("draws").out


@pytest.mark.parametrize("seed", ["[4] 8", "ha :P", "ends :", "cool 8)", "🎲", "a\u200db", "https://example.org/lotto"])
def test_a_new_seed_that_a_post_would_alter_is_refused(cli, signed_up, seed):
    assert "A post may not show that" in cli("start", "--seed", seed, "--yes", code=1).err
    assert signed_up.load().t.phase == "signup"


@pytest.mark.parametrize("seed", ["Friday's lottery: 4 8 15 16", "Été <2026> & (co)", "12:30|x"])
def test_a_seed_that_is_taken_is_in_the_post_unchanged(cli, signed_up, seed):
    cli("start", "--seed", seed, "--yes")
    assert f"{seed}|seat|0|" in cli("post", "opening").out


def test_an_old_seed_with_brackets_seats_the_ring_again_after_an_undo(cli):
    saved = stored(Table.seated(3, seed="[old]").undo())
    cli("start", "--seed", "[old]", "--yes")
    assert (saved.load().t.phase, audit(saved.load().log)) == ("ready", None)


def test_a_position_keeps_its_old_seed_and_names_but_takes_no_new_seed_like_it(cli):
    stored(Table())
    position = {"round": 3, "ring": [["Zed", 3], ["Bo", 3]], "seed": "[old]", "seated_as": {"Zed": "Ann"}}
    Path("position.json").write_text(json.dumps(position), encoding="utf-8")
    cli("start", "--position", "position.json", "--seed", "[new]", "--yes", code=1)
    cli("start", "--position", "position.json", "--yes")
    cli("open")
    tickets = cli("draws", "--json").json[0]["tickets"]
    assert {each["name"]: each["text"] for each in tickets} == {"Zed": "[old]|middle|3|Ann", "Bo": "[old]|middle|3|Bo"}
    assert "came with the position" in cli("draws").out


@pytest.mark.parametrize(
    "part",
    [
        "target- and the holder's name",
        "heat-1",
        "For Zed, use Ann\n",
        "may alter their signs: ［old］.",
        "https://example.org/ring/draws/",
    ],
)
def test_the_published_rules_give_the_whole_recipe(part):
    table = Table.seated(3, seed="[old]").do(rename, "Ann", "Zed")
    assert part in write_post(table.t, "opening", Extras(page="https://example.org/ring/"))[0]
