import pytest
from hypothesis import given

import middleground as mg
from middleground.readers.rulesfile import read_rules, write_rules
from tests.support.play import any_rules, seeded


@seeded(20)
@given(any_rules)
def test_written_rules_read_back_the_same(rules):
    assert read_rules(write_rules(rules).encode()) == rules


def test_a_file_states_only_what_differs_from_its_preset():
    rules = read_rules('preset = "single"\r\nround_limit = 5\r\n[middle]\r\nfog = false\r\n'.encode("utf-8-sig"))
    assert rules == mg.Rules(
        games_per_border=1, round_limit=5, middle=mg.GameSettings(play_order="freestyle", fog=False)
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("atrition = 1", "no setting called 'atrition'. Did you mean attrition"),
        ("[middle]\nfogg = true", "'middle.fogg'. Did you mean fog"),
        ("games_per_border = 2", "must be odd"),
        ("starting_territories = 0", "starting_territories must be from 1"),
        ("middle_seats = 13", "from 3 to 12"),
        ("max_players = 257", "from 2 to 256"),
        ("attrition = true", "attrition must be a whole number"),
        ("attrition = 1.5", "attrition must be a whole number"),
        ('landless_holder = "goes"', 'landless_holder must be "stays" or "middle-only"'),
        ('[one_v_one]\nspoils = "lots"', 'one_v_one.spoils must be "none", '),
        ("middle = 3", "middle must be a table"),
        ('[[middle_maps]]\nfewest = 2\nmost = 6\nmaps = ["Classic"]', "games of 7 players"),
        ("[[middle_maps]]\nfewest = 2\nmost = 12\nmaps = []", "1 to 300 maps"),
        ("[[middle_maps]]\nfewest = 2", "lacks its setting"),
        ('preset = "fast"', "no preset called 'fast'"),
        ("silent_holder = “draw”", "straight quotes"),
        ("round_limit: 5", "line 1"),
    ],
)
def test_a_bad_rules_file_names_the_cause(text, said):
    with pytest.raises(mg.BadRules, match=said):
        read_rules(text.encode())
