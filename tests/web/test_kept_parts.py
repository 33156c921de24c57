"""Parts of pages are kept between results. A page with kept parts must be the page without them."""

import re

import pytest
from django.core.cache import caches

from middleground.engine.model import commands as c
from tests.support.play import Table
from tests.support.stored import stored


def page_text(organiser, address):
    caches["default"].clear()
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", organiser.get(address).content.decode())


@pytest.mark.parametrize("address", ["/t/winter-ring/", "/t/winter-ring/console/results/"])
@pytest.mark.parametrize(
    "change",
    [
        c.RecordResult("R1-B1-1", "Ann"),
        c.RecordResult("R1-B1", "Bo", forfeit=True),
        c.Link("R1-B1-1", 14000001),
        c.Rename("Ann", "Annika"),
        c.Replace("Cy", "Newcomer", score=2000, premium=True),
        c.Withdraw("Bo"),
    ],
    ids=lambda change: change.verb,
)
def test_no_kept_part_is_out_of_date(organiser, address, change):
    saved = stored(Table.seated(4).open())
    saved.run(c.SetOptions(odds=False))
    saved.run(c.RecordResult("R1-B1-2", "Ann"))
    before = page_text(organiser, address)
    saved.run(change)
    with_kept_parts = page_text(organiser, address)
    caches["template_fragments"].clear()
    assert before != with_kept_parts == page_text(organiser, address)
