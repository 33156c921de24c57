import shlex
from collections import Counter
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest

import middleground as mg
from middleground.app.stored import now
from middleground.engine.audit import audit
from middleground.engine.model.commands import Forfeit
from tests.support.commands import run_process
from tests.support.play import POOL, Table, names
from tests.support.stored import Saved, stored


@pytest.fixture
def t(cli):
    return stored(Table.seated(4).open()).load().t


def winners(cli):
    return {game["id"]: game["winner"] for game in cli("games", "--json").json if game["winner"]}


@pytest.mark.slow
def test_sixteen_players_reach_a_champion_through_sync_alone(cli, site):
    chance, won = Random(16), {}
    site.page_size = 60
    for name in names(16):
        site.add_player(name)
    cli("new", "Winter Ring")
    cli("signup", "-", "--yes", stdin="\n".join(names(16)).lower())
    assert {player["verdict"] for player in cli("check", "--json").json["players"]} == {"passed"}
    cli("start", "--seed", "snow", "--yes")
    saved = Saved("winter-ring")
    while saved.load().t.phase != "finished":
        cli("open")
        for holder in mg.silent_holders(t := saved.load().t):
            cli("bombard", t.name_of(holder), "--draw", "--yes")
        t = saved.load().t
        made = {site.create_for(t, game.id): game for game in mg.needed_games(t)}
        while (found := cli("sync", "--json").json) and mg.needed_games(saved.load().t):
            assert (found["findings"], found["uncreated"]) == ([], [])
            for number, game in made.items():
                if game.id not in won and chance.random() < 0.7:
                    won[game.id] = chance.choice(game.players)
                    site.finish(number, t.name_of(won[game.id]))
        cli("close", "--yes")
    record = saved.load()
    results = {game.id: game.result for game in record.t.games.values() if game.result}
    assert {id: result.winner for id, result in results.items()} == won
    assert {result.source for result in results.values()} == {"site"}
    assert cli("status", "--json").json["winner"] in names(16)
    assert audit(record.log) is None


@pytest.mark.parametrize("edition", ["doubles", "polymorphic", "pool"])
@pytest.mark.slow
def test_each_edition_reaches_a_champion_through_sync_alone(cli, site, tmp_path, edition):
    """The games are made from what `games --json` says, in any order."""
    chance, won = Random(edition), {}
    (rules := tmp_path / "rules.toml").write_text(f"one_v_one_maps = {list(POOL)}")
    cli("new", "Winter Ring", "--rules", rules if edition == "pool" else edition)
    people = names(14)
    for name in map(" & ".join, zip(people[::2], people[1::2], strict=True)) if edition == "doubles" else people[:4]:
        cli("add", name)
    cli("start", "--seed", "snow", "--yes")
    saved = Saved("winter-ring")
    while saved.load().t.phase != "finished":
        cli("open")
        for holder in mg.silent_holders(t := saved.load().t):
            cli("bombard", t.accounts([holder])[-1], "--draw", "--yes")
        games = cli("games", "--json").json
        for game in chance.sample(games, len(games)):
            settings = game["settings"]
            form = {"game_type": settings["game_type"][0].upper(), "play_order": settings["play_order"][0].upper()}
            form |= {"map": game["map"], "random_map": "Y" if game["map"] == "Random" else "N"}
            number = site.create(game["seats"] * settings.get("armies", 1), game["label"], **form)
            winner = chance.choice(game["seats"])
            won[site.finish(number, winner)] = t.player(winner).id, game["match"], game["map"]
        found = cli("sync", "--json").json
        assert (found["findings"], found["uncreated"], found["unjoined"]) == ([], [], [])
        cli("close", "--yes")
    record = saved.load()
    assert {game.number: (game.winner, game.match.label, game.map) for game in record.t.games.values()} == won
    assert cli("status", "--json").json["winner"] in record.t.names(record.t.seats)
    assert audit(record.log) is None


def test_the_member_who_has_not_joined_is_chased_and_the_team_forfeits(cli, site, monkeypatch):
    t = stored(Table.seated(3, team_size=2, games_per_border=1).open()).load().t
    assert [line for line in cli("post", "unjoined", "Cy & Di").out.splitlines() if "Hello" in line] == [
        "Hello Cy,", "Hello Di,"
    ]  # fmt: skip
    for id in ("R1-B1-1", "R1-M1"):
        site.join(site.create_for(t, id, joined=False), *(name for name in t.accounts_of(t.games[id]) if name != "Di"))
    assert [(each["player"], each["team"]) for each in cli("sync", "--json").json["unjoined"]] == [("Di", "Cy & Di")]
    for name in ("di", "Cy", "Cy & Di"):
        message = cli("post", "unjoined", name)
        assert "Hello Di," in message.out and "whole team" in message.out and "username_list=Di&" in message.err
    cli("post", "unjoined", "Ann", code=1)
    monkeypatch.setattr("middleground.app.site.sync.now", lambda: now() + timedelta(days=3))
    cli("sync")
    (saved := Saved("winter-ring")).run(Forfeit("Di"))
    assert winners(cli) == {"R1-B1-1": "Ann & Bo"}
    assert sorted(t.names(saved.load().t.games["R1-M1"].players)) == ["Ann & Bo", "Ed & Flo"]


def test_the_checklist_gives_sides_and_each_games_map(cli):
    t = stored(Table.seated(3, team_size=2, one_v_one_maps=POOL[:2]).open()).load().t
    shown = cli("games").out
    assert "Invite Ann, Bo | Cy, Di\n" in shown
    for id in ("R1-B1-1", "R1-B1-2", "R1-B1-3"):
        assert f"{id}  map {t.games[id].map}  to create" in shown


def test_the_checklist_gives_armies_for_polymorphic_games_alone(cli):
    stored(Table.seated(3, one_v_one=mg.GameSettings(game_type="polymorphic", armies=3)).open())
    assert ["3 armies each" in line for line in cli("games").out.splitlines() if "Label" in line] == [True] * 3 + [
        False
    ]


def test_a_renamed_member_is_followed(cli, site):
    t = stored(Table.seated(3, team_size=2).open()).load().t
    number = site.create_for(t, "R1-B1-1")
    cli("sync")
    site.rename("Bo", "Bob")
    site.finish(number, "Bob")
    found = cli("sync", "--json").json
    assert (found["renamed"], found["findings"]) == ([{"was": "Bo", "name": "Bob"}], [])
    assert winners(cli) == {"R1-B1-1": "Ann & Bob"}


def test_a_teams_score_is_given_by_its_name_or_any_members(cli):
    ann, bo, cy, di = (name * 10 for name in ("Ann", "Bob", "Cyd", "Dia"))
    stored(Table.seated([f"{ann} & {bo}", f"{cy} & {di}", "Ed & Flo"], team_size=2).open())
    cli("score", f"{ann} & {bo}", "2-1", f"{cy} & {di}")
    cli("results", "-", stdin=f"flo beat {di} 2-0")
    assert Counter(winners(cli).values()) == {f"{ann} & {bo}": 2, f"{cy} & {di}": 1, "Ed & Flo": 2}


def test_findings_come_with_commands_that_settle_them(cli, site, t):
    site.finish(site.create_for(t, "R1-B1-1", war_fog="N"), "Bo")
    site.create(["Ann", "Cy"])
    site.finish(site.create_for(t, "R1-B2-1", "R1-B3"), "Cy")
    site.finish(site.create_for(t, "R1-M1"), "Di")
    cli("result", "R1-M1", "Ann")
    shown = cli("sync").out
    findings = cli("sync", "--json").json["findings"]
    assert [finding["kind"] for finding in findings] == ["settings", "stray", "doubt", "disagreement"]
    for finding in findings:
        command = finding["remedies"][0]["command"]
        assert f"middleground {command}" in shown
        cli(*shlex.split(command), *["--yes"] * command.startswith("correct"))
    assert cli("sync", "--json").json["findings"] == []
    assert winners(cli) == {"R1-B1-1": "Bo", "R1-B2-1": "Cy", "R1-M1": "Di"}


def test_it_lists_who_is_overdue(cli, site, monkeypatch):
    t = stored(Table.at(2, {"Ann": 4, "Bo": 4, "Cy": 4}, ["Cy"]).open()).load().t
    number = site.create_for(t, "R2-B1-1", joined=False)
    site.join(number, "Ann")
    assert not cli("sync", "--json").json["unjoined"][0]["overdue"]
    monkeypatch.setattr("middleground.app.site.sync.now", lambda: now() + timedelta(days=60, hours=1))
    found = cli("sync", "--json").json
    assert [(each["player"], each["overdue"]) for each in found["unjoined"]] == [("Bo", True)]
    assert (len(found["uncreated"]), found["overdue_holders"]) == (9, ["Cy"])


def test_a_dry_run_says_what_it_would_record(cli, site, t):
    site.finish(site.create_for(t, "R1-M1"), "Di")
    assert "Would record 1 game number and 1 result" in cli("sync", "--dry-run").out
    assert winners(cli) == {}


@pytest.mark.slow
def test_a_site_error_exits_1_and_its_raw_reply_can_be_kept(cli, site, t):
    site.misbehave("html")
    assert "web page" in run_process("sync", "--save", "raw", code=1).err
    assert [path.read_bytes()[:15] for path in Path("raw").iterdir()] == [b"<!DOCTYPE html>"]


def test_saved_replies_are_read_with_no_request(cli, site, t):
    site.page_size = 1
    site.finish(site.create_for(t, "R1-B1-1", ""), "Bo")
    site.finish(site.create_for(t, "R1-M1", ""), "Di")
    for page in (1, 2):
        Path(f"{page}.xml").write_bytes(site.saved(page))
    assert "Pages of the list are lacking" in cli("sync", "--file", "1.xml").out
    assert winners(cli) == {"R1-M1": "Di"}
    cli("sync", "--file", "2.xml", "--file", "1.xml")
    assert (winners(cli), site.requests) == ({"R1-B1-1": "Bo", "R1-M1": "Di"}, [])


def test_a_file_with_ids_for_names_is_refused_with_the_address_to_open(cli, site, t):
    site.create_for(t, "R1-M1")
    refusal = cli("sync", "--file", "-", stdin=site.reply(mode="gamelist"), code=1).err
    assert "ids in place of their names" in refusal
    assert f"{site.url}?mode=gamelist&to=Winter%20Ring&names=Y" in refusal


def test_all_syncs_every_tournament_being_played_whatever_befalls_one(cli, site, t):
    for name in ("Autumn Ring", "Spring Ring"):
        table = Table(name=name).do(mg.sign_up, map(mg.Entrant, names(2))).do(mg.start, "seed")
        stored(table.open() if name == "Autumn Ring" else table)
    site.finish(site.create_for(t, "R1-M1"), "Di")
    site.misbehave("help")
    autumn, winter = cli("sync", "--all", "--json", code=1).json
    assert ("help document" in autumn["error"], winter["recorded"][0]["winner"]) == (True, "Di")
    assert "== autumn-ring, " in cli("sync", "--all").out


def test_check_shows_who_fails_and_who_is_unknown(cli, site):
    site.add_player("Low", 1200)
    stored(Table().do(mg.sign_up, map(mg.Entrant, ["low", "Nobody"])))
    shown = cli("check").out
    assert "Low has a score of 1200, below 1600 (F1)." in shown
    assert "The site knows no player called Nobody." in shown
    assert "not been seated" in cli("sync", code=1).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["accept", "7"], "No game has"), (["ignore", "7", "seven"], "not a site game"), (["ignore", "0"], "from 1 to")],
)
def test_a_wrong_number_is_refused(cli, t, arguments, cause):
    assert cause in cli(*arguments, code=1).err
    assert not Saved("winter-ring").load().t.ignored
