from dataclasses import replace
from unittest.mock import Mock

from middleground.engine.audit import audit
from middleground.engine.decisions.creation import retitle
from middleground.engine.history import apply
from tests.support.play import Table


def test_an_undo_must_take_back_the_last_action_that_stands():
    log = Table.seated(3).open().win("R1-B1", "Ann", "Bo").undo().log
    assert audit(log) is None
    log[-1] = replace(log[-1], undoes=log[-1].undoes - 1)
    assert (audit(log).position, audit(log).kind) == (len(log), "undo")


def test_a_long_run_of_undos_applies_each_event_about_once(monkeypatch):
    table = Table.seated(3)
    for number in range(300):
        table.do(retitle, f"Ring {number}")
    for _ in range(290):
        table.undo()
    table.do(retitle, "Ring 8").undo().undo().do(retitle, "Ring 9")  # each holds only after the right undos
    remember = Mock(wraps=apply._remember)  # called for every event that is applied, undone ones too
    monkeypatch.setattr(apply, "_remember", remember)
    assert audit(table.log) is None
    assert 300 < remember.call_count < 2 * len(table.log)
