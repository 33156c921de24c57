"""Settling what a sync found, and changing one's mind."""

import pytest

import middleground as mg
from middleground.app.stored import ChangedSincePreview
from middleground.engine.audit import audit
from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored


@pytest.fixture
def saved(cli, site):
    """Round 2 is open, and Ann aims at her neighbour Bo. B1 is Ann v Bo, and B2 is Bo v Cy."""
    table = Table.at(2, dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 4), ["Ann"])
    return stored(table.do(mg.name_target, "Ann", "Bo").open())


@pytest.fixture
def play(saved, site):
    return lambda id, winner, **options: site.finish(site.create_for(saved.load().t, id, **options), winner)


def winners(cli):
    return {game["id"]: game["winner"] for game in cli("games", "--json").json if game["winner"]}


def test_a_doubt_is_shown_once_and_one_command_takes_every_proposal(cli, saved, play):
    numbers = [play("R2-B1-1", winner, label="Round 2") for winner in ("Bo", "Bo", "Ann", "Ann")]
    shown = cli("sync").out
    assert "To settle: 1" in shown
    assert all(str(number) in shown for number in numbers)
    assert "R2-X1" in cli("link", "--proposed", code=1).out
    assert winners(cli) == {}
    cli("link", "--proposed", "--yes")
    assert winners(cli) == {"R2-B1-1": "Bo", "R2-B1-2": "Bo", "R2-B1-3": "Ann", "R2-X1": "Ann"}
    assert "no doubt" in cli("link", "--proposed", "--yes", code=1).err


def test_proposals_that_are_undone_are_asked_again_and_the_log_notes_another_answer(cli, saved, play):
    first, *_ = (play("R2-B1-1", winner, label="Round 2") for winner in ("Ann", "Bo", "Bo", "Bo"))
    cli("sync")
    cli("link", "--proposed", "--yes")
    cli("undo", "--yes")
    assert (len(cli("sync", "--json").json["findings"]), winners(cli)) == (4, {})
    cli("link", "R2-X1", first)
    cli("link", "--proposed", "--yes")
    assert "not what was proposed" in cli("log").out
    assert winners(cli) == {"R2-B1-1": "Bo", "R2-B1-2": "Bo", "R2-B1-3": "Bo", "R2-X1": "Ann"}
    assert audit(saved.load().log) is None


def test_a_setting_that_is_wrong_on_every_game_is_accepted_once_and_can_be_taken_back(cli, saved, play):
    numbers = [play(id, "Bo", war_fog="N") for id in ("R2-B1-1", "R2-B1-2", "R2-B2-1")]
    shown = cli("sync").out
    assert (shown.count("fog: no"), shown.count("middleground accept")) == (1, 2)
    cli("accept", numbers[0], "--always")
    assert len(winners(cli)) == 3
    play("R2-B2-2", "Bo", war_fog="N")
    other = play("R2-B2-3", "Bo", war_fog="N", bonus_cards="2")
    assert [each["number"] for each in cli("sync", "--json").json["findings"]] == [other]
    assert "R2-B2-2" in winners(cli)

    cli("unaccept", "fog")
    later = play("R2-M1", "Bo", war_fog="N")
    assert [each["number"] for each in cli("sync", "--json").json["findings"]] == [other, later]
    assert (len(winners(cli)), audit(saved.load().log)) == (4, None)


def test_an_outsider_is_never_accepted_from_now_on(cli, play):
    number = play("R2-B1-1", "Ann", names=["Ann", "Zed"])
    cli("sync")
    assert "Only those" in cli("accept", number, "--always", code=1).err


def test_a_linked_game_of_another_tournament_is_held_back(cli, play):
    number = play("R2-M1", "Bo", tournament="Summer Cup")
    cli("link", "R2-M1", number)
    assert "Summer Cup" in cli("sync").out
    assert winners(cli) == {}


def test_undoing_a_wrong_rename_takes_back_the_strangers_win_and_brings_back_the_finding(cli, saved, site, play):
    number = play("R2-B2-1", "Intruder", label="R2-B2", names=["Bo", "Intruder"])
    cli("sync")
    assert "will count as Cy’s" in cli("rename", "Cy", "Intruder").err
    play("R2-B1-1", "Ann")
    play("R2-B2-2", "Bo", label="R2-B2", names=["Bo", "Intruder"])  # so that the sync learns the stranger's id
    cli("sync")
    assert winners(cli)["R2-B2-1"] == "Intruder"
    cli("undo", "--keep-syncs", "--yes")
    assert winners(cli) == {"R2-B1-1": "Ann"}
    found = cli("sync", "--json").json
    assert (found["renamed"], found["findings"][0]["kind"], found["findings"][0]["number"]) == ([], "outsider", number)
    assert audit(saved.load().log) is None


def test_ignoring_a_linked_game_warns(cli, saved, site):
    number = site.create_for(saved.load().t, "R2-M1")
    cli("sync")
    assert f"{number} was R2-M1" in cli("ignore", number).err
    assert "Warning" not in cli("ignore", 77).err


@pytest.mark.parametrize("command", [c.Undo(keep_syncs=True), c.Withdraw("Di"), c.Ruling("Di", give=1, reason="fair")])
def test_a_confirmation_survives_a_sync_that_does_not_bear_on_it(cli, saved, play, command):
    seen = saved.run(c.RecordResult("R2-M1", "Cy")).after.position
    play("R2-B1-1", "Bo")
    cli("sync")
    assert saved.run(command, expect=seen).changed
    assert winners(cli)["R2-B1-1"] == "Bo"
    with pytest.raises(ChangedSincePreview):
        saved.run(command, expect=seen)


@pytest.mark.parametrize("command", [c.Withdraw("Bo"), c.Void("R2-B1-1", reason="unjoined"), c.Undo()])
def test_but_not_one_that_does(cli, saved, play, command):
    seen = saved.load().position
    play("R2-B1-1", "Bo")
    cli("sync")
    with pytest.raises(ChangedSincePreview):
        saved.run(command, expect=seen)
