"""Forms that edit what is there, sent as a browser sends them: with every field."""

import pytest

import middleground as mg
from middleground.engine.model import commands as c
from tests.support.console import do, said
from tests.support.play import Table
from tests.support.stored import stored

NED = {"player": "Ned", "new_name": "Ned", "score": 2500, "premium": "true", "waiver": ""}


@pytest.fixture
def saved(organiser):
    return stored(Table().do(mg.sign_up, [mg.Entrant("Ned", 2500, True, site_id=7)]))


def test_another_name_does_not_get_the_score_that_was_filled_in(organiser, saved):
    do(organiser, "edit", **NED | {"new_name": "Max"})
    assert saved.load().t.member("Max").score is None


def test_emptying_the_waiver_withdraws_it(organiser, saved):
    saved.run(c.Waive("Ned", reason="champion"))
    do(organiser, "edit", **NED)
    assert saved.load().t.member("Ned").waiver is None


@pytest.mark.parametrize("field", ["score", "premium"])
def test_emptying_a_known_detail_is_refused(organiser, saved, field):
    assert "but not emptied" in said(do(organiser, "edit", **NED | {field: ""}))


def test_an_emptied_exponent_is_refused(organiser, saved):
    assert "can't be empty" in said(do(organiser, "set", tournament="Winter Ring", exponent=""))
