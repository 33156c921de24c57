"""The rules form, teams in the console and the terminal, and running a tournament again."""

from dataclasses import replace

import pytest

import middleground as mg
from middleground.app.stored import load
from middleground.app.tournaments.preferences import preferences
from middleground.engine.decisions.own_words import introduce
from middleground.web.forms.rules import values_of
from tests.support.console import CONSOLE, do, fields, said
from tests.support.play import Table
from tests.support.stored import stored


def shown(rules, **changes):
    """A rules form as the browser sends it."""
    return values_of(rules) | changes


def test_a_new_tournament_takes_a_preset_and_any_change(organiser):
    changes = {"one_v_one.armies": "3", "middle.fog": "False", "one_v_one_maps": "Classic, Luxembourg\r\nFeudal War"}
    changes["middle_maps"] = "2 to 11: Dust Bowl, Eurasia\r\n12: USA 2.1"
    organiser.post("/new/", shown(mg.PRESETS["polymorphic"], **changes) | {"name": "Poly", "rules": "polymorphic"})
    assert load("poly").t.rules == mg.Rules(
        games_per_border=1,
        one_v_one=mg.GameSettings(game_type="polymorphic", armies=3),
        middle=mg.GameSettings(play_order="freestyle", fog=False),
        one_v_one_maps=("Classic", "Luxembourg", "Feudal War"),
        middle_maps=(mg.MapList(2, 11, ("Dust Bowl", "Eurasia")), mg.MapList(12, 12, ("USA 2.1",))),
    )


def test_a_setting_changed_back_from_a_preset_is_saved_as_shown(organiser):
    organiser.post("/new/", shown(mg.PRESETS["single"], games_per_border="3") | {"name": "Three", "rules": "single"})
    assert load("three").t.rules.games_per_border == 3


def test_saving_the_rules_keeps_a_stored_map_with_a_comma(organiser):
    old = mg.Rules(one_v_one_map="Classic, Luxembourg")
    stored(Table(old))
    do(organiser, "rules", **shown(old, round_limit="0"))
    assert load("winter-ring").t.rules == replace(old, round_limit=0)


def test_a_sign_up_does_not_make_an_open_rules_form_stale(organiser):
    stored(Table())
    position = fields(organiser.get(f"{CONSOLE}do/rules/"))["position"]
    do(organiser, "add", player="Ann")
    do(organiser, "rules", **shown(mg.Rules(), min_score="1400"), position=position)
    assert load("winter-ring").t.rules.min_score == 1400


def test_a_preset_chosen_on_a_form_left_open_does_not_replace_newer_rules(organiser):
    stored(Table())
    position = fields(organiser.get(f"{CONSOLE}do/rules/"))["position"]
    do(organiser, "rules", **shown(mg.Rules(), min_score="1400"))
    stale = do(organiser, "rules", **shown(mg.PRESETS["single"]), rules="single", position=position)
    assert (stale.status_code, load("winter-ring").t.rules.min_score) == (409, 1400)
    do(organiser, "rules", **shown(mg.PRESETS["single"]), rules="single", position=fields(stale)["position"])
    assert load("winter-ring").t.rules == mg.PRESETS["single"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"one_v_one_map": "Classic, Luxembourg"}, "“Map for 1v1 games” takes one map"),
        ({"games_per_border": "2"}, "“Games on each border” must be odd"),
        ({"attrition": ""}, "“End-of-round loss” can't be empty"),
        ({"middle_maps": "Dust Bowl"}, "'Dust Bowl' should be seats and their maps"),
    ],
)
def test_a_mistake_in_the_rules_is_named_in_the_words_of_the_form(organiser, changes, cause):
    stored(Table())
    assert cause in said(do(organiser, "rules", **shown(mg.Rules(), **changes)))
    assert cause in said(organiser.post("/plan/rules/", shown(mg.Rules(), expected=16, **changes)))
    assert load("winter-ring").t.rules == mg.Rules()


def test_beside_the_form_are_the_games_that_the_rules_mean(organiser):
    rules = replace(mg.PRESETS["doubles"], round_limit=1)
    text = said(organiser.post("/plan/rules/", shown(rules, expected=7)))
    assert ("<dd>9</dd>" in text, "at least 8 teams" in text) == (True, True)  # seven borders and two middles


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing\n", "no setting"),
        ('one_v_one_map = "Classic, Luxembourg"', "use one_v_one_maps"),
        ('one_v_one_map = ["Classic"]', "use one_v_one_maps"),
        ('one_v_one_maps = ["Classic, Luxembourg"]', "several maps"),
    ],
)
def test_a_rules_file_that_would_be_misread_is_refused(cli, text, cause):
    assert cause in cli("new", "Ring", "--rules", "-", stdin=text, code=1).err


def test_teams_are_added_named_and_changed_in_the_console(organiser):
    stored(Table(mg.PRESETS["doubles"]))
    do(organiser, "add-team", member_1="Ann", member_2="Bo")
    do(organiser, "name-team", player="Ann & Bo", new_name="Foxes")
    do(organiser, "replace-member", old="Bo", new="Cy", score=1800)
    do(organiser, "edit", player="Ann", new_name="Anna", score=1700)
    assert "two teams" in said(do(organiser, "add-team", member_1="Di", member_2="cy"))
    (team,) = load("winter-ring").t.players.values()
    assert (team.name, [(each.name, each.score) for each in team.members]) == ("Foxes", [("Anna", 1700), ("Cy", 1800)])
    assert "replace-member/?old=Cy" in organiser.get(f"{CONSOLE}players/").text


def test_teams_in_the_terminal_are_checked_by_member_and_followed_by_site_id(cli, site):
    people = {name: site.add_player(name) for name in ("Ann", "Bo", "Cy", "Di")}
    cli("new", "Pairs", "--rules", "doubles")
    cli("add", "ann & bo")
    cli("add", "Foxes", "--member", "Cy", "--member", "Di")
    cli("check")
    people["Bo"].name = "Bob"
    cli("check")
    for line in ("start --keep-order --yes", "open", "result R1-B1 Bob", "replace Di Ed"):
        cli(*line.split())
    players = cli("status", "--json").json["players"]
    assert [(each["name"], each["members"], each["projected"]) for each in players] == [
        ("Ann & Bob", ["Ann", "Bob"], 4),
        ("Foxes", ["Cy", "Ed"], 2),
    ]
    seats = [game["seats"] for game in cli("games", "--json").json]
    assert seats[:2] == [["Ann", "Bob", "Cy", "Di"], ["Cy", "Ed", "Ann", "Bob"]]
    cli("verify", "-", stdin=cli("export").out)


def test_running_it_again_keeps_the_rules_and_invites_every_member(organiser):
    last = load(stored(Table.seated(3, team_size=2, round_limit=1).play_out()).slug).t
    do(organiser, "set", tournament="Winter Ring", site_name="WR", exponent=3)
    assert "do/again/" in organiser.get(CONSOLE).text
    page = said(do(organiser, "again", tournament="Spring Ring"))
    t = load("spring-ring").t
    assert (t.rules, t.players, t.site_name, preferences(load("spring-ring")).exponent) == (last.rules, {}, None, 3)
    assert ("Ann\nBo\nCy\nDi\nEd\nFlo" in page, f"which {last.name_of(last.winner)} won" in page) == (True, True)


def test_new_like_prints_the_slug_and_says_whom_to_invite(cli, database):
    stored(Table.seated(2, round_limit=2).do(introduce, "[b]Welcome[/b]"))
    done = cli("new", "Spring Ring", "--like", "winter-ring")
    assert (done.out, "To: Ann, Bo" in done.err, load("spring-ring").t.rules.round_limit) == ("spring-ring\n", True, 2)
    assert load("spring-ring").t.intro == "[b]Welcome[/b]"
