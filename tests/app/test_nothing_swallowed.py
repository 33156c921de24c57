"""A request that differs from the record either changes it or is refused."""

import pytest

import middleground as mg
from middleground.app.signup.tick_list import Ticked, tick_list
from middleground.engine.audit import audit
from middleground.engine.decisions import details
from middleground.engine.model import commands as c
from middleground.engine.model.player import eligibility
from middleground.readers.signups import read_signups
from tests.support.play import Table
from tests.support.stored import stored


@pytest.fixture
def playing(database):
    return stored(Table.seated(3).open())


@pytest.fixture
def doubles(database):
    return stored(Table(mg.PRESETS["doubles"]))


@pytest.fixture
def with_ned(database):
    """The site has confirmed Ned."""
    return stored(Table().do(mg.sign_up, [mg.Entrant("Ned", 2500, True, site_id=7)]))


def ticks_for(saved, text):
    now = saved.load()
    return tick_list(now, [read_signups(text.encode(), team_size=now.t.rules.team_size)]).against(now)


def team_names(saved):
    return [player.name for player in saved.load().t.players.values()]


@pytest.mark.parametrize("forfeit", [True, False])
def test_a_result_that_differs_in_being_a_forfeit_is_refused_with_its_correction(playing, forfeit):
    playing.run(c.RecordResult("R1-B1-1", "Ann", forfeit=not forfeit))
    with pytest.raises(mg.Conflict) as refused:
        playing.run(c.RecordResult("R1-B1-1", "Ann", forfeit=forfeit))
    assert refused.value.suggestion == c.Correct("R1-B1-1", "Ann", forfeit=forfeit, reason=c.BLANK)


def test_a_set_that_was_played_out_cannot_be_forfeited(playing):
    for game in "123":
        playing.run(c.RecordResult(f"R1-B1-{game}", "Ann"))
    with pytest.raises(mg.Conflict):
        playing.run(c.RecordResult("R1-B1", "Ann", forfeit=True))


def test_forfeiting_the_rest_of_a_set_can_be_repeated(playing):
    playing.run(c.RecordResult("R1-B1-3", "Bo"))
    playing.run(c.RecordResult("R1-B1", "Ann", forfeit=True))
    assert not playing.run(c.RecordResult("R1-B1", "Ann", forfeit=True)).changed


def test_a_void_for_another_reason_is_refused(playing):
    playing.run(c.Void("R1-B1-1", reason="absent"))
    assert not playing.run(c.Void("R1-B1-1", reason="absent")).changed
    with pytest.raises(mg.Conflict, match="another reason"):
        playing.run(c.Void("R1-B1-1", reason="a bug on the site"))


def test_a_table_that_names_the_winner_of_a_forfeit_can_be_read_again(playing):
    playing.run(c.RecordResult("R1-B1-1", "Ann", forfeit=True))
    assert not playing.run(c.RecordResults({1: c.RecordResult("R1-B1-1", "Ann")})).changed


@pytest.mark.parametrize(("heading", "yes", "no"), [("Forfeit", "yes", ""), ("result", "forfeit", "played")])
def test_a_table_that_marks_a_forfeit_records_one(cli, playing, heading, yes, no):
    cli("results", "-", stdin=f"game,winner,{heading}\nR1-B1-1,Ann,{yes}\nR1-B1-2,Ann,{no}\n")
    games = playing.load().t.games
    assert [games[id].result.how for id in ("R1-B1-1", "R1-B1-2")] == ["forfeit", "played"]


def test_a_table_that_is_unclear_about_a_forfeit_is_refused(cli, playing):
    assert "Line 2" in cli("results", "-", stdin="game,winner,forfeit\nR1-B1-1,Ann,Bo\n", code=1).err


@pytest.mark.parametrize("how", ["void", "clear"])
def test_a_correction_with_no_winner_is_no_forfeit(playing, how):
    playing.run(c.RecordResult("R1-B1-1", "Ann"))
    with pytest.raises(mg.BadInput, match="forfeit"):
        playing.run(c.Correct("R1-B1-1", forfeit=True, reason="a slip", **{how: True}))


@pytest.mark.parametrize("command", [c.Rename("Ned", "Max"), c.Edit("Ned", new_name="Max")])
def test_another_account_does_not_get_the_details_of_the_one_that_it_replaces(with_ned, command):
    with_ned.run(c.Waive("Ned", reason="champion"))
    after = with_ned.run(command).after
    member = after.t.member("Max")
    assert (member.score, member.site_id, eligibility(after.t.rules, member)) == (None, None, "unchecked")
    assert audit(after.log) is None


def test_a_name_put_right_on_the_tick_list_does_not_keep_the_other_accounts_pass(with_ned):
    t = with_ned.run(ticks_for(with_ned, "Ned").command({0: Ticked(("Max",), "entered")})).after.t
    assert eligibility(t.rules, t.member("Max")) == "unchecked"


def test_details_given_with_the_new_name_are_judged_afresh(with_ned):
    t = with_ned.run(c.Edit("Ned", new_name="Max", score=900)).after.t
    assert eligibility(t.rules, t.member("Max")) == "fails"


def test_a_rename_says_what_is_known_of_the_new_name(with_ned):
    assert with_ned.run(c.Rename("Ned", "Max")).summary[-1].startswith("Max: score unknown")


def test_a_change_of_case_is_the_same_account(with_ned):
    assert with_ned.run(c.Rename("Ned", "NED")).after.t.member("NED").score == 2500


@pytest.mark.parametrize("command", [c.Rename("Tim", "Max"), c.Edit("Tim", new_name="Max")])
def test_nor_does_another_account_get_a_score_that_was_only_typed(with_ned, command):
    with_ned.run(c.Add("Tim", score=1700, premium=True, waiver="champion"))
    after = with_ned.run(command).after
    assert eligibility(after.t.rules, after.t.member("Max")) == "unchecked"
    assert audit(after.log) is None


def test_a_claimed_score_stays_with_a_name_that_the_site_did_not_know(database):
    saved = stored(Table().do(mg.sign_up, [mg.Entrant("Anm", 1700)]).do(details.mark_unknown_to_site, "Anm"))
    assert saved.run(c.Rename("Anm", "Ann")).after.t.member("Ann").score == 1700


def test_withdrawing_a_waiver_leaves_out_someone_who_needed_it(cli, with_ned):
    cli("add", "Low", "--score", "900", "--waive", "champion")
    assert "no longer waived" in cli("edit", "Low", "--waive", "").err
    assert with_ned.load().t.player("Low").listing == "left_out"
    assert audit(with_ned.load().log) is None


def test_a_seated_players_waiver_cannot_be_withdrawn(with_ned):
    with_ned.run(c.Add("Low", score=900, waiver="champion"))
    with_ned.run(c.Start())
    with pytest.raises(mg.AgainstRules):
        with_ned.run(c.Edit("Low", waiver=""))


def test_a_later_paste_renames_a_team(cli, doubles):
    cli("signup", "-", "--yes", stdin="Foxes: Cy & Di")
    (team,) = cli("signup", "-", "--yes", "--json", stdin="Badgers: Cy & Di").json["players"]
    assert (team["name"], team["change"]) == ("Badgers", "changed")
    assert audit(doubles.load().log) is None


def test_a_team_that_one_paste_has_under_two_names_is_asked_about(doubles):
    (row,) = ticks_for(doubles, "Foxes: Cy & Di\nBadgers: Cy & Di").rows
    assert "Badgers" in row.candidate.doubt


def test_a_paste_with_no_team_name_keeps_the_teams_own(doubles):
    for text in ("Foxes: Cy & Di", "Di & Cy"):
        doubles.run(ticks_for(doubles, text).command())
    assert team_names(doubles) == ["Foxes"]


def test_a_paste_does_not_take_back_a_rename_and_says_so(cli, doubles):
    cli("signup", "-", "--yes", stdin="Foxes: Cy & Di")
    cli("rename", "Foxes", "Wolves")
    said = cli("signup", "-", "--yes", stdin="Foxes: Cy & Di")
    assert "The list has Wolves as Foxes" in said.out + said.err
    assert team_names(doubles) == ["Wolves"]


def test_adding_a_reserve_team_under_a_new_name_renames_it(doubles):
    doubles.run(c.Add("Foxes", member=("Cy", "Di"), reserve=True))
    doubles.run(c.Add("Badgers", member=("Cy", "Di")))
    assert team_names(doubles) == ["Badgers"]


def test_an_unknown_key_in_a_casebooks_bombardment_is_refused(cli):
    line = '{"round": 2, "ring": [["A", 3], ["B", 3]], "holders": ["A"], "sets": ["A", "A"], "middle": ["A"], '
    line += '"bombardments": [{"by": "A", "target": "B", "hit": true, "void": true}]}'
    assert "'void'" in cli("adjudicate", "-", stdin=line, code=1).err
