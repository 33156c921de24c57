"""R13, and who gets a free place."""

from dataclasses import replace

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.decisions import details, signup
from middleground.engine.decisions.creation import change_rules
from middleground.engine.model.events import RulesChanged, SignedUp
from middleground.engine.model.player import eligibility
from middleground.present.views.narrative import entries
from tests.engine.test_signup import listings, signed_up
from tests.support.play import Table

CLAIMED = mg.Entrant("Ann", 1700, True)
CONFIRMED = mg.Entrant("Ann", 1700, True, site_id=11)


def site_says(score, site_id=11):
    return lambda t: details.edit(t, "Ann", score, True, site_id)


def typed(score):
    return lambda t: details.edit(t, "Ann", score)


def pasted(score):
    return lambda t: mg.sign_up(t, [mg.Entrant("Ann", score, True)])


def rules(**changes):
    return lambda t: change_rules(t, replace(t.rules, **changes))


@pytest.mark.parametrize(
    ("entrant", "steps", "verdict"),
    [
        (CLAIMED, [site_says(1200)], "fails"),
        (CLAIMED, [typed(1210)], "fails"),
        (CLAIMED, [pasted(1210)], "fails"),
        (CLAIMED, [rules(min_score=1900)], "fails"),
        (CLAIMED, [site_says(1200), pasted(1700)], "fails"),
        (CLAIMED, [site_says(1200), site_says(1600)], "passed"),
        (CLAIMED, [site_says(1700), site_says(1200)], "passed"),
        (CLAIMED, [lambda t: mg.start(t, "s"), site_says(1200)], "passed"),
        (CONFIRMED, [site_says(1200)], "passed"),
        (CONFIRMED, [site_says(1200), rules(round_limit=3)], "passed"),
        (CONFIRMED, [site_says(1200), rules(min_score=1500)], "fails"),
        (CONFIRMED, [site_says(1200, site_id=12)], "fails"),
        (CONFIRMED, [rules(min_score=1900)], "fails"),
        (CONFIRMED, [rules(min_score=1650), site_says(1200)], "passed"),
        (CONFIRMED, [typed(2000), rules(min_score=1900), site_says(1700)], "fails"),
    ],
)
def test_only_a_pass_that_the_site_confirmed_stands_and_nobody_is_removed(entrant, steps, verdict):
    table = signed_up(entrant, "Bo")
    for step in steps:
        table.do(step)
    assert (eligibility(table.t.rules, table.t.player("Ann")), listings(table)["Ann"]) == (verdict, "entered")


def test_the_start_names_each_who_fails_on_a_line_with_the_minimum():
    table = signed_up(CLAIMED, mg.Entrant("Bo", 2000, True), "Cy").do(details.edit, "Cy", premium=False)
    with pytest.raises(mg.AgainstRules) as refused:
        table.do(rules(min_score=1900)).do(mg.start, "s")
    lines = refused.value.message.splitlines()[1:]
    assert [(line.split()[0], "1900" in line) for line in lines] == [("Ann", True), ("Cy", True)]


def test_a_pass_that_no_figures_support_does_not_verify():
    table = signed_up(mg.Entrant("Ann", 900, True, site_id=11)).do(site_says(1000))
    for at in (1, 2):
        log = list(table.log)
        log[at] = replace(log[at], events=(replace(log[at].events[0], passed=True),))
        assert audit(log).position == at + 1


def full_field():
    return signed_up("Ann", "Bo", mg.Entrant("Cy", reserve=True), "Di", "Ed", max_players=2)


def entered(table):
    return [name for name, listing in listings(table).items() if listing == "entered"]


def test_raising_the_cap_admits_those_waiting_for_room_in_order_and_no_reserve():
    table = full_field().do(rules(max_players=3)).do(mg.sign_up, [mg.Entrant("Flo")])
    assert entered(table) == ["Ann", "Bo", "Di"]
    assert entered(table.do(rules(max_players=9))) == ["Ann", "Bo", "Di", "Ed", "Flo"]


def test_a_gap_in_a_full_field_goes_to_a_reserve_when_nobody_else_waits():
    table = full_field().do(signup.remove, "Ann").do(signup.remove, "Bo")
    assert entered(table) == ["Di", "Ed"]
    assert entered(table.do(signup.remove, "Di")) == ["Cy", "Ed"]


def test_in_a_format_1_log_those_waiting_for_room_come_before_a_newcomer():
    old = [("Ann", "entered"), ("Bo", "waiting"), ("Cy", "entered"), ("Di", "waiting")]
    events = [SignedUp(id, name, listing, None, None, False) for id, (name, listing) in enumerate(old, 1)]
    table = Table(mg.Rules(max_players=2)).do(lambda _: (*events, RulesChanged(mg.Rules(max_players=3))))
    assert entered(table.do(signup.add, mg.Entrant("Ed"))) == ["Ann", "Cy", "Di"]


def test_a_player_made_a_reserve_gives_their_place_to_the_first_waiting():
    table = full_field().do(signup.make_reserve, "Ann")
    assert entered(table) == ["Bo", "Di"]
    assert entered(table.do(rules(max_players=9))) == ["Bo", "Di", "Ed"]


def test_waiving_for_someone_removed_enters_them_and_says_so_until_the_start():
    table = signed_up("Ann", "Bo", "Cy").do(signup.remove, "Ann").do(signup.remove, "Cy")
    table.do(details.waive, "Ann", "a friend")
    assert (entered(table), entries(table.log)[-1].lines[0]) == (["Ann", "Bo"], "Entered: Ann.")
    with pytest.raises(mg.WrongPhase, match="Cy was removed"):
        table.do(mg.start, "s").do(details.waive, "Cy", "a friend")


@pytest.mark.parametrize(
    ("step", "unknown"),
    [(typed(1800), True), (site_says(1700), False), (lambda t: details.rename(t, "Ann", "An"), False)],
)
def test_a_name_that_the_site_does_not_know_stays_marked_until_it_is_changed_or_found(step, unknown):
    table = signed_up(CONFIRMED).do(details.mark_unknown_to_site, "Ann").do(step)
    assert (table.t.member("Ann").unknown_to_site, audit(table.log)) == (unknown, None)
