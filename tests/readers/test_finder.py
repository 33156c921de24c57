import pytest

from middleground.engine.errors import BadInput
from middleground.readers.finder import read_numbers

FINDER = (
    "Tournament Game: Winter Ring - Round 2\n14412345 Enter Game\tStandard\nAutomatic\n"
    "Sequential\tLuxembourg\tNo Spoils\nChained\nFog\tRound 3\tBrass Kettle 4.9\nzorq 4.7\n"
)
CASUAL = "14412346 Enter Game\tStandard\nAutomatic\nFreestyle\tClassic\tNo Spoils\nFog\tRound 1\tQuill 4.1\n"


@pytest.mark.parametrize("tab", ["\t", " ", "    ", "\n"])
def test_the_finders_text_is_read_whatever_became_of_its_tabs(tab):
    game, *others = read_numbers((FINDER + CASUAL).replace("\t", tab).replace("\n", "\r\n").encode("utf-16")).games
    assert (game.number, game.tournament) == (14412345, "Winter Ring - Round 2")
    assert [name for name, rated in game.names if rated] == ["Brass Kettle", "zorq"]
    assert (game.settings, [each.tournament for each in others]) == ({"play_order": "sequential"}, [""])


@pytest.mark.parametrize(
    "text",
    [
        "14412345-14412347",
        "14412345 – 47",
        "1. Game 14412345\n2) 14412346\n(3) #14412347",
        "GAME #01 Game 14412345\nGame 2: [game]14412346[/game]\nGame 3 - 14412347",
        "[list=1]\n[*][b]Game 1:[/b] 14412345\n[*]#2 14412346, #3 14412347\n[/list]",
        "Games 14412345 to 14412346 and #14412347",
        "Numbers\n14412345\n\n- 14412346\n[game]14412347[/game]",
        "14412345,14412346; https://www.conquerclub.com/game.php?game=14412347",
    ],
)
def test_lists_and_ranges(text):
    assert read_numbers(text.encode()).numbers == [14412345, 14412346, 14412347]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No game number"),
        ("14,412,345", "digits alone"),
        ("14412399-01", "backwards"),
        ("1-999999999999", "the limit is 5,000"),
        ("1 14412345", "too far apart"),
        ("14412345\n1.44E+07", "Line 2"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_numbers(text.encode())
