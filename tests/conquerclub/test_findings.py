import pytest

from middleground.cli.sync_json import finding_data
from middleground.conquerclub.matching.findings import Finding
from middleground.engine.model.commands import Accept, Bombard, Correct, Ignore, Link, RecordResult, Remake, Rename

UNUSED = dict.fromkeys(("game", "number", "player", "new_name", "reason", "target"))


@pytest.mark.parametrize(
    ("remedy", "line", "parts"),
    [
        (Accept((7,)), "accept 7", {"number": 7}),
        (Ignore((7,)), "ignore 7", {"number": 7}),
        (Link("R1-B2-1", 7), "link R1-B2-1 7", {"game": "R1-B2-1", "number": 7}),
        (Remake("R1-M1", reason="a b"), 'remake R1-M1 --reason "a b"', {"game": "R1-M1", "reason": "a b"}),
        (RecordResult("R1-M1", "Big *"), 'result R1-M1 "Big *"', {"game": "R1-M1", "player": "Big *"}),
        (
            Correct("R1-M1", "Ann", reason="why"),
            "correct R1-M1 Ann --reason why",
            {"game": "R1-M1", "player": "Ann", "reason": "why"},
        ),
        (Rename("Ann", "$(x)"), "rename Ann '$(x)'", {"player": "Ann", "new_name": "$(x)"}),
        (Bombard("Ann", "Bo"), "bombard Ann Bo", {"player": "Ann", "target": "Bo"}),
    ],
)
def test_a_finding_keeps_its_released_json(remedy, line, parts):
    assert finding_data(Finding("doubt", "Look.", "R1-M1", 7, (remedy,))) == {
        "kind": "doubt",
        "message": "Look.",
        "game": "R1-M1",
        "number": 7,
        "proposal": None,
        "remedies": [{"action": line.split()[0], "command": line, **UNUSED, **parts}],
    }
