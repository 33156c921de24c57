"""What looks like a plain list, and says something else."""

import pytest

from middleground.readers.signups import read_signups


def entered(text, team_size=1):
    found = read_signups(text.replace(" / ", "\n").encode(), team_size=team_size)
    return [each.name for each in found.entrants if not each.reserve]


def tagged(*notes):
    return " / ".join(f"{at}. [player]p{at}x[/player] - {note}" for at, note in enumerate(notes, 1))


@pytest.mark.parametrize(
    ("text", "players"),
    [
        (tagged("is playing", "is playing", "is not playing", "is not playing"), []),
        (tagged("withdrew", "withdrew", "withdrew"), []),
        (tagged("2 wins so far", "0 wins so far", "3 wins so far"), ["p1x", "p2x", "p3x"]),
        ("1. [color=green]Ann[/color] / 2. [color=red]Bo[/color] / 3. [color=green]Cy[/color]", ["Ann", "Cy"]),
        ("1. Ann / 2. [color=red]Bo[/color] / 3. Cy / 4. [color=red]Di[/color]", ["Ann", "Cy"]),
        ("1. Player1 - 1700 / 2. Player2 - 1800", ["Player1", "Player2"]),
        ("Group Alpha / ann / bob / Group Bravo / cyd / dee", []),
        ("Red Group / ann / bob / Blue Group / cyd / dee", []),
        ("1. ann / 2. bob withdrew / 3. cyd dropped / 4. dee", ["ann", "dee"]),
    ],
)
def test_only_the_certain_are_entered(text, players):
    assert entered(text) == players


def test_a_word_that_is_counted_with_the_names_does_not_make_reserves_of_the_rest():
    found = read_signups(b"1. ann\n2. bob\n3. Sub\n4. cyd\n5. dee")
    assert not any(each.reserve for each in found.entrants)
    assert {"cyd", "dee"} <= set(found.doubts[-1].names)


@pytest.mark.parametrize("lead", ["Withdrawn:", "OUT -"])
def test_a_withdrawal_is_not_a_teams_name(lead):
    assert entered(f"1. {lead} Ann & Bo / 2. Cy & Di / 3. Ed & Flo", team_size=2) == ["Cy & Di", "Ed & Flo"]
