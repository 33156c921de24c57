"""After a click the organiser is left on the page that they were on, and it tells the truth."""

import re

import pytest

from tests.support.console import CONSOLE, do, said
from tests.support.play import Table
from tests.support.stored import stored


def middle_won():
    return Table.seated(5).open().win("R1-M1", "Cy")


@pytest.mark.parametrize("table", [middle_won(), middle_won().finish_games().close()], ids=["early", "between rounds"])
def test_naming_a_target_for_a_round_that_is_not_open_stays_on_results(organiser, table):
    stored(table)
    form = {"holder": "Cy", "target": "Ann", "round": 2, "back": "results"}
    reply = organiser.post(f"{CONSOLE}do/bombard/", form, headers={"HX-Request": "true"})
    assert reply.status_code == 200
    assert "Change target" in reply.text


def test_a_click_on_an_earlier_rounds_results_stays_on_that_round(organiser):
    stored(middle_won().finish_games().close().open())
    address = re.search(r'hx-post="([^"]*/pick/[^"]*)"', organiser.get(f"{CONSOLE}results/?round=1").text)[1]
    reply = organiser.post(address, {"back": "results"}, headers={"HX-Request": "true"})
    assert 'id="R1-M1"' in reply.text


def test_a_sync_that_found_the_first_game_no_longer_says_that_the_site_has_none(organiser, site):
    table = Table.seated(4).open()
    stored(table)
    do(organiser, "sync")
    assert "showed no games" in said(organiser.get(f"{CONSOLE}results/"))
    site.create_for(table.t, "R1-B1-1")
    do(organiser, "sync")
    assert "showed no games" not in said(organiser.get(f"{CONSOLE}results/"))
