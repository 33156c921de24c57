import pytest

from middleground.conquerclub.matching.labels import Label, label_text, read_label


@pytest.mark.parametrize(
    ("tournament", "text"),
    [
        ("Ring - 2026", ""),
        ("RING – 2026 - R1-B1", "r1-b1"),
        ("Ring - 2026 - Round 1 - B1", "round 1 - b1"),
        ("Ring - 20261", None),
        ("Ring - R1-B1", None),
        ("Big Ring - 2026", None),
    ],
)
def test_the_label_is_what_follows_our_whole_name(tournament, text):
    assert label_text(tournament, "Ring - 2026") == text


@pytest.mark.parametrize("text", ["r2-b1", "r2 b1", "r2b1", "r02-b01", "round 2 - b1", "r2-b1: ann v bo", "(r2_b1)"])
def test_a_label_is_read_however_it_was_typed(text):
    assert read_label(text, ["Ann", "Bo"]) == Label(2, "border", "R2-B1")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("r2-b10", Label(2, "border", "R2-B10")),
        ("r2-b1-3", Label(2, "border", "R2-B1", "R2-B1-3")),
        ("round 3 bombardment", Label(3, "bombardment")),
        ("r2 v middle man", Label()),
        ("r2-b1 or r3-b1", Label()),
        ("juniors - r2-b1", Label(2, "border", "R2-B1", foreign=True)),
        ("round 2 - r2-b1", Label(2, "border", "R2-B1")),
    ],
)
def test_a_label_says_no_more_than_it_does(text, label):
    assert read_label(text, ["R2", "Middle Man"]) == label
