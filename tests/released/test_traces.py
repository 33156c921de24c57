"""Exports of the first release, in which a correction left a trace or a claimed score stood. They never change."""

from pathlib import Path

import pytest

import middleground as mg
from middleground.engine.audit import audit
from middleground.engine.history.log import replay
from middleground.store.export import read_archive
from tests.support.play import Table
from tests.support.round_trips import differences, play_on

# As that release read them: the round, and each player's status, territories and place.
READ = {
    "ruling": (1, [("alive", 3, 2), ("alive", 2, 4), ("alive", 3, 2), ("alive", 3, 1)]),
    "order": (1, [("alive", 1, 2), ("withdrawn", 0, 4), ("alive", 1, 2), ("alive", 1, 1)]),
    "target": (2, [("alive", 3, 1), ("alive", 0, 2), ("alive", 1, 2)]),
    "tie-break": (1, [("alive", 2, 1), ("alive", 3, 1), ("withdrawn", 0, 3)]),
    "entry": (0, [("alive", 4, 1), ("alive", 4, 1)]),
}


def log_of(sample):
    return read_archive((Path(__file__).parent / "traces" / f"{sample}.json").read_bytes()).log


@pytest.mark.parametrize("sample", READ)
def test_it_verifies_and_opens_as_the_same_tournament(sample):
    t = replay(log_of(sample))
    assert (t.round, [(each.status, each.territories, each.place) for each in mg.standings(t)]) == READ[sample]


@pytest.mark.parametrize("sample", ["ruling", "order", "tie-break"])
def test_a_further_correction_is_exact(sample):
    table = Table()
    table.log = list(log_of(sample))
    table.t = before = replay(table.log)
    table.do(mg.correct, "R1-B1-1", "Bo", "a mistake").do(mg.correct, "R1-B1-1", "Ann", "it was right")
    assert (differences(before, play_on(table, before.moment).t), audit(table.log)) == ([], None)
