"""The rows of an xlsx workbook, within limits that keep the reading short."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from middleground.engine.errors import BadInput, Refusal
from middleground.engine.text import join_words, quoted
from middleground.files.text import MAX_FILE, MEGABYTE, check_size
from middleground.readers.lists import SAVE_INSTEAD, check_limits
from middleground.readers.tables import MAX_COLUMNS, Row

MAX_UNPACKED = 50 * MEGABYTE
MAX_XML = 8 * MEGABYTE
MAX_ELEMENTS = 150_000  # a cell takes two to four
MAX_SHEETS = 20
MAX_ROWS = 3 * 1_048_576  # three whole sheets, since a stray cell may stand in the last row

_OTHER_PACKAGES = {
    "content.xml": "an OpenDocument file (.ods or .odt)",
    "word/document.xml": "a Word document (.docx)",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "Index/Document.iwa": "a Numbers or Pages document",
}
_XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*+<")
_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")
# A formula with no value after it. One that gives text (t="str") may rightly have an empty value.
_UNSAVED_FORMULA = re.compile(rb'<c (?![^<>]*t="str")[^<>]*>\s*<f[^<>]*>[^<]*</f>\s*+(?!<v>[^<])')


class _SheetRow(NamedTuple):
    title: str
    line: int
    values: tuple[object, ...]


def is_package(data: bytes) -> bool:
    """Whether the file is a zip archive, as a workbook is."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_workbook(data: bytes, has_header: Callable[[list[Row]], object]) -> list[Row]:
    """The rows of the only visible sheet that holds anything, or else of the only one with the right header."""
    check_size(data)
    try:
        _check_package(data)
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(data)
    except Refusal:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each fail in ways of their own
        raise BadInput("The workbook is damaged or cut short. Save it again, as .xlsx or CSV.") from error
    if len(sheets) > 1:
        sheets = {title: rows for title, rows in sheets.items() if has_header(rows)} or sheets
    if len(sheets) > 1:
        titles = join_words(map(quoted, sheets), most=4)
        raise BadInput(f"The table could be on any of the sheets {titles}. Save the right one alone, or as CSV.")
    return next(iter(sheets.values()), [])


def _check_package(data: bytes) -> None:
    """Refuses what is no workbook, or would take long to read. openpyxl sets no limits of its own."""
    with ZipFile(BytesIO(data)) as package:
        if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED:
            raise BadInput(f"The workbook is too large: the limit is {MAX_UNPACKED // MEGABYTE} MB when unpacked.")
        names = package.namelist()
        for name, description in _OTHER_PACKAGES.items():
            if name in names:
                raise BadInput(f"The file is {description}. {SAVE_INSTEAD}")
        if "[Content_Types].xml" not in names:
            raise BadInput(f"The file is a zip archive. {SAVE_INSTEAD}")
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in package.infolist()):
            raise BadZipFile  # zipfile unpacks other methods without regard to the stated size
        contents = [package.open(part).read(part.file_size) for part in package.infolist()]
    xml = b"".join(content for content in contents if _XML_START.match(content))
    elements = xml.count(b"<") - xml.count(b"</")
    if len(xml) > MAX_XML:
        raise _too_much(f"{MAX_XML // MEGABYTE} MB of XML")
    if elements > MAX_ELEMENTS:
        raise _too_much(f"{MAX_ELEMENTS:,} XML elements, which is some {MAX_ELEMENTS // 3:,} cells")
    if len(_SHEET.findall(xml)) > MAX_SHEETS:
        raise _too_much(f"{MAX_SHEETS} sheets")
    if _UNSAVED_FORMULA.search(xml):
        raise BadInput("The workbook has a formula without its value. Open it in a spreadsheet and save it again.")


def _too_much(limit: str) -> BadInput:
    return BadInput(
        f"The workbook holds too much: the limit is {limit}. Copy the table to a new workbook, or save it as CSV."
    )


def _sheets(data: bytes) -> dict[str, list[Row]]:
    """The filled rows of each visible sheet that has any, by the sheet's title."""
    sheets: dict[str, list[Row]] = {}
    characters = 0  # a small file can repeat one long text in every cell
    for count, (title, line, values) in enumerate(_rows(data)):
        if count >= MAX_ROWS:
            raise _too_much(f"{MAX_ROWS:,} rows, empty ones too")
        if characters > MAX_FILE:
            raise _too_much(f"{MAX_FILE:,} characters in its cells")
        if values.count(None) == len(values):
            continue
        cells = list(map(_text, values))
        if any(cells):
            characters += sum(map(len, cells))
            check_limits("\t".join(cells).replace("\n", " "), line)
            sheets.setdefault(title, []).append(Row(line, cells))
    return sheets


def _rows(data: bytes) -> Iterator[_SheetRow]:
    from openpyxl import load_workbook  # slow to import, and most lists are text

    with closing(load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # the stated size is often wrong
                for line, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
                    yield _SheetRow(sheet.title, line, values)


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            # 1.712 as a number is a fraction, and must not pass for 1,712.
            return str(int(value)) if value.is_integer() else f"{value:f}"
    return str(value).strip()
