"""A game counts by itself only where one match can be meant (R16). Otherwise it is asked about, with a proposal."""

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions import details
from middleground.engine.model.commands import Placing
from middleground.engine.model.events import Overruled
from middleground.present.site.causes import by_cause
from tests.conquerclub.syncing import Pair
from tests.support.play import Table

LABELS = pytest.mark.parametrize("label", [None, "Round 2", ""], ids=["checklist", "one label", "no label"])


@pytest.fixture
def holding():
    """Round 2 is open, and Ann holds the middle. B1 is Ann v Bo."""
    return Pair(Table.at(2, dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 4), ["Ann"]).open())


@pytest.fixture
def aiming(holding):
    holding.table.do(mg.name_target, "Ann", "Bo")
    return holding


@LABELS
@pytest.mark.parametrize("synced_between", [False, True])
def test_a_border_game_made_twice_is_never_the_bombardment(aiming, label, synced_between):
    aiming.create_set("R2-B1", label, ["Bo", "Bo", "Ann"])
    if synced_between:
        aiming.sync()
    copy = aiming.create("R2-B1-1", label, "Ann")
    assert copy in [finding.number for finding in aiming.sync()]
    assert aiming.numbers("R2-X1") == [None]
    real = aiming.create("R2-X1", winner="Bo")
    assert aiming.proposed()[copy] is None
    assert (aiming.numbers("R2-X1"), aiming.winners("R2-X1")) == ([real], ["Bo"])


@LABELS
def test_nor_does_naming_the_target_turn_an_extra_game_into_a_hit(holding, label):
    *_, copy = holding.create_set("R2-B1", label, ["Bo", "Bo", "Ann", "Ann"])
    assert holding.kinds() == [("extra", copy)]
    holding.table.do(mg.name_target, "Ann", "Bo")
    assert (holding.proposed(), holding.numbers("R2-X1")) == ({copy: None}, [None])


@LABELS
def test_nor_is_it_the_second_set_of_the_last_two(label):
    pair = Pair(Table.at(2, {"Ann": 4, "Bo": 4}, ["Ann"]).open())
    pair.create_set("R2-B1", label, ["Ann"] * 4)
    assert pair.sync()
    assert pair.numbers("R2-B2") + pair.numbers("R2-X1") == [None] * 4


def test_under_one_label_a_bombardment_made_first_counts_for_nothing_until_it_is_placed(aiming):
    bombardment = aiming.create("R2-X1", "Round 2", "Ann")
    assert aiming.kinds() == [("doubt", bombardment)]
    of_set = aiming.create_set("R2-B1", "Round 2", ["Bo", "Ann", "Bo"])
    assert (list(aiming.proposed().values()), aiming.t.numbers) == (["R2-B1"] * 3 + ["R2-X1"], {})

    placings = [Placing(bombardment, "R2-X1"), *(Placing(number, "R2-B1") for number in of_set)]
    aiming.table.do(lambda _: aiming.answers.settle(placings))
    assert (aiming.winners("R2-X1"), aiming.winners("R2-B1")) == (["Ann"], ["Bo", "Ann", "Bo"])
    overruled = [event.number for event in aiming.table.log[-1].events if isinstance(event, Overruled)]
    assert overruled == [bombardment, of_set[-1]]
    assert audit(aiming.table.log) is None


def test_numbers_given_by_hand_out_of_order_are_noted_with_no_sync(aiming):
    aiming.sync()
    aiming.table.do(lambda t: aiming.answers.link(t, "R2-B1-1", 20))
    assert aiming.answers.link(aiming.t, "R2-X1", 10)[-1] == Overruled(10)
    assert len(aiming.answers.link(aiming.t, "R2-X1", 30)) == 1


def test_a_match_is_not_given_more_games_than_it_has(aiming):
    numbers = aiming.create_set("R2-B1", "", [None] * 2)
    aiming.sync()
    with pytest.raises(mg.Conflict, match="R2-X1 lacks 1 game, and 2 were chosen"):
        aiming.answers.settle([Placing(number, "R2-X1") for number in numbers])


def test_a_doubt_shows_the_games_that_already_count_beside_its_own(holding):
    counted = holding.create_set("R2-B1", "Round 2")
    holding.sync()
    holding.table.do(mg.name_target, "Ann", "Bo")
    asked = holding.create("R2-X1", "Round 2")
    findings = holding.sync()
    (cause,) = by_cause(holding.t, holding.snapshot, findings)
    assert [(row.number, bool(row.choices)) for row in cause.rows] == [
        *((each, False) for each in counted),
        (asked, True),
    ]


def test_a_game_made_again_because_the_first_never_began_is_proposed_in_its_place():
    pair = Pair.playing()
    lapsed = pair.create("R1-B1-1", joined=False)
    others = pair.create_set("R1-B1", winners=[None] * 2)
    pair.sync()
    again = pair.create("R1-B1-1", winner="Bo")
    pair.take_proposals()
    assert (pair.numbers("R1-B1"), pair.t.retired, pair.winners("R1-B1")[0]) == ([again, *others], {lapsed}, "Bo")


@pytest.fixture
def last_season():
    """Round 1 has just opened, and the site lists a finished round 1 and a round 5 game under the same name."""
    pair = Pair(Table.seated(4))
    for names, label in [
        (["Ann", "Bo"], "Round 1"),
        (["Bo", "Cy"], ""),
        (["Ann", "Zed"], "Round 1"),
        (["Di", "Cy"], "Round 5"),
    ]:
        pair.site.finish(pair.site.create(names, label), names[0])
    pair.table.open()
    return pair


def test_games_that_ended_before_their_round_opened_are_one_doubt(last_season):
    own = last_season.create("R1-B1-1", winner="Bo")
    findings = last_season.sync()
    (cause,) = by_cause(last_season.t, last_season.snapshot, findings)
    assert (len(cause.findings), list(last_season.t.numbers)) == (4, [own])
    last_season.take_proposals()
    assert (last_season.sync(), len(last_season.t.ignored)) == ((), 4)


def test_they_can_be_counted_together(last_season):
    numbers = [finding.number for finding in last_season.sync()]
    last_season.table.do(lambda _: last_season.answers.accept(numbers, always=False))
    assert (last_season.winners("R1-B1"), last_season.winners("R1-B2")[0]) == (["Ann", None, None], "Bo")
    assert last_season.kinds() == [("outsider", numbers[2])]


def test_one_with_no_time_is_known_by_a_later_game_that_ended_early(last_season):
    first = min(last_season.site.games)
    last_season.site.games[first].ended = None
    assert ("early", first) in last_season.kinds()


def test_one_that_was_numbered_by_hand_is_held_back(last_season):
    first = min(last_season.site.games)
    last_season.table.do(mg.link, "R1-B1-1", first)
    assert ("early", first) in last_season.kinds()
    assert (last_season.numbers("R1-B1")[0], last_season.winners("R1-B1")[0]) == (first, None)


def test_accepting_a_setting_does_not_accept_a_stranger_who_comes_later():
    pair = Pair.playing()
    number = pair.create("R1-B1-1", joined=False, war_fog="N")
    pair.sync()
    pair.table.do(lambda _: pair.answers.accept([number], always=False))
    pair.site.lapse(number, "Bo")
    pair.site.join(number, "Ann", "Zed")
    pair.site.finish(number, "Ann")
    assert (pair.kinds(), pair.winners("R1-B1")[0]) == ([("outsider", number)], None)


def test_a_random_map_that_is_misread_on_every_game_is_one_cause_whatever_the_titles():
    pair = Pair.playing()
    numbers = [pair.create("R1-B1-1", winner="Ann", map=title, random_map="N") for title in ("Peru", "Italy")]
    findings = pair.sync()
    assert len(by_cause(pair.t, pair.snapshot, findings)) == 1
    pair.table.do(lambda _: pair.answers.accept(numbers[:1], always=True))
    assert pair.winners("R1-B1") == ["Ann", "Ann", None]


def test_a_bombardment_made_again_for_its_label_does_not_leave_the_first_to_the_set(aiming):
    first = aiming.create("R2-X1", "Round 2", "Ann")
    aiming.create("R2-X1")
    assert aiming.kinds() == [("doubt", first)]
    assert aiming.numbers("R2-B1") == [None] * 3


def test_last_rounds_label_does_not_make_a_game_the_third_of_a_set_that_was_won_in_two():
    pair = Pair.playing()
    pair.create_set("R1-B1", winners=["Ann", "Ann"])
    pair.sync()
    pair.next_round()
    number = pair.create("R2-B1-1", "Round 1", "Bo")
    assert pair.proposed() == {number: "R2-B1"}


def test_a_stranger_is_one_again_once_the_player_has_their_own_name_back():
    pair = Pair.playing()
    pair.table.do(details.rename, "Bo", "Intruder").do(details.rename, "Intruder", "Bo")
    number = pair.create("R1-B1-1", winner="Intruder", names=["Ann", "Intruder"])
    assert number in [finding.number for finding in pair.sync()]
    assert pair.winners("R1-B1") == [None] * 3


def test_an_account_that_gave_way_to_another_during_sign_up_does_not_play_for_it():
    table = Table().do(mg.sign_up, [mg.Entrant(name) for name in ("Ann", "Ned", "Cy")])
    pair = Pair(table.do(details.rename, "Ned", "Max").do(mg.start, seed="test", keep_order=True).open())
    number = pair.create("R1-B1-1", winner="Ned", names=["Ann", "Ned"])
    assert number in [finding.number for finding in pair.sync()]
    assert pair.winners("R1-B1") == [None] * 3


def test_accepting_a_game_that_has_no_fault_does_not_accept_a_stranger_who_comes_later():
    pair = Pair.playing()
    number = pair.create("R1-B1-1", joined=False)
    pair.sync()
    pair.table.do(lambda _: pair.answers.accept([number], always=False))
    pair.site.lapse(number, "Bo")
    pair.site.join(number, "Ann", "Intruder")
    pair.site.finish(number, "Ann")
    assert pair.kinds() == [("outsider", number)]


def test_a_strangers_win_that_was_counted_is_a_finding_once_the_player_has_their_own_name_back():
    pair = Pair.playing()
    pair.table.do(details.rename, "Bo", "Intruder")
    number = pair.create("R1-B1-1", winner="Intruder", names=["Ann", "Intruder"])
    assert pair.kinds() == []
    pair.table.do(details.rename, "Intruder", "Bo")
    assert pair.kinds() == [("disagreement", number)]
    pair.table.do(lambda _: pair.answers.accept([number], always=False))
    assert pair.kinds() == []
