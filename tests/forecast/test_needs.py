import re
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

import middleground as mg
from middleground.engine.model.progress import score
from middleground.forecast.exact.needs import needs
from tests.forecast.brute import endings, half_played, tied
from tests.support.play import Table, names


def said(table):
    return {table.t.name_of(need.player): need.text for need in needs(table.t)}


def titles(table):
    return {table.t.name_of(need.player): need.title for need in needs(table.t)}


def comes_true(t, player, text, ending):
    """Reads the sentence as a player would."""
    swings = {
        match: 0 if winner is None else 1 if winner == player else -1
        for match, winner in ending.sets.items()
        if player in match.players and not score(t, match).decided
    }
    both = sorted(swings.values())
    hit_by = [t.name_of(holder) for holder, target in ending.hits if target == player]
    facts = {
        "the middle": player in ending.middle,
        "winning the middle": player in ending.middle,
        "not being hit by any bombardment": not hit_by,
        "if the round puts everyone out and nobody had more": not ending.settled.ring and ending.stays(player),
    }
    if len(both) == 2:
        facts |= {
            "winning both sets": both[0] == 1,
            "winning either set": both[1] == 1,
            "winning one set": both[1] == 1,
            "not losing the other": both[0] >= 0,
            "losing neither set": both[0] >= 0,
            "not losing both sets": both[1] >= 0,
        }
    for match, swing in swings.items():
        for name in (f"set {match.label}", f"the set against {t.name_of(match.opponent(player))}"):
            facts |= {f"winning {name}": swing == 1, f"not losing {name}": swing >= 0}

    def fact(words):
        if words in facts:
            return facts[words]
        if most := re.fullmatch(r"taking at most (\d+) hits?", words):
            return len(hit_by) <= int(most[1])
        return not set(re.fullmatch("not being hit by (.*)", words)[1].split(" or ")) & set(hit_by)

    clauses = re.search("stays in (?:only )?(.*)", text)[1].split(", or ")
    return any(
        facts[clause] if clause in facts else all(map(fact, re.split(", | and ", clause.removeprefix("by "))))
        for clause in clauses
    )


def check_against_brute_force(t):
    every = list(endings(t))
    for need in needs(t):
        stays = [ending.stays(need.player) for ending in every]
        assert need.fate == ("safe" if all(stays) else "depends" if any(stays) else "out")
        if need.fate == "depends" and "sure of a tie-break" not in need.text:
            assert [comes_true(t, need.player, need.text, ending) for ending in every] == stays, need
        leaders = {ending.settled.verdict.leaders for ending in every}
        leads = [need.player in each for each in leaders]
        title = "clinched" if leaders == {(need.player,)} else "possible" if any(leads) else "gone"
        assert need.title == (title if t.current.final else None)
        assert ("sure of a tie-break" in need.text) == (need.title == "possible" and all(leads))
        yield need


@pytest.mark.heavy
def test_fates_titles_and_sentences_match_brute_force():
    seen = Counter()
    for seed in range(300):
        for need in check_against_brute_force(half_played(seed, most_players=5).t):
            seen.update([need.fate, need.title, *re.findall("everyone out|not losing|at most|set R|either", need.text)])
    kinds = ["safe", "out", "depends", "clinched", "possible", "gone", "everyone out", "not losing", "at most", "set R"]
    assert all(seen[kind] for kind in kinds), seen


@pytest.mark.heavy
def test_the_title_race_with_several_middles_matches_brute_force():
    for seed in range(12):
        chance, players = Random(seed), names(7)
        ring = {name: chance.randint(3, 4) for name in players}
        table = Table.at(8, ring, players[:1], middle_seats=3, games_per_border=1).open()
        for label, sides in chance.sample(sorted(table.matches("border").items()), 4):
            table.win(label, chance.choice(sides))
        assert len(list(check_against_brute_force(table.t))) == 7


def test_the_usual_conditions_read_plainly():
    table = Table.at(4, {"Ann": 2, "Bo": 1, "Cy": 4, "Di": 3})
    assert said(table) == {
        "Ann": "stays in by winning either set, or the middle",
        "Bo": "stays in by winning both sets, or the middle",
        "Cy": "is safe",
        "Di": "stays in by winning either set, or the middle",
    }
    table.open().win("R4-B1", "Ann", "Ann")
    assert said(table)["Ann"] == "is safe"
    assert said(table)["Bo"] == "stays in only by winning the middle"
    assert said(table.win("R4-M1", "Cy"))["Bo"] == "is out when the round closes"


def test_an_unnamed_target_threatens_everyone_but_the_holder():
    table = Table.at(4, {"Ann": 4, "Bo": 4, "Cy": 4}, ["Ann"])
    threatened = "stays in by winning either set, or by not being hit by Ann, or by winning the middle"
    assert said(table) == {"Ann": "is safe", "Bo": threatened, "Cy": threatened}
    assert said(table.do(mg.name_target, "Ann", "Cy")) == {"Ann": "is safe", "Bo": "is safe", "Cy": threatened}


def test_a_holders_own_bombardment_can_keep_their_title_hopes_alive():
    table = Table.at(8, {"Ann": 5, "Bo": 6, "Cy": 2}, ["Ann"], games_per_border=1).open()
    table.win("R8-B1", "Ann").win("R8-B2", "Bo").win("R8-B3", "Cy").win("R8-M1", "Cy")
    assert said(table)["Bo"] == "is sure of a tie-break for the title at least"
    assert titles(table) == {"Ann": "possible", "Bo": "possible", "Cy": "gone"}
    assert titles(table.do(mg.name_target, "Ann", "Cy")) == {"Ann": "gone", "Bo": "clinched", "Cy": "gone"}


def test_a_title_is_gone_when_one_of_two_rivals_must_win_their_set():
    table = Table.at(8, {"Ann": 2, "Bo": 5, "Cy": 5}, games_per_border=1).open()
    table.win("R8-B1", "Ann").win("R8-B3", "Ann").win("R8-M1", None)
    assert said(table)["Ann"] == "can no longer win the title, but is safe"


def test_there_are_no_needs_before_seating_or_after_the_end():
    assert needs(Table().t) == []
    assert needs(Table.seated(4).play_out().t) == []


def test_the_last_player_left_by_drop_outs_has_won():
    table = Table.at(3, {"Ann": 1, "Bo": 9}).open().do(mg.withdraw, "Bo")
    assert said(table) == {"Ann": "wins the title: their rivals have dropped out", "Bo": "has dropped out"}


def test_a_player_returned_by_a_ruling_rules_out_a_wipeout():
    table = Table.at(3, {"Ann": 1, "Bo": 1, "Cy": 1}, attrition=5).open().win("R3-M1", None).do(mg.withdraw, "Cy")
    assert said(table)["Ann"] == "stays in only if the round puts everyone out and nobody had more"
    table.do(mg.make_ruling, "Back from holiday", "Cy", 2, returns=True)
    assert [need.fate for need in needs(table.t)] == ["out", "out", "safe"]


@pytest.mark.parametrize(
    ("games", "ann", "bo"),
    [
        ([], "takes the title by winning 2 of the 3 games left against Bo", None),
        (["Ann"], "takes the title by winning 1 of the 2 games left against Bo", None),
        (["Ann", "Bo"], "takes the title by winning the last game against Bo", None),
        (["Ann", None], None, "must win the last game against Ann to have the set played again"),
        (["Ann", None, "Bo"], "must win the set against Bo when it is played again", None),
        (["Ann", "Ann"], "has clinched the title", "is out of the tie-break"),
    ],
)
def test_a_tiebreak_set_says_what_is_left_to_win(games, ann, bo):
    texts = said(tied(2).open().win("R8-T1", *games))
    assert (texts["Ann"] if ann else None, texts["Bo"] if bo else None) == (ann, bo)


def test_a_tiebreak_of_several_is_one_game_or_heats():
    assert set(said(tied(3)).values()) == {"must win the tie-break game"}
    table = tied(13).open()
    heats = table.matches()
    table.win("R8-T1", heats["R8-T1"][0]).win("R8-T2", None)
    assert Counter(said(table).values()) == {
        "is through to the next stage of the tie-break": 1,
        "is out of the tie-break": 6,
        "must win their heat when it is played again": 6,
    }
    assert Counter(said(table.close()).values()) == {
        "is through to the next stage of the tie-break": 1,
        "must win their heat": 6,
    }


def test_needs_and_figures_load_without_numpy():
    modules = "middleground.forecast.exact.needs, middleground.forecast.simulation.figures"
    code = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
