"""Teams of two to four (R18 to R20)."""

from dataclasses import replace

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions import creation, details, signup
from middleground.engine.decisions.replacement import replace_member
from middleground.engine.history.log import replay
from middleground.engine.model.player import eligibility
from middleground.present.views.narrative import entries
from middleground.readers.cases import read_takeover, write_takeover
from middleground.readers.positions import read_seats
from middleground.store.codec import dump_events, load_events
from tests.support.play import Table, entrants

DOUBLES = mg.PRESETS["doubles"]


def team(*members, name=""):
    return mg.Entrant.team([mg.Entrant(each) if isinstance(each, str) else each for each in members], name)


def listed(*teams):
    return Table(DOUBLES).do(mg.sign_up, teams)


def playing(count=3):
    return Table.seated(count, team_size=2, games_per_border=1).open()


def holds(table):
    stored = [replace(action, events=load_events(dump_events(action.events))) for action in table.log]
    return (audit(stored), replay(stored)) == (None, table.t)


def test_a_team_is_called_by_its_members_unless_it_has_a_name_and_any_member_finds_it():
    t = listed(team("Ann", "Bo"), team("Cy", "Di", name="Foxes"), mg.Entrant("Ed & Flo")).t
    assert [t.player(name).name for name in ("bo", "DI", "foxes", "Flo")] == ["Ann & Bo", "Foxes", "Foxes", "Ed & Flo"]


@pytest.mark.parametrize(
    ("entrant", "why"),
    [
        (mg.Entrant("Cy"), "1 member"),
        (mg.Entrant("Ann"), "1 member"),
        (team("Cy", "Di", "Ed"), "3 members"),
        (team("Cy", "cy"), "twice"),
        (team("Cy", "ANN"), "two teams"),
        (team("Cy", "Di", name="foxes"), "already"),
        (team("Cy", "Foxes"), "already"),
        (team("Cy", "Di", name="Bo"), "Foxes"),
    ],
)
def test_a_team_that_does_not_fit_is_refused(entrant, why):
    first = team("Ann", "Bo", name="Foxes")
    with pytest.raises(mg.Refusal, match=why):
        listed(first, entrant)
    with pytest.raises(mg.Refusal, match=why):
        listed(first).do(mg.sign_up, [entrant])


def test_a_team_is_refused_among_lone_players():
    with pytest.raises(mg.AgainstRules, match="lone players"):
        Table().do(mg.sign_up, [team("Ann", "Bo")])


def test_a_list_given_again_in_another_order_brings_only_new_details():
    table = listed(team("Ann", "Bo")).do(mg.sign_up, [team(mg.Entrant("bo", 1800), "Ann")])
    assert [(each.name, each.score) for each in table.t.members(table.t.players)] == [("Ann", None), ("Bo", 1800)]


def test_a_removed_team_frees_its_members_and_then_cannot_come_back():
    table = listed(team("Ann", "Bo")).do(signup.remove, "Bo").do(mg.sign_up, [team("Ann", "Cy"), team("Ann", "Bo")])
    assert [each.name for each in table.t.listed_as("entered")] == [table.t.player("Ann").name] == ["Ann & Cy"]
    for step in ((signup.add, team("Bo", "Ann")), (details.waive, "Bo", "why not"), (signup.make_reserve, "Bo")):
        with pytest.raises(mg.Conflict, match="two teams"):
            table.do(*step)
    assert holds(table)


@pytest.mark.parametrize(
    "mend",
    [
        (details.edit, "Bo", 1600),
        (details.waive, "Bo", "a champion"),
        (details.waive, "Ann & Bo", "a champion"),
        (replace_member, "Bo", mg.Entrant("Cy", 1700, True)),
    ],
)
def test_one_member_keeps_a_team_out_until_that_is_mended(mend):
    table = listed(team(mg.Entrant("Ann", 2400, True), mg.Entrant("Bo", 1500, True)))
    assert table.t.player("Ann").listing == "left_out"
    t = table.do(*mend).t
    assert (t.player("Ann").listing, t.member("Ann").waiver, holds(table)) == ("entered", None, True)


def test_each_member_has_their_own_pass():
    table = listed(team(mg.Entrant("Ann", 1700, True, site_id=1), mg.Entrant("Bo", 1700, True)), team("Cy", "Di"))
    table.do(details.edit, "Ann", 1500, True, 1).do(details.edit, "Bo", 1400, True, 2)
    assert [eligibility(DOUBLES, each) for each in table.t.members([1])] == ["passed", "fails"]
    with pytest.raises(mg.AgainstRules) as refused:
        mg.start(table.t, "seed")
    assert refused.value.message.splitlines()[1:] == ["Bo has a score of 1400, below 1600."]
    assert table.t.player("Ann").score == 1450


def test_the_size_of_a_team_cannot_change_under_entrants():
    table = listed(team("Ann", "Bo"))
    with pytest.raises(mg.BadRules, match="Ann & Bo"):
        table.do(creation.change_rules, mg.Rules())
    table.do(signup.remove, "Ann").do(creation.change_rules, mg.Rules()).do(signup.add, mg.Entrant("Ann"))
    assert [each.name for each in table.t.listed_as("entered")] == ["Ann"]
    with pytest.raises(mg.AgainstRules, match="lone players"):
        table.do(details.waive, "Bo", "why not")


def test_a_name_follows_the_members_until_the_team_has_its_own_and_the_draws_follow_neither():
    table = Table.seated(7, team_size=2)
    drawn = mg.open_round(table.t)
    seen = [
        table.do(details.rename, old, new).t.name_of(1)
        for old, new in [("Bo", "Bob"), ("Ann & Bob", "Foxes"), ("Ann", "Anna"), ("Foxes", "")]
    ]
    assert seen == ["Ann & Bob", "Foxes", "Foxes", "Anna & Bob"]
    assert (table.t.player("Ann & Bo").id, mg.open_round(table.t), holds(table)) == (1, drawn, True)
    assert entries(table.log)[-1].lines == ["Foxes is now called Anna & Bob."]
    for taken in ("Bob", "Cy", "Cy & Di"):
        with pytest.raises(mg.Conflict):
            table.do(details.rename, "Anna", taken)


def test_seven_pairs_make_groups_of_four_and_three_on_maps_for_eight_and_six():
    t = playing(7).t
    first, second = t.game("R1-M1"), t.game("R1-M2")
    assert [len(t.accounts_of(game)) for game in (first, second)] == [8, 6]
    assert (first.map in DOUBLES.maps_for(8), second.map in DOUBLES.maps_for(6)) == (True, True)
    assert t.accounts_of(t.game("R1-B1")) == ["Ann", "Bo", "Cy", "Di"]
    assert {game.settings.game_type for game in t.games.values()} == {"doubles"}


def test_four_tied_quadruples_play_heats():
    table = Table.seated(4, team_size=4, round_limit=1, games_per_border=1).open()
    for game in mg.needed_games(table.t):
        table.do(mg.void, game.id, "nobody joined")
    assert [len(players) for players in table.close().open().matches().values()] == [2, 2]


def test_a_replaced_member_stays_in_the_games_that_had_begun():
    table = playing().do(mg.record, "R1-B1", "Bo").do(mg.link, "R1-B3", 7).do(mg.link, "R1-M1", 8)
    t = table.do(replace_member, "Bo", mg.Entrant("Zed"), not_begun=["R1-M1", "R1-B1-1"]).t
    assert [t.sides(t.game(id))[1][1].name for id in ("R1-B1", "R1-B3", "R1-M1")] == ["Bo", "Bo", "Zed"]
    assert (t.player("Bo").name, t.board.ring[1]) == ("Ann & Zed", 4)
    t = table.do(replace_member, "Zed", mg.Entrant("Yan")).do(details.rename, "Bo", "Bob").t
    assert [t.sides(t.game(id))[1][1].name for id in ("R1-B1", "R1-B3", "R1-M1")] == ["Bob", "Bob", "Zed"]
    t = table.do(mg.remake, "R1-B3", "Bob has gone").t
    assert (t.accounts_of(t.game("R1-B3")), holds(table)) == (["Ed", "Flo", "Ann", "Yan"], True)


def test_a_newcomer_meets_the_entry_rule_and_has_been_in_no_other_team():
    table = playing().do(replace_member, "Bo", mg.Entrant("Zed"))
    for name in ("Bo", "Ann", "Di"):
        with pytest.raises(mg.Refusal, match=name):
            table.do(replace_member, "Cy", mg.Entrant(name))
    with pytest.raises(mg.AgainstRules, match="F1"):
        table.do(replace_member, "Cy", mg.Entrant("Low", 900))
    table.do(replace_member, "Cy", mg.Entrant("Low", 900), "nobody else").do(replace_member, "Ann", mg.Entrant("Bo"))
    assert (table.t.names(table.t.seats), holds(table)) == (["Bo & Zed", "Low & Di", "Ed & Flo"], True)


def test_a_whole_team_can_take_a_seat_in_round_one():
    table = playing().do(mg.replace_player, "Bo", team("Yan", "Zed"))
    assert (table.t.accounts(table.t.seats)[:2], holds(table)) == (["Yan", "Zed"], True)


def test_a_position_brings_the_members_and_the_draws_even_with_the_longest_names():
    table = Table(replace(DOUBLES, team_size=4))
    table.do(mg.sign_up, [team(*(letter * 64 for letter in "abcd")), *entrants(4, 4)]).do(mg.start, "seed")
    table.do(replace_member, "a" * 64, mg.Entrant("z" * 64)).do(details.rename, "Ann & Bo & Cy & Di", "Foxes")
    position = read_takeover(write_takeover(table.t).encode()).position
    taken = Table(table.t.rules).do(mg.take_over, position, "seed").open()
    seats = [[each.t.accounts_of(game) for game in each.t.games.values()] for each in (table.open(), taken)]
    assert (seats[0], taken.t.player("Di").name, holds(taken)) == (seats[1], "Foxes", True)


def test_a_typed_ring_gives_teams_with_and_without_names():
    t = Table(DOUBLES).do(mg.take_over, read_seats("Foxes (Ann & Bo), 3, middle\nCy & Di, 2", 2), "seed").t
    assert (t.accounts(t.seats), t.names(t.board.holders)) == (["Ann", "Bo", "Cy", "Di"], ["Foxes"])
    with pytest.raises(mg.Conflict, match="two teams"):
        Table(DOUBLES).do(mg.take_over, read_seats("Ann & Bo, 3\nCy & Ann, 2", 2), "seed")
