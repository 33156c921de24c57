from pathlib import Path

import pytest

import middleground as mg
from tests.support.commands import run_process
from tests.support.play import Table
from tests.support.stored import stored


def last_round():
    return Table.at(8, {"Ann": 4, "Bo": 5, "Cy": 1, "Di": 2}, ["Ann"]).do(mg.withdraw, "Di").open()


def test_needs_speaks_of_everyone_in_the_round_or_of_one(cli):
    stored(Table.at(3, {"Ann": 2, "Bo": 5, "Cy": 1}))
    assert cli("needs").out.splitlines() == [
        "Ann stays in by winning either set, or the middle.",
        "Bo is safe.",
        "Cy stays in by winning both sets, or the middle.",
    ]
    assert cli("needs", "bo", "--json").json == {
        "players": [{"name": "Bo", "fate": "safe", "title": None, "text": "is safe"}]
    }


def test_odds_lists_every_seat_with_its_margins_and_repeats_with_its_seed(cli):
    stored(last_round())
    found = cli("odds", "--runs", 2000, "--seed", "a", "--json").json
    assert (found["runs"], [each["name"] for each in found["players"]]) == (2000, ["Ann", "Bo", "Cy", "Di"])
    assert sum(each["win"] for each in found["players"]) == pytest.approx(1)
    assert 0 < found["players"][0]["win_margin"] < 0.03
    assert found["players"][3] == {"name": "Di", "win": 0, "survive_round": 0, "win_margin": 0, "survive_margin": 0}
    assert cli("odds", "--runs", 2000, "--seed", "a", "--json").json == found
    assert cli("odds", "--runs", 2000, "--seed", "b", "--json").json["players"] != found["players"]


@pytest.mark.slow
def test_odds_weighs_scores_unless_told_not_to_and_says_which(cli):
    cli("new", "Winter Ring")
    cli("signup", "-", "--yes", stdin="name,score,premium\nAnn,3200,yes\nBo,1600,yes\n")
    cli("start", "--keep-order", "--yes")
    equal, linear, squared = (
        cli("odds", "--runs", 5000, "--json", *options).json["players"][0]["win"]
        for options in (["--equal"], ["--exponent", 1], [])
    )
    assert 0.45 < equal < 0.55 < linear < squared
    assert all(words in cli("odds").out for words in ("100,000", "±", "score squared", "not been fitted", "at random"))
    assert "equally likely" in cli("odds", "--equal").out


def test_a_finished_tournament_has_a_winner_and_no_needs(cli):
    table = last_round().play_out()
    stored(table)
    assert table.winner() in cli("odds").out
    assert [each["name"] for each in cli("odds", "--json").json["players"] if each["win"]] == [table.winner()]
    assert cli("needs", "--json").json == {"players": []}


def test_advise_ranks_the_targets(cli):
    stored(last_round())
    found = cli("advise", "ann", "--json").json
    assert found["holder"] == "Ann"
    assert [(each["target"], each["within_noise"]) for each in found["options"]] == [("Bo", True), ("Cy", False)]
    assert "The best target for Ann is Bo" in cli("advise", "Ann", "--runs", 5000).out


def test_simulate_takes_a_preset_or_a_file(cli):
    Path("short.toml").write_text("round_limit = 1\n", encoding="utf-8")
    found = cli("simulate", "--players", 5, "--runs", 500, "--rules", "short.toml", "--json").json
    assert (found["runs"], found["mean_rounds"], found["mean_games"]) == (500, 1, 16)
    assert 0 < found["tiebreak_rate"] < 1
    shown = cli("simulate", "--players", 5, "--runs", 500, "--rules", "last-standing").out
    assert all(words in shown for words in ("Rounds", "games at once", "tie-break", "best player wins", "±"))


def test_simulate_says_when_it_cut_runs_short(cli):
    Path("endless.toml").write_text("round_limit = 0\nattrition = 0\nstarting_territories = 500\n", encoding="utf-8")
    assert (
        "still going after 100 rounds" in cli("simulate", "--players", 3, "--runs", 50, "--rules", "endless.toml").out
    )


@pytest.mark.slow
def test_simulate_touches_no_database(tmp_path):
    ran = run_process(
        "simulate", "--players", 4, "--runs", 100, "--json", env={"MIDDLEGROUND_DB": str(tmp_path / "a.db")}
    )
    assert (ran.json["runs"], ran.err, list(tmp_path.iterdir())) == (100, "", [])


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("odds --runs 99999999999", "1 to 10,000,000"),
        ("odds --exponent inf", "0 to 10"),
        ("simulate --players 5000", "2 to 256"),
        ("simulate --players 256 --runs 10000000", "3,000,000,000"),
        ("advise Bo", "doesn't hold the middle"),
        ("needs Anne", "Did you mean Ann?"),
        ("needs Di", "nothing left to play for"),
    ],
)
def test_a_refusal_names_its_cause(cli, command, said):
    stored(last_round())
    assert said in cli(*command.split(), code=1).err


@pytest.mark.parametrize("command", ["needs", "odds", "advise Ann"])
def test_nothing_is_forecast_before_the_ring_is_seated(cli, command):
    cli("new", "Winter Ring")
    assert "has not been seated" in cli(*command.split(), code=1).err


def test_a_plan_for_teams_counts_teams(cli):
    said = cli("simulate", "--players", 8, "--rules", "doubles", "--runs", 100).out
    assert said.startswith("8 teams: ")
    assert "Teams at its start" in said
