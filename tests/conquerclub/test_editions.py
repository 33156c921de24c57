"""Syncing teams, polymorphic games and map pools."""

import pytest

import middleground as mg
from middleground.conquerclub.matching.numbering import by_players
from middleground.engine.decisions.replacement import replace_member
from middleground.engine.decisions.results import accept
from middleground.engine.decisions.scores import record_score
from middleground.present.site.cards import creation_order
from middleground.readers.finder import read_numbers
from tests.conquerclub.syncing import Pair, commands
from tests.support.play import POOL, Table

POLYMORPHIC = mg.GameSettings(game_type="polymorphic", armies=3)


@pytest.fixture
def doubles():
    """B1 is Ann & Bo v Cy & Di, and B2 is Cy & Di v Ed & Flo."""
    return Pair.playing(4, team_size=2, games_per_border=1)


@pytest.fixture
def pool():
    return Pair.playing(4, one_v_one_maps=POOL)


def unjoined(pair):
    return {each.name: [(wait.game, wait.lapsed) for wait in each.games] for each in pair.waiting().unjoined}


@pytest.mark.parametrize("label", [None, "", "R1-B1"])
def test_a_team_wins_whichever_side_and_order_it_sits_in(doubles, label):
    doubles.create("R1-B1-1", label, "Ann", names=["di", "Cy", "Bo", "Ann"])
    assert doubles.kinds() == []
    assert doubles.winners("R1-B1") == ["Ann & Bo"]


@pytest.mark.parametrize("label", [None, "", "R1-B1"])
@pytest.mark.parametrize("names", [["Ann", "Cy", "Bo", "Di"], ["Ann", None, "Bo", "Cy"], ["Ann", "Cy", None, None]])
def test_a_team_mate_in_the_wrong_seat_is_flagged_before_anyone_joins(doubles, label, names):
    number = doubles.create("R1-B1-1", label, names=names, joined=False)
    (finding,) = doubles.sync()
    assert (finding.kind, finding.number, finding.game) == ("seats", number, "R1-B1-1")
    assert "wrong seat" in finding.message and "instead of Ann & Bo v Cy & Di" in finding.message


def test_mixed_sides_give_no_winner_even_if_accepted(doubles):
    number = doubles.create("R1-B1-1", winner="Ann", names=["Ann", "Cy", "Bo", "Di"])
    assert doubles.kinds() == [("seats", number)]
    doubles.table.do(accept, number)
    assert doubles.kinds() == [("unclear", number)]
    assert doubles.winners("R1-B1") == [None]


def test_a_misseated_game_gives_way_to_the_one_made_in_its_place(doubles):
    wrong = doubles.create("R1-B1-1", names=["Ann", "Cy", "Bo", "Di"], joined=False)
    right = doubles.create("R1-B1-1")
    assert (doubles.kinds(), doubles.numbers("R1-B1")) == ([("extra", wrong)], [right])


@pytest.mark.parametrize(
    ("made", "kind"),
    [
        ({"names": ["Ann", "Bo", "Cy", "Stranger"]}, "outsider"),
        ({"names": ["Ann", "Bo", "Cy", "Ed"]}, "outsider"),
        ({"names": ["Ann", "Bo", "Cy", "Cy & Di"]}, "outsider"),  # a team's name is no account
        ({"names": ["Ann", "Cy"], "game_type": "S"}, "seats"),
        ({"game_type": "S"}, "settings"),
    ],
)
@pytest.mark.parametrize("label", [None, "R1-B1"])
def test_a_faulty_team_game_is_held_until_it_is_accepted(doubles, made, kind, label):
    for id in ("R1-B2-1", "R1-B3-1", "R1-B4-1", "R1-M1"):
        doubles.create(id)
    number = doubles.create("R1-B1-1", label, "Ann", **made)
    assert (doubles.kinds(), doubles.winners("R1-B1")) == ([(kind, number)], [None])
    doubles.table.do(accept, number)
    assert (doubles.kinds(), doubles.winners("R1-B1")) == ([], ["Ann & Bo"])


@pytest.mark.parametrize("rules", [{}, {"team_size": 2}, {"one_v_one": POLYMORPHIC}])
def test_a_game_that_both_sides_won_has_no_result(rules):
    pair = Pair.playing(**rules)
    number = pair.create("R1-B1-1", winner="Ann")
    pair.site.games[number].seats[-1][1] = "Won"
    assert pair.kinds() == [("unclear", number)]


def test_a_replaced_member_is_right_in_games_begun_before_and_an_outsider_after(doubles):
    begun = doubles.create("R1-B1-1")
    doubles.sync()
    doubles.table.do(replace_member, "Di", mg.Entrant("Zed"))
    doubles.site.finish(begun, "Di")
    late = doubles.create("R1-B2-1", winner="Di", names=["Cy", "Di", "Ed", "Flo"])
    doubles.create("R1-M1", winner="Zed")
    assert doubles.kinds() == [("outsider", late)]
    assert [doubles.winners(match) for match in ("R1-B1", "R1-B2", "R1-M1")] == [["Cy & Zed"], [None], ["Cy & Zed"]]


def test_the_newcomer_is_chased_for_a_game_that_was_waiting(doubles):
    number = doubles.create("R1-B1-1", joined=False)
    doubles.site.join(number, "Ann", "Bo", "Cy")
    doubles.sync()
    assert unjoined(doubles) == {"Di": [("R1-B1-1", False)]}
    doubles.table.do(replace_member, "Di", mg.Entrant("Zed"), not_begun=["R1-B1-1"])
    doubles.site.lapse(number, "Di")
    assert (doubles.kinds(), unjoined(doubles)) == ([], {"Zed": [("R1-B1-1", True)]})


def test_a_game_that_was_only_thought_to_have_begun_may_seat_the_newcomer(doubles):
    number = doubles.create("R1-B1-1", names=["Ann", "Bo", "Cy", None])
    doubles.table.do(mg.link, "R1-B1-1", number).do(replace_member, "Di", mg.Entrant("Zed"))
    doubles.site.join(number, "Zed")
    doubles.site.finish(number, "Zed")
    assert (doubles.kinds(), doubles.winners("R1-B1")) == ([], ["Cy & Zed"])


def test_a_remade_game_seats_the_newcomer(doubles):
    doubles.create("R1-B1-1")
    doubles.sync()
    doubles.table.do(replace_member, "Di", mg.Entrant("Zed")).do(mg.remake, "R1-B1-1", "a slip")
    assert doubles.t.accounts_of(doubles.t.games["R1-B1-1"]) == ["Ann", "Bo", "Cy", "Zed"]


@pytest.mark.parametrize("names", [["Ann", "Bo"] * 3, ["Bo"] * 3 + ["Ann"] * 3])
def test_a_polymorphic_game_is_won_though_an_army_of_the_winners_fell(names):
    pair = Pair.playing(one_v_one=POLYMORPHIC)
    number = pair.create("R1-B1-1", winner="Bo", names=names)
    pair.site.games[number].seats[1][1] = "Lost"
    assert (pair.kinds(), pair.winners("R1-B1")) == ([], ["Bo", None, None])


@pytest.mark.parametrize(
    ("made", "text"),
    [
        ({"names": ["Ann", "Bo"] * 2}, "armies each: 2 instead of 3"),
        ({"names": ["Ann", "Bo"], "game_type": "S"}, "game type: standard instead of polymorphic"),
    ],
)
def test_a_polymorphic_game_is_audited_for_type_and_armies(made, text):
    pair = Pair.playing(one_v_one=POLYMORPHIC)
    pair.create("R1-B1-1", winner="Bo", **made)
    (finding,) = pair.sync()
    assert (finding.kind, finding.game) == ("settings", "R1-B1-1") and f"({text})" in finding.message


def test_a_polymorphic_games_open_seats_are_one_players():
    pair = Pair.playing(one_v_one=POLYMORPHIC)
    number = pair.create("R1-B1-1", "R1-B1", joined=False)
    pair.site.lapse(number, "Bo")
    assert (pair.kinds(), unjoined(pair)) == ([], {"Ann": [("R1-B1-1", False)], "Bo": [("R1-B1-1", True)]})


def test_each_site_game_goes_to_the_game_with_its_map(pool):
    third = pool.create("R1-B1-3", winner="Bo")
    assert (pool.kinds(), pool.winners("R1-B1")) == ([], [None, None, "Bo"])
    second, first = pool.create("R1-B1-2"), pool.create("R1-B1-1")
    assert (pool.kinds(), pool.numbers("R1-B1")) == ([], [first, second, third])


def test_a_map_used_twice_is_flagged_on_the_game_that_is_lacking(pool):
    first, again, third = pool.create("R1-B1-1"), pool.create("R1-B1-1", winner="Bo"), pool.create("R1-B1-3")
    assert (pool.kinds(), pool.numbers("R1-B1")) == ([("map", again)], [first, again, third])
    assert pool.winners("R1-B1") == [None] * 3


def test_a_win_entered_for_the_wrong_map_is_not_counted_twice(pool):
    numbers = [pool.create("R1-B1-1"), pool.create("R1-B1-2", winner="Ann"), pool.create("R1-B1-3")]
    pool.table.do(mg.record, "R1-B1-1", "Ann")
    (finding,) = pool.sync()
    assert (finding.kind, pool.winners("R1-B1")) == ("doubt", ["Ann", None, None])
    assert commands(finding)[0].startswith("correct R1-B1-1")
    pool.table.do(mg.correct, "R1-B1-1", None, "a slip", clear=True)
    assert (pool.kinds(), pool.numbers("R1-B1"), pool.winners("R1-B1")) == ([], numbers, [None, "Ann", None])


def test_a_score_moves_to_the_maps_that_it_was_won_on(pool):
    for id, winner in (("R1-B1-1", None), ("R1-B1-2", "Ann"), ("R1-B1-3", "Ann")):
        pool.create(id, winner=winner)
    pool.table.do(record_score, "Ann", 2, 0, "Bo")
    assert (pool.kinds(), pool.winners("R1-B1")) == ([], [None, "Ann", "Ann"])


@pytest.mark.parametrize("seed", "abcd")
def test_two_sets_of_the_same_players_are_created_in_order_whatever_their_maps(seed):
    t = Table.seated(2, seed, one_v_one_maps=POOL).open().t
    assert [game.match.label for game in creation_order(t)] == ["R1-B1"] * 3 + ["R1-B2"] * 3 + ["R1-M1"]


@pytest.mark.parametrize("tab", ["\t", " ", "\n"])
@pytest.mark.parametrize("rules", [{"team_size": 2}, {"one_v_one": POLYMORPHIC}, {}])
def test_the_finders_text_is_matched_by_sides_and_maps(rules, tab):
    pair = Pair(Table.seated(3, one_v_one_maps=POOL, **rules).open())
    made = {id: pair.create(id) for id in reversed(pair.t.games)}
    text = pair.site.finder_text().replace("\tAnn", "\tTeam 1: Ann").replace("\t", tab)
    assert by_players(pair.t, read_numbers(text.encode()).games, pair.now).numbers == made
