from dataclasses import replace

import pytest

from middleground.engine.audit import audit
from middleground.engine.decisions.creation import retitle
from tests.support.play import Table


def test_an_undo_must_take_back_the_last_action_that_stands():
    log = Table.seated(3).open().win("R1-B1", "Ann", "Bo").undo().log
    assert audit(log) is None
    log[-1] = replace(log[-1], undoes=log[-1].undoes - 1)
    assert (audit(log).position, audit(log).kind) == (len(log), "undo")


@pytest.mark.slow
def test_a_long_run_of_undos_verifies():
    table = Table.seated(3)
    for number in range(300):
        table.do(retitle, f"Ring {number}")
    for _ in range(290):
        table.undo()
    table.do(retitle, "Ring 8").undo().undo().do(retitle, "Ring 9")  # each holds only after the right undos
    assert audit(table.log) is None
