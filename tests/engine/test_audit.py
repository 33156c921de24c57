from dataclasses import replace

from middleground.engine.audit import audit
from tests.support.play import Table


def test_an_undo_must_take_back_the_last_action_that_stands():
    log = Table.seated(3).open().win("R1-B1", "Ann", "Bo").undo().log
    assert audit(log) is None
    log[-1] = replace(log[-1], undoes=log[-1].undoes - 1)
    assert (audit(log).position, audit(log).kind) == (len(log), "undo")
