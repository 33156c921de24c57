import subprocess
import sys
from datetime import date
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from middleground.engine.errors import BadInput
from middleground.engine.model import commands as c
from middleground.engine.model.player import Entrant
from middleground.readers.results import read_results
from middleground.readers.signups import read_signups

SHEET = "xl/worksheets/sheet1.xml"
TABLE = [["name", "score"], ["zorq", 1712]]
ZORQ = (Entrant("zorq", 1712),)


def workbook(*sheets, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for at, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Tab {at + 1}")
        sheet.sheet_state = "hidden" if at in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(stream := BytesIO())
    return stream.getvalue()


def package(parts, method=ZIP_DEFLATED):
    with ZipFile(stream := BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def edited(old, new, part=SHEET, rows=TABLE):
    with ZipFile(BytesIO(workbook(rows))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert old in parts[part]
    return package(parts | {part: parts[part].replace(old, new)})


def with_rows(xml):
    return edited("</sheetData>", f"{xml}</sheetData>")


def test_a_workbook_reads_like_a_clean_table():
    rows = [["Winter Ring"], [], [None, "Points", "Player", "Premium"], [None, 1712.0, 12345, True]]
    rows += [[], [None, "1,500", "Ann", False]]
    assert read_signups(workbook(rows)).entrants == (Entrant("12345", 1712, True), Entrant("Ann", 1500, False))


def test_results_come_from_a_workbook_with_their_row_numbers():
    rows = [["Game", "Winner", "Number"], [], ["R1-B1-1", 12345, 14412345.0], ["R1-B1-2"]]
    assert read_results(workbook(rows)) == {3: c.RecordResult("R1-B1-1", "12345", number=14412345)}


def test_a_list_pasted_into_one_column_is_read_as_a_paste():
    assert read_signups(workbook([["Players:"], [], ["1. zorq (1712)"]])).entrants == ZORQ


def test_a_formula_gives_its_saved_value_even_if_that_is_empty():
    formulas = '<row r="3"><c r="A3" t="str"><f>X1</f><v>Ann</v></c><c r="B3" t="str"><f>X2</f><v></v></c></row>'
    assert read_signups(with_rows(formulas)).entrants == (*ZORQ, Entrant("Ann"))


def test_a_date_for_a_name_and_a_fraction_for_a_score_are_doubts():
    read = read_signups(workbook([*TABLE, [date(2020, 3, 4), 1500], ["Ann", 1.712]]))
    assert (read.entrants, [doubt.line for doubt in read.doubts]) == (ZORQ, [3, 4])


def test_the_sheet_with_the_header_is_chosen_and_hidden_ones_are_passed_over():
    assert read_signups(workbook([["Ask about prizes"]], [], TABLE, [["name"], ["Old"]], hidden=[3])).entrants == ZORQ


@pytest.mark.parametrize("size", ["A1:A1", "A1:XFD1048576"])
def test_the_size_that_a_sheet_claims_is_not_believed(size):
    assert read_signups(edited("A1:B2", size)).entrants == ZORQ


@pytest.mark.slow
def test_an_empty_cell_in_the_far_corner_is_passed_over():
    assert read_signups(with_rows('<row r="1048576"><c r="XFD1048576"/></row>')).entrants == ZORQ


REFUSED = {
    "sheets 'Tab 1' and 'Tab 2'": lambda: workbook(TABLE, TABLE),
    "damaged or cut short": lambda: workbook(TABLE)[:-200],
    "damaged": lambda: with_rows("<row"),
    "is damaged": lambda: edited("<worksheet", '<!DOCTYPE w [<!ENTITY a "b">]><worksheet'),
    "formula without its value": lambda: workbook([*TABLE, ["=A2", 1500]]),
    "Line 3 holds a run": lambda: workbook([*TABLE, ["★" * 400]]),
    "5,242,880 characters.*save it as CSV": lambda: workbook([["a" * 30_000]] * 200),
    "workbook is damaged": lambda: package({"[Content_Types].xml": "<a/>" * 200_000}, ZIP_BZIP2),
    "to a new workbook": lambda: package({"[Content_Types].xml": "", "sheet.bin": "<a/>" * 200_000}),
    "50 MB": lambda: package({SHEET: b" " * (50 * 1024 * 1024 + 1)}),
    "5 MB": lambda: b"PK\x03\x04" + bytes(5 * 1024 * 1024),
    "20,000 lines": lambda: with_rows('<row r="20001"><c r="A20001"><v>1</v></c></row>'),
    "150,000 XML elements": lambda: with_rows("<row/>" * 200_000),
    "8 MB of XML": lambda: with_rows(f"<!--{'a' * 9_000_000}-->"),
    "3,145,728 rows": lambda: with_rows('<row r="99999999999"/>'),
    "20 sheets": lambda: workbook(*[[]] * 21),
    r"\.ods.*Save it as": lambda: package({"content.xml": ""}),
    r"\.docx.*Save it as": lambda: package({"[Content_Types].xml": "", "word/document.xml": ""}),
    "zip archive": lambda: package({"players.csv": "zorq"}),
}


@pytest.mark.parametrize(("message", "make"), REFUSED.items(), ids=REFUSED)
@pytest.mark.slow
def test_a_workbook_that_cannot_be_read_is_refused_with_the_cause(message, make):
    with pytest.raises(BadInput, match=message):
        read_signups(make())


def test_reading_text_does_not_load_openpyxl():
    script = (
        "import sys; from middleground.readers import results, signups;"
        "signups.read_signups(b'a'); results.read_results(b'a,b'); print('openpyxl' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b"False"
