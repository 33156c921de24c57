import csv
import io
from pathlib import Path

import pytest

import middleground as mg
from middleground.engine.decisions.details import rename
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored

LIST = "name,score,premium\nAnn,1700,yes\nBo,1500,yes\nCy,,\nDi,1800,yes\n"


def in_round_2():
    table = Table.at(2, {"Ann": 3, "Bo": 1, "Cy": 3, "Di": 3}, ["Ann"]).do(mg.withdraw, "Di").open()
    return stored(table.do(mg.record, "R2-B1-1", "Ann", number=77))


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("result R2-B1-2 Cy", "Cy is not in R2-B1-2"),
        ("result R2-B1-2 Anne", "Did you mean Ann?"),
        ("result 77 Bo", "already won by Ann"),
        ("result R2-B1-2 Ann --number 77", "already belongs to R2-B1-1"),
        ("result R2-B1 Ann", "is a set"),
        ("result R9-B1-1 Ann", "no game 'R9-B1-1'"),
        ("link R2-M1 soon", "not a site game number"),
        ("link R2-M1 0", "from 1 to"),
        ("bombard Ann Di", "Di is not in the ring"),
        ("bombard Ann ann", "own target"),
        ("open", "Round 2 is still being played"),
        ("close --yes", "a target from Ann"),
        ("start --yes", "Sign-up is over"),
        ("add Zed", "Sign-up is over"),
        ("remove Ann", "drop-out"),
        ("rename Ann bo", "already a player called Bo"),
        ("rules --set single", "Sign-up is over"),
        ("void R2-M1 --reason=", "reason is empty"),
        ("remake R2-B2-1 --reason x --without Bo", "forfeits a 1v1"),
        ("results missing.csv", "can't be read"),
        ("games --round 5", "no round 5"),
        ("status -t winter-rng", "Did you mean winter-ring?"),
        ("new X --rules classik", "neither a file nor a preset"),
        ("set --picture http://localhost/a.png --name Other", "Other people can't open"),
        ("set --export-folder nowhere", "no folder"),
        ("export -o nowhere/file.json", "can't be written"),
        ("export -o test.sqlite3", "is the database"),
        ("post final", "needs a finished tournament"),
        ("withdraw Bo", "--yes"),
        ("undo", "--yes"),
        ("correct 77 Bo --reason x", "--yes"),
    ],
)
def test_bad_input_gets_one_or_two_lines_and_changes_nothing(cli, command, said):
    saved = in_round_2()
    before = saved.load()
    refused = cli(*command.split(), code=1)
    assert said in refused.err
    assert len(refused.err.splitlines()) <= 2
    assert saved.load() == before


@pytest.mark.parametrize(
    "command", ["bombard Ann", "bombard Ann Bo --draw", "result", "correct 77 --reason x", "map -o a.gif", "nope"]
)
def test_wrong_usage_exits_2(cli, command):
    assert cli(*command.split(), code=2).out == ""


def test_the_tournament_is_picked_before_or_after_the_command_or_by_the_environment(cli, monkeypatch):
    cli("new", "One")
    cli("new", "Two")
    assert "two or one" in cli("status", code=1).err
    assert [cli(*each.split(), "--json").json["name"] for each in ("-t one status", "status -t two")] == ["One", "Two"]
    monkeypatch.setenv("MIDDLEGROUND_TOURNAMENT", "one")
    assert cli("status", "--json").json["slug"] == "one"
    assert [each["slug"] for each in cli("list", "--json").json] == ["two", "one"]
    assert "already a tournament" in cli("new", "one", code=1).err


def test_signup_previews_then_enters_and_start_names_the_unchecked(cli):
    cli("new", "Winter Ring")
    assert "left out: has a score of 1500, below 1600" in cli("signup", "-", stdin=LIST, code=1).out
    cli("signup", "-", "--dry-run", stdin=LIST)
    assert cli("status", "--json").json["players"] == []
    cli("signup", "-", "--yes", stdin=LIST)
    assert [each["name"] for each in cli("status", "--json").json["players"]] == ["Ann", "Cy", "Di"]
    assert "unknown (F1): Cy" in cli("start", code=1).out
    cli("edit", "cy", "--score", 1601, "--premium")
    cli("waive", "Bo", "--reason", "close enough")
    assert "Unchecked" not in cli("start", "--keep-order", "--yes").out
    assert [each["name"] for each in cli("status", "--json").json["players"]] == ["Ann", "Bo", "Cy", "Di"]


def test_pasting_the_list_again_shows_who_is_new_unchanged_and_missing(cli):
    cli("new", "Winter Ring")
    cli("signup", "-", "--yes", stdin="1. Ann\n2. Bo\n3. Cy")
    cli("remove", "Cy")
    found = cli("signup", "-", "--yes", "--json", stdin="1. ann\n2. Cy\n3. Di\n\nReserves:\n1. Ed").json
    assert [(each["name"], each["change"], each["listing"]) for each in found["players"]] == [
        ("Ann", "unchanged", "entered"),
        ("Cy", "unchanged", "removed"),
        ("Di", "new", "entered"),
    ]
    assert (found["reserves"], found["missing"], found["doubts"]) == (["Ed"], ["Bo"], [])


def test_games_json_has_the_agreed_fields(cli):
    in_round_2()
    cli("bombard", "Ann", "Cy")
    first, *_, middle, bombardment = cli("games", "--json").json
    assert first == {
        "id": "R2-B1-1", "round": 2, "kind": "border", "match": "R2-B1", "players": ["Ann", "Bo"], "map": "Random",
        "settings": {"game_type": "standard", "initial_troops": "automatic", "play_order": "sequential",
                     "spoils": "none", "reinforcements": "chained", "fog": True, "trench": False, "round_limit": 20,
                     "turn_hours": 24},
        "number": 77, "winner": "Ann", "needed": False, "result": "played", "site_map": None,
        "label": "Round 2 border 1", "seats": ["Ann", "Bo"], "created": True,
        "state": "finished",
    }  # fmt: skip
    assert (middle["settings"]["play_order"], bombardment["players"]) == ("freestyle", ["Ann", "Cy"])


def test_the_checklist_states_the_settings_once_and_status_says_what_is_missing(cli):
    in_round_2()
    checklist = cli("games").out
    assert (checklist.count("Chained"), checklist.count('Label "Round 2')) == (1, 4)
    assert "Ann holds the middle: ask them" in cli("status").out
    assert "R2-B1-2, R2-B1-3: Ann v Bo" in cli("status", "--json").json["holdups"]


def test_results_are_recorded_all_or_none_and_undone_as_one(cli):
    saved = in_round_2()
    before = saved.load().t.games
    assert "Line 2" in cli("results", "-", stdin="R2-B1-2,Ann\nR2-B2-1,Ann\n", code=1).err
    assert saved.load().t.games == before
    cli("results", "-", stdin="game,winner,number\nR2-B1-2,Ann,78\nR2-B2-1,bo,\n")
    assert saved.load().t.game(78).result
    cli("undo", "--yes")
    assert saved.load().t.games == before
    assert [(each["command"], each["undone"]) for each in cli("log", "--json").json[-2:]] == [
        ("results", True),
        ("undo", False),
    ]


def test_close_and_withdraw_show_what_they_would_do(cli):
    stored(Table.at(2, {"Ann": 3, "Bo": 1, "Cy": 3}).open().win("R2-M1", "Cy").finish_games("Ann", "Cy"))
    assert "R2-B1-3, Ann v Bo, goes to Ann" in cli("withdraw", "Bo", code=1).out
    rows = [line.split() for line in cli("close", code=1).out.splitlines()]
    assert ["Bo", "1", "0", "2", "0", "1", "0", "0", "out"] in rows
    cli("close", "--yes")
    cli("close", "--yes", code=1)
    assert [each["territories"] for each in cli("status", "--json").json["players"]] == [4, 0, 2]


def test_a_correction_previews_what_follows_offers_a_ruling_and_gives_its_reason_everywhere(cli):
    table = Table.at(2, {"Ann": 6, "Bo": 2, "Cy": 6, "Di": 6}).open().win("R2-M1", None).win("R2-B2", "Bo", "Cy", "Bo")
    saved = stored(table.finish_games().close().open())
    command = ("correct", "R2-B2-3", "Cy", "--reason", "misread the log")
    preview = cli(*command, "--dry-run").out
    for part in (
        "Now out after round 2: Bo",
        "Set aside",
        "R3-B1-1",
        "Now missing",
        "(Ann v Cy)",
        "middleground ruling",
    ):
        assert part in preview
    assert saved.load().t == table.t
    cli(*command, "--yes")
    assert all(
        "misread the log" in cli(*each).out for each in (["explain", "Bo"], ["explain", "Di"], ["post"], ["log"])
    )
    cli("undo", "--yes")
    cli("ruling", "Cy", "--give", 1, "--reason", "history stands", "--yes")
    assert "Cy is given 1 territory. Reason: history stands." in cli("post").out


def test_a_rescuer_takes_over_from_the_first_post_alone(cli):
    table = Table.seated(["Ann", "[/code]", '{"round": 1}', "Zoë"], games_per_border=1, starting_territories=9)
    stored(table.play_out(rounds=2).do(rename, "Ann", "Annie").open())
    first_post = cli("post", "first").out
    cli("new", "Rescued")
    cli("start", "--position", "-", "--yes", "-t", "rescued", stdin=first_post)
    cli("open", "-t", "rescued")
    old, new = (cli("games", "--json", "-t", slug).json for slug in ("winter-ring", "rescued"))
    assert new == old
    assert (
        cli("status", "--json", "-t", "rescued").json["players"]
        == cli("status", "--json", "-t", "winter-ring").json["players"]
    )


def test_a_mistyped_key_in_a_position_is_refused(cli):
    cli("new", "Winter Ring")
    position = '{"round": 3, "ring": [["Ann", 5], ["Bo", 1]], "holder": ["Bo"]}'
    assert "Did you mean holders?" in cli("start", "--position", "-", "--yes", stdin=position, code=1).err


def test_rules_can_be_written_out_edited_and_set(cli):
    cli("new", "Winter Ring", "--rules", "last-standing")
    Path("rules.toml").write_text(
        cli("rules", "--toml").out.replace("attrition = 1", "attrition = 2"), encoding="utf-8"
    )
    cli("rules", "--set", "rules.toml")
    assert "loses 2 territories, except whoever has just won the middle" in cli("rules").out


def test_the_export_folder_gets_a_copy_at_each_close_and_its_loss_is_only_a_warning(cli):
    stored(Table.seated(3).open().finish_games())
    Path("cloud").mkdir()
    cli("set", "--export-folder", "cloud")
    cli("close", "--yes")
    (copy,) = Path("cloud").iterdir()
    assert "Round 2 to open" in cli("verify", copy).out
    cli("undo", "--yes")
    Path("cloud").rename("gone")
    assert "got no copy" in cli("close", "--yes").err
    assert cli("status", "--json").json["phase"] == "ready"


def test_csv_keeps_names_as_text_and_the_games_table_can_be_filled_in(cli):
    names = ["=1+1", "a;=2", 'Zoë, "Z"', "@x"]
    stored(Table.seated(names).play_out(rounds=1).open())
    tables = {kind: cli("export", "--csv", kind).out for kind in ("standings", "games", "ledger")}
    assert all(text.startswith("\ufeff") for text in tables.values())
    rows = {kind: list(csv.DictReader(io.StringIO(text[1:]))) for kind, text in tables.items()}
    assert [row["name"] for row in rows["ledger"]] == ["'=1+1", "a;=2", 'Zoë, "Z"', "'@x"]
    assert not any(cell[:1] in tuple("=+-@") for table in rows.values() for row in table for cell in row.values())
    filled = tables["games"].replace('"Random","","",""', '"Random","","\'=1+1",""').splitlines()
    cli("results", "-", stdin="\n".join([filled[0], *(line for line in filled if line.startswith('"R2-B1-1'))]))
    assert cli("games", "--json").json[0]["winner"] == "=1+1"


def test_map_writes_svg_and_png(cli):
    stored(Table.seated(4).play_out(rounds=2))
    cli("map", "-o", "ring.png")
    cli("map", "-o", "ring.svg", "--round", 1)
    assert Path("ring.png").read_bytes().startswith(b"\x89PNG")
    assert "Round 1" in Path("ring.svg").read_text(encoding="utf-8")
    assert "<svg" in cli("map", "-o", "-", "--chart", "--dark").out


@pytest.mark.slow
def test_map_writes_the_replay(cli):
    stored(Table.seated(4).play_out(rounds=1))
    cli("map", "--replay", "-o", "ring.gif")
    assert Path("ring.gif").read_bytes().startswith(b"GIF89a")


@pytest.mark.parametrize("options", ["--replay -o ring.png", "-o ring.gif", "--replay --round 1 -o ring.gif"])
def test_a_replay_is_only_a_gif_of_every_round(cli, options):
    stored(Table.seated(4).play_out(rounds=1))
    assert "--replay" in cli("map", *options.split(), code=2).err


def test_status_says_when_a_sync_has_held_a_result_back(cli, site):
    table = Table.seated(3).open()
    stored(table)
    site.finish(site.create_for(table.t, "R1-M1", war_fog="N"), "Bo")
    cli("sync")
    assert "The win of Bo is held back" in cli("status").out


def test_a_mistyped_database_is_not_created_and_a_backup_is_not_taken_for_an_export(cli, database):
    for command in ("status", "backup", "sync --all"):
        assert "doesn't exist" in cli(*command.split(), "--db", "cpoy.sqlite3", code=1).err
    assert not list(Path().glob("cpoy*"))
    assert "whole database" in cli("import", database, code=1).err


def test_a_game_that_is_new_or_remade_is_the_next_thing_to_create(cli):
    stored(Table.seated(4).open().win("R1-B2", "Bo"))
    assert "Next: Sync, or enter the results" in cli("status").out
    assert "Next: Create 1 game" in cli("remake", "R1-M1", "--without", "Cy", "--reason", "a no-show", "--yes").err
    cli("replace", "Ann", "Zed")
    assert "Next: Create 7 games" in cli("status").out


def test_a_whole_set_is_forfeited_by_its_label(cli):
    stored(Table.seated(3).open().win("R1-B1", "Ann"))
    cli("result", "r1-b1", "Bo", "--forfeit")
    assert [(game["winner"], game["result"]) for game in cli("games", "--json").json[:3]] == [
        ("Ann", "played"),
        ("Bo", "forfeit"),
        ("Bo", "forfeit"),
    ]


def test_sync_offers_to_name_a_target_and_does_not_ask_again_about_what_was_decided(cli, site):
    table = Table.at(2, dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 3), ["Ann"]).open()
    stored(table)
    site.finish(site.create_for(table.t, "R2-B1-1"), "Bo")
    site.create(["Ann", "Cy"], "R2-X1")
    assert "middleground bombard Ann Cy" in cli("sync").out
    cli("bombard", "Ann", "Cy")
    cli("correct", "R2-B1-1", "Ann", "--reason", "overturned", "--yes")
    assert cli("sync", "--json").json["findings"] == []


def test_a_hosted_tournaments_post_links_to_its_page(cli, monkeypatch):
    in_round_2()
    monkeypatch.setenv("MIDDLEGROUND_URL", "https://Ring.example.org:443/")
    assert "[bigimg]https://ring.example.org/t/winter-ring/pictures/" in cli("post", "opening").out


def test_what_was_previewed_is_refused_if_the_tournament_changes_while_the_question_waits(cli, monkeypatch):
    saved = stored(Table.seated(3))
    monkeypatch.setattr("middleground.cli.context.confirm", lambda *_: saved.run(c.Open()))
    cli("withdraw", "Ann", code=1)
    assert saved.load().log[-1].command == "open"


def test_the_export_folder_gets_a_copy_when_a_drop_out_ends_the_tournament(cli):
    stored(Table.seated(2))
    Path("cloud").mkdir()
    cli("set", "--export-folder", "cloud")
    cli("withdraw", "Ann", "--yes")
    (copy,) = Path("cloud").iterdir()
    assert "Winner: Bo" in cli("verify", copy).out


def test_a_correction_does_not_call_a_ticked_game_missing(cli):
    stored(Table.seated(3).open().win("R1-B1", "Ann", "Ann"))
    command = ("correct", "R1-B1-1", "--clear", "--reason", "wrong game", "--dry-run")
    assert "Now missing" in cli(*command).out
    cli("created", "R1-B1")
    preview = cli(*command).out
    assert ("Now missing" in preview, "Already on the site" in preview) == (False, True)
