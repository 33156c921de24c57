import pytest

from middleground.engine.errors import BadInput
from middleground.engine.model.player import Entrant
from middleground.readers.signups import UnknownColumns, read_signups

CLEAN = (Entrant("Zoë K", 1712, True), Entrant("=1+1", 980, False), Entrant("12345"))

TABLES = {
    "clean": "name,score,premium\nZoë K,1712,yes\n=1+1,980,no\n12345,,\n",
    "no header": "Zoë K,1712,yes\n=1+1,980,no\n12345",
    "semicolons": "Player;Points;Membership\nZoë K;1.712;P\n=1+1;980,0;F\n12345;;",
    "tabs": "USERNAME\tSCORE\tPREMIUM\nZoë K\t1,712\tTRUE\n=1+1\t980.0\tFALSE\n12345\t-\t?",
    "a sep line": "sep=;\nZoë K;1 712;Premium\n=1+1;980;Freemium\n12345;;",
    "a title": 'Winter Ring, 2020\nPlayers,,\n,,\nname,score,premium\nZoë K,"1,712",1\n\n,,\n=1+1,980,0\n12345,,',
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
    read = read_signups(text.replace("\n", "\r\n").encode(encoding))
    assert (read.entrants, read.doubts) == (CLEAN, ())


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
        ("Ann,Canada,2100\nBob,Spain,700", "Line 1: No column is headed 'name'"),
        ("score,premium\n1712,yes\n980,no", "Line 1: No column is headed 'name'"),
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
    ],
)
def test_a_table_can_mark_reserves(text):
    read = read_signups(text.encode())
    assert (read.entrants, read.doubts) == ((Entrant("Ann"), Entrant("Bob", reserve=True)), ())


def test_a_player_marked_as_removed_is_not_brought_back():
    read = read_signups(b"name,status\nAnn,removed")
    assert (read.entrants, read.doubts[0].guess) == ((), "Ann")


def test_a_name_in_a_table_is_taken_whole():
    names = ["Salt and Pepper", "Ann - Marie", "Bob (UK)", '"Big" Al', "Player", "Open"]
    text = "name,score\n" + "".join(f"{name},1500\n" for name in names)
    assert [each.name for each in read_signups(text.encode()).entrants] == names


@pytest.mark.parametrize("cell", ["**Ann**", "<b>Ann</b>&nbsp;", "[b][player]Ann[/player][/b]", "@Ann", "1. Ann"])
def test_markup_in_a_cell_is_no_part_of_the_name(cell):
    assert read_signups(f"name,score\n{cell},1500".encode()).entrants == (Entrant("Ann", 1500),)


def test_a_title_above_a_table_with_no_header_is_not_entered():
    read = read_signups(b"Winter Ring sign-ups,,\nAnn,1712,Y\nBo,980,N")
    assert [each.name for each in read.entrants] == ["Ann", "Bo"]


def test_names_with_notes_in_brackets_keep_their_columns():
    assert read_signups(b"name,score\nBob (UK),1500").entrants == (Entrant("Bob (UK)", 1500),)


def test_a_row_above_the_header_is_a_doubt():
    read = read_signups(b"Ann,1500\nname,score\nBob,1500")
    assert (read.entrants, read.doubts[0].guess) == ((Entrant("Bob", 1500),), "Ann")


def test_scores_without_names_are_not_entered_as_names():
    with pytest.raises(UnknownColumns):
        read_signups(b",1712,yes\n,980,no")


@pytest.mark.parametrize("cell", ['"Bob\nCy"', '"Bob_x000D_\nCy\n"'])
def test_a_cell_of_several_lines_gives_every_name_and_nobody_its_score(cell):
    read = read_signups(f"name,score\nAnn,1500\n{cell},1712".encode())
    assert read.entrants == (Entrant("Ann", 1500), Entrant("Bob"), Entrant("Cy"))


@pytest.mark.parametrize(
    ("text", "ignored"),
    [
        ("Player,Rating,Country,\nAnn,1500,NL,\nBob,1600,,", ("Rating", "Country")),
        ("name,points\nAnn,1\nBob,2", ("points",)),
        ("Ann,,2\nBob,,1", ("column 3",)),
    ],
)
def test_other_columns_and_seat_numbers_are_ignored_and_named(text, ignored):
    read = read_signups(text.encode())
    assert (read.entrants, read.ignored_columns) == ((Entrant("Ann"), Entrant("Bob")), ignored)


OWN_HEADINGS = b'Spring list\nLand,"Who\nare you?",Elo,Gold\nNL,Ann,1500,yes\nUK,Bob,1600,no'


def test_unknown_headings_are_asked_about_with_a_sample_of_rows():
    with pytest.raises(UnknownColumns) as asked:
        read_signups(OWN_HEADINGS)
    assert asked.value.headings == ("Land", "Who are you?", "Elo", "Gold")
    assert asked.value.rows == [("NL", "Ann", "1500", "yes"), ("UK", "Bob", "1600", "no")]


@pytest.mark.parametrize("answer", [("who are you?", "ELO", "Gold"), ("2", "3", "4"), ("2", "Elo", "4")])
def test_columns_are_chosen_by_heading_or_number(answer):
    read = read_signups(OWN_HEADINGS, dict(zip(["name", "score", "premium"], answer, strict=True)))
    assert (read.entrants, read.doubts) == ((Entrant("Ann", 1500, True), Entrant("Bob", 1600, False)), ())
    assert read.ignored_columns == ("Land",)


def test_a_chosen_column_wins_over_a_known_heading_and_leaves_the_others():
    read = read_signups(b"Name,Alias,Score\nAnn Lee,zorq,1712", {"name": "Alias"})
    assert (read.entrants, read.ignored_columns) == ((Entrant("zorq", 1712),), ("Name",))


def test_a_first_row_that_may_be_headings_is_a_doubt():
    read = read_signups(b"Alias,Land\nAnn,NL\nBob,UK", {"name": "1"})
    assert ([each.name for each in read.entrants], [doubt.guess for doubt in read.doubts]) == (
        ["Ann", "Bob"],
        ["Alias"],
    )


@pytest.mark.parametrize(("columns", "cause"), [({"name": "9"}, "no column '9'"), ({"age": "1"}, "not 'age'")])
def test_a_column_that_is_not_there_is_refused(columns, cause):
    with pytest.raises(BadInput, match=cause):
        read_signups(OWN_HEADINGS, columns)


def test_a_doubtful_row_keeps_what_could_be_read():
    (row,) = read_signups(b"name,score,premium\nAnn,1712,gold").candidates
    assert (row.name, row.entrant.score, row.choice, bool(row.doubt)) == ("Ann", 1712, "entered", True)


@pytest.mark.parametrize("table", [b"name,score,premium\nAnn,1,712,yes", b"score,name,premium\n1,712,Ann,yes"])
def test_a_score_split_by_its_comma_is_a_doubt_that_offers_the_whole_of_it(table):
    (row,) = read_signups(table).candidates
    assert (row.entrant, "without a comma" in row.doubt) == (Entrant("Ann", 1712, True), True)
