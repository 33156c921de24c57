import pytest

from middleground.engine.errors import BadInput
from middleground.engine.model import commands as c
from middleground.readers.results import read_results

TABLES = {
    "clean": "game,winner,number\nR1-B1-1,Zoë K,14412345\nR1-B1-2,=1+1,\n",
    "no header": "R1-B1-1,Zoë K,14412345\nR1-B1-2,=1+1\nR1-B1-3",
    "a title": "Winter Ring, round 1\n\nGAME;Won by;Game #\nR1-B1-1;Zoë K;14.412.345\n;;\nR1-B1-2;=1+1;-",
    "a title and no header": "Winter Ring results\t\t\nR1-B1-1\tZoë K\t14412345.0\nRound 2\nR1-B1-2\t=1+1",
    "a title with a comma": "Winter Ring, round one\nR1-B1-1,Zoë K,14412345\nR1-B1-2,=1+1,",
    "a sep line": "sep=;\n;R1-B1-1;Zoë K;#14412345\n;R1-B1-2;=1+1",
    "an export filled in": "round,label,game,players,number,winner\n"
    '1,R1-B1,R1-B1-1,"a, b","14,412,345",Zoë K\n1,R1-B1,R1-B1-2,"a, b",,\'=1+1\n1,R1-B1,R1-B1-3,"a, b",oops,',
    "links": "Winner,Game,Number\nZoë K,R1-B1-1,https://example.org/game.php?game=14412345\nwinner,game,number\n"
    "=1+1,R1-B1-2",
}


@pytest.mark.parametrize("text", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_results_as_people_save_them_read_like_clean_ones(text, encoding):
    rows = [(row.game, row.winner, row.number) for row in read_results(text.encode(encoding)).values()]
    assert rows == [("R1-B1-1", "Zoë K", 14412345), ("R1-B1-2", "=1+1", None)]


def test_a_row_knows_its_line_in_the_file():
    data = b'sep=,\ngame,winner,notes\nR1-B1-1,,"two\nlines"\n\nR1-B1-2,Victor'
    assert read_results(data) == {6: c.RecordResult("R1-B1-2", "Victor", number=None)}


def test_a_winner_named_like_a_heading_is_a_winner():
    assert read_results(b"R1-B1-1,Winner") == {1: c.RecordResult("R1-B1-1", "Winner", number=None)}


@pytest.mark.parametrize("data", [b"", b"game,winner\n", b"game,winner\nR1-B1-1,"])
def test_a_table_with_no_winners_gives_no_results(data):
    assert read_results(data) == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game,winner\n,zorq", "Line 2: There is a winner, 'zorq', but no game"),
        ("R1-B1-1,zorq,soon", "Line 1: The game number 'soon'"),
        ("R1-B1-1,zorq,0", "Line 1: The game number '0'"),
        ("R1-B1-1,zorq,1.44E+07", "Line 1: The game number"),
        ("R1-B1-1,zorq,14,412,345", "Line 1: The game number is split"),
        ("R1-B1-1,#NAME?", "Line 1: .* spreadsheet's error"),
        ("R1-B1-1," + "z" * 300, "Line 1: The name .* too long"),
        ("game,player\nR1-B1-1,zorq", "Line 1: No column is headed 'winner'"),
        ("fixture,winner\nR1-B1-1,zorq", "Line 1: No column is headed 'game'"),
        ("game,winner,winner\nR1-B1-1,a,b", "Line 1 has two columns"),
        ("R1-B1-1 zorq", "Line 1: A result is a game and its winner"),
        ("game,winner\nR1-B1-1;zorq", "Line 2: .* not separated"),
        ("R1-B1-1 zorq\nR1-B1-2,zorq", "Line 1: .* not separated"),
        ('R1-B1-1,"zorq\nR1-B1-2,zorq', "Line 1 has a quotation mark"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(BadInput, match=message):
        read_results(text.encode())
