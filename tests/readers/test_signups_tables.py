import pytest

from middleground.engine.errors import BadInput
from middleground.engine.model.player import Entrant
from middleground.readers.signups import SignupList, read_signups

CLEAN = SignupList((Entrant("Zoë K", 1712, True), Entrant("=1+1", 980, False), Entrant("12345")), ())

TABLES = {
    "clean": "name,score,premium\nZoë K,1712,yes\n=1+1,980,no\n12345,,\n",
    "no header": "Zoë K,1712,yes\n=1+1,980,no\n12345",
    "semicolons": "Player;Points;Membership\nZoë K;1.712;P\n=1+1;980,0;F\n12345;;",
    "tabs": "USERNAME\tSCORE\tPREMIUM\nZoë K\t1,712\tTRUE\n=1+1\t980.0\tFALSE\n12345\t-\t?",
    "a sep line": "sep=;\nZoë K;1 712;Premium\n=1+1;980;Freemium\n12345;;",
    "a title": 'Winter Ring, 2020\nPlayers,,\n,,\nname,score,premium\nZoë K,"1,712",1\n\n,,\n=1+1,980,0\n12345,,',
    "a title and no header": "Winter Ring sign-ups,,\nZoë K,1712,Y\n=1+1,980,N\n12345,,",
    "another order": ",Premium?,#,Country,Score (today),CC name\n,y,1,NL,1712,Zoë K\n,n,2,,980,'=1+1\n,,3,,,12345\n,,4",
    "numbered rows": "1\tZoë K\t1712\tyes\n2\t=1+1\t980\tno\n3\t12345\n4\t",
    "padding": ' name , score , premium \n"Zoë K" , 1712 , yes\n =1+1 , 980 , no\n="12345",,',
    "a repeated header": "name,score,premium\nZoë K,1712,yes\nName,Score,Premium\n=1+1,980,no\n12345",
    "a form": 'Timestamp,Name,What is your username?,Points,Premium,Notes\n1/2/20,Zoe,Zoë K,1712,Yes,"a\nb"\n'
    "1/2/20,Al,=1+1,980,No,\n1/3/20,Bo,12345,,,",
    "bars": "| name | score | premium |\n|---|---|---|\n| Zoë K | 1712 | yes |\n| =1+1 | 980 | no |\n| 12345 | | |",
    "a code block": "[code]name,score,premium\nZoë K,1712,yes\n=1+1,980,no\n12345,,[/code]",
    "a chat's fence": "```csv\nZoë K,1712,yes\n=1+1,980,no\n12345,,\n```",
    "the opposite question": "name,score,freemium\nZoë K,1712,no\n=1+1,980,yes\n12345,,",
}


@pytest.mark.parametrize("text", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_as_people_save_it_reads_like_a_clean_one(text, encoding):
    assert read_signups(text.replace("\n", "\r\n").encode(encoding)) == CLEAN


@pytest.mark.parametrize("header", ["name,score,premium\n", "\n"])
@pytest.mark.parametrize(
    ("row", "cause", "guess"),
    [
        ("Bob,lots,yes", "'lots'", "Bob"),
        ("Bob,17.5,yes", "'17.5'", "Bob"),
        ("Bob,-5,yes", "'-5'", "Bob"),
        ("Bob,1712,gold", "'gold'", "Bob"),
        ("Bob,9999999,yes", "higher than any", "Bob"),
        ("Bob,1,712,yes", "without a comma", "Bob"),
        ("Bob;1712;yes", "not separated", "Bob"),
        (",1712,yes", "no name", None),
        ("#NAME?,1712,yes", "spreadsheet's error", None),
        ("4-Mar,1712,yes", "a date", None),
        ("1.23E+11,1712,yes", "rounded", None),
        ("Total,3000,", "totals", "Total"),
        ('"Bob\nCy",1712,yes', "several lines", "Bob"),
    ],
)
def test_a_bad_row_is_a_doubt_that_names_its_line_and_cause(header, row, cause, guess):
    read = read_signups(f"{header}Ann,1500,yes\n{row}\nDee,1500,no\nEve,1500,no".encode())
    assert [each.name for each in read.entrants] == ["Ann", "Dee", "Eve"]
    (doubt,) = read.doubts
    assert (doubt.line, doubt.guess) == (3, guess)
    assert cause in doubt.reason


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('name,score\n"Ann,1500\nBob,1500', "Line 2 has a quotation mark"),
        ("name,score,Score\nAnn,1,2", "Line 1 has two columns headed 'score'"),
        ("who,score\nAnn,1500", "Line 1: No column is headed 'name'"),
        ("name,score\nAnn" + ",1" * 100, "Line 2 is too wide"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_by_line(text, message):
    with pytest.raises(BadInput, match=message):
        read_signups(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "name,reserve\nAnn,no\nBob,yes",
        "name,status\nAnn,entered\nBob,waiting",
        "name,score\nAnn,\nReserves,\nBob,",
        "Ann,\nBob,reserve",
        "Players,Reserves\nAnn,Bob",
    ],
)
def test_a_table_can_mark_reserves(text):
    assert read_signups(text.encode()) == SignupList((Entrant("Ann"), Entrant("Bob", reserve=True)), ())


def test_a_player_marked_as_removed_is_not_brought_back():
    read = read_signups(b"name,status\nAnn,removed")
    assert (read.entrants, read.doubts[0].guess) == ((), "Ann")


def test_a_name_in_a_table_is_taken_whole():
    names = ["Salt and Pepper", "Ann - Marie", "Bob (UK)", '"Big" Al', "Player", "Open", "[b]x[/b]"]
    text = "name,score\n" + "".join(f"{name},1500\n" for name in names)
    assert [each.name for each in read_signups(text.encode()).entrants] == names


def test_names_with_notes_in_brackets_keep_their_columns():
    assert read_signups(b"name,score\nBob (UK),1500").entrants == (Entrant("Bob (UK)", 1500),)


def test_scores_are_not_taken_for_missing_names():
    read = read_signups(b",1712,yes\n,980,no")
    assert (read.entrants, [doubt.reason for doubt in read.doubts]) == ((), ["The row has no name."] * 2)


def test_a_row_above_the_header_is_a_doubt():
    read = read_signups(b"Ann,1500\nname,score\nBob,1500")
    assert (read.entrants, read.doubts[0].guess) == ((Entrant("Bob", 1500),), "Ann")
