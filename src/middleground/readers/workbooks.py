"""The rows of an xlsx workbook, within limits that keep the reading short."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from middleground.engine.errors import BadInput, Refusal
from middleground.engine.text import join_words, quoted
from middleground.files.text import MAX_FILE, MEGABYTE, SAVE_INSTEAD, check_line, check_size, check_words
from middleground.readers.tables import MAX_COLUMNS, Row

MAX_UNPACKED = 50 * MEGABYTE
# What openpyxl's time depends on. A cell takes two to four elements of XML, and styles take far longer than cells.
_BUDGETS = {"bytes": 8 * MEGABYTE, "elements": 150_000, "attributes": 400_000, "styles": 20_000}
_FORMULA_BUDGET = MEGABYTE // 2
MAX_SHEETS = 20
_SHEET_ROWS = 1_048_576

_OTHER_PACKAGES = {
    "content.xml": "an OpenDocument file (.ods or .odt)",
    "word/document.xml": "a Word document (.docx)",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "Index/Document.iwa": "a Numbers or Pages document",
}
_UNSAVED_FORMULA = re.compile(rb"</(?:\w{1,9}:)?f>(?!<(?:\w{1,9}:)?v>[^<])")
_TOO_MUCH = "The workbook holds too much besides the table. Copy the table to a new workbook, or save it as CSV."


def is_package(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_workbook(data: bytes, has_header: Callable[[list[Row]], object]) -> list[Row]:
    """The rows of the only visible sheet that holds anything, or else of the only one with the right header."""
    check_size(data)
    try:
        formulas = _inspect(data)
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(data, formulas)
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


def _inspect(data: bytes) -> bool:
    """Refuses what is no workbook or would take long to read, and tells whether a formula may lack its value."""
    with ZipFile(BytesIO(data)) as package:
        parts = package.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise BadInput(f"The workbook is too large: the limit is {MAX_UNPACKED // MEGABYTE} MB when unpacked.")
        names = set(package.namelist())
        kinds = [kind for name, kind in _OTHER_PACKAGES.items() if name in names]
        if kinds or "[Content_Types].xml" not in names:
            raise BadInput(f"The file is {kinds[0] if kinds else 'a zip archive'}. {SAVE_INSTEAD}")
        spent: Counter[str] = Counter()
        formulas = False
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            with package.open(part) as stream:
                content = stream.read(part.file_size)
            if content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
                _spend(spent, part.filename, content)
                formulas = formulas or bool(_UNSAVED_FORMULA.search(content))
        return formulas


def _spend(spent: Counter[str], name: str, xml: bytes) -> None:
    elements = xml.count(b"<") - xml.count(b"</")
    styles = elements if "styles" in name or "workbook" in name else 0
    spent.update(bytes=len(xml), elements=elements, attributes=xml.count(b" "), styles=styles)
    if any(spent[what] > budget for what, budget in _BUDGETS.items()):
        raise BadInput(_TOO_MUCH)


def _open(data: bytes, values: bool) -> Any:
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(BytesIO(data), read_only=True, data_only=values, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    parts = [relation.target for _, relation in reader.parser.find_sheets()]
    if len(parts) > MAX_SHEETS or len(set(parts)) < len(parts):
        raise BadInput(_TOO_MUCH)
    reader.read()
    return reader.wb


def _sheets(data: bytes, formulas: bool) -> dict[str, list[Row]]:
    sheets: dict[str, list[Row]] = {}
    characters = 0
    for title, line, cells in _filled_rows(data, formulas):
        characters += sum(map(len, cells))
        if characters > MAX_FILE:
            raise BadInput(_TOO_MUCH)
        check_line(line)
        check_words("\t".join(cells), line)
        sheets.setdefault(title, []).append(Row(line, cells))
    return sheets


def _filled_rows(data: bytes, formulas: bool) -> Iterator[tuple[str, int, list[str]]]:
    # openpyxl gives either a formula or its saved value, and a formula may have been saved without one.
    values = _rows(data, values=True)
    pairs = zip(values, _rows(data, values=False), strict=True) if formulas else ((row, row) for row in values)
    budget = _FORMULA_BUDGET  # a shared formula is written out afresh for every cell
    for (title, line, saved), (_, _, typed) in pairs:
        budget -= sum(len(str(cell.value)) for cell in typed if cell.data_type == "f") if formulas else 0
        if budget < 0:
            raise BadInput(_TOO_MUCH)
        cells = list(map(_text, saved, typed))
        if any(cells):
            yield title, line, cells


def _rows(data: bytes, values: bool) -> Iterator[tuple[str, int, tuple[Any, ...]]]:
    """The rows that are in the file, without the gaps between them."""
    rows_left = 3 * _SHEET_ROWS
    with closing(_open(data, values)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # the stated size is often wrong
            previous = None
            for line, row in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
                rows_left -= 1 if row is previous else MAX_COLUMNS
                if rows_left < 0:
                    raise BadInput(_TOO_MUCH)
                if row is not previous:  # a gap is one empty row, over and over
                    yield sheet.title, line, row
                previous = row


def _text(saved: Any, typed: Any) -> str:
    value = saved.value
    if value is None:
        never_worked_out = saved.data_type == "n" and isinstance(typed.value, str)
        return typed.value if never_worked_out else ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, float):
        return f"{value:f}"  # 1.712 as a number is a fraction, and must not pass for 1,712
    return str(value).upper() if isinstance(value, bool) else str(value).strip()
