"""The casebook's verdicts are model-labelled: worked out from the clauses named in each case."""

import json
from pathlib import Path

import pytest

from middleground.engine.errors import BadInput
from middleground.readers.cases import verdicts

LINES = Path(__file__).with_name("casebook.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
PLAIN = {
    "round": 2,
    "ring": [["Ann", 2], ["Bo", 2], ["Cy", 2]],
    "holders": ["Ann"],
    "sets": ["Ann", "Bo", "Cy"],
    "middle": ["Bo"],
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_verdict_is_the_casebooks(case):
    (verdict,) = verdicts(json.dumps(case).encode())
    assert json.loads(verdict) == case["expect"]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"round": 9}, "from 1 to 8"),
        ({"round": 1}, "round 1"),
        ({"ring": [["Ann", 2]]}, "2 to 256 players"),
        ({"ring": [["Ann", 2], ["Bo", 0], ["Cy", 2]]}, "Bo has no territory"),
        ({"ring": [["Ann", 2], ["Bo", -1], ["Cy", 2]]}, "can't have -1"),
        ({"ring": [["Ann", 2], ["ANN", 2], ["Cy", 2]]}, "twice"),
        ({"sets": ["Cy", "Bo", "Cy"]}, "Cy can't win the set between Ann and Bo"),
        ({"sets": ["Ann"]}, "3 borders"),
        ({"middle": ["Ann", "Bo"]}, "1 middle game"),
        ({"middle": ["Zed"]}, "'Zed' is not in the ring"),
        ({"bombardments": [{"by": "Bo", "target": "Cy", "hit": True}]}, "Bo can't bombard"),
        ({"bombardments": [{"by": "Ann", "target": "Cy", "hit": True}] * 2}, "Ann can't bombard"),
        ({"bombardments": [{"by": "Ann", "target": "Ann", "hit": True}]}, "own target"),
        ({"bombardment": []}, "no key called 'bombardment'. Did you mean bombardments"),
        ({"rules": {"atrition": 2}}, "Did you mean attrition"),
        ({"round": True}, "round must be a whole number"),
    ],
)
def test_an_impossible_case_is_refused_with_its_line(changes, said):
    with pytest.raises(BadInput, match=f"Line 3: .*{said}"):
        list(verdicts(f"{json.dumps(PLAIN)}\n\n{json.dumps(PLAIN | changes)}\n".encode()))
