"""Users' files as bytes and as text."""

import codecs
import re

from middleground.engine.errors import BadInput

MEGABYTE = 1024 * 1024
MAX_FILE = 5 * MEGABYTE
MAX_LINES = 20_000
SAVE_INSTEAD = "Save it as .xlsx, CSV or plain text instead."

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = (
    (b"\xd0\xcf\x11\xe0", "an old Office file (.xls or .doc), or one with a password"),
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "rich text (RTF)"),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"), "a picture"),
)
_MARKUP = re.compile(r"\s*+<(?:\?xml|!doctype|html|table|meta)[\s>]", re.IGNORECASE)
# Composing Unicode takes quadratic time on a pile of accents.
_ENDLESS_WORD = re.compile(r"(?<![^\x00-\x7f])[^\x00-\x7f]{400}")


def check_size(data: bytes, limit: int = MAX_FILE) -> None:
    if len(data) > limit:
        raise BadInput(f"The file is too large: the limit is {limit // MEGABYTE} MB.")


def decode(data: bytes, limit: int = MAX_FILE) -> str:
    """Text with `\\n` line ends. Encoding detectors garble short lists of names, so the order tried is fixed."""
    check_size(data, limit)
    if data.startswith(b"SQLite format 3\0"):
        raise BadInput("The file is a whole database, such as a backup. To open it, give it as --db.")
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    for encoding in marked[:1] or _unmarked(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")


def list_text(data: bytes) -> str:
    """The text of a list or a table. Any other kind of document is refused by name."""
    check_size(data)
    for marks, kind in _OTHER_FORMATS:
        if data.startswith(marks):
            raise BadInput(f"The file is {kind}. {SAVE_INSTEAD}")
    # DOS programs end a file with Ctrl-Z, and joining two files leaves a byte order mark in the middle.
    text = decode(data).replace("\ufeff", "").rstrip("\x1a")
    text = re.sub("[\v\f\x85\u2028\u2029]", "\n", text).rstrip("\n")
    text = re.sub(r"(?m)^```\w*$", "", text)  # the fence around a list from a chat
    if _MARKUP.match(text):
        raise BadInput(f"The file is a web page or XML. {SAVE_INSTEAD}")
    check_line(text.count("\n") + 1)
    check_words(text)
    return text


def check_line(line: int) -> None:
    if line > MAX_LINES:
        raise BadInput(f"The file is too long: the limit is {MAX_LINES:,} lines.")


def check_words(text: str, first_line: int = 1) -> None:
    if not text.isascii() and (word := _ENDLESS_WORD.search(text)):
        line = first_line + text.count("\n", 0, word.start())
        raise BadInput(f"Line {line} holds a run of hundreds of symbols. Remove it.")


def _unmarked(data: bytes) -> list[str]:
    # Mostly Latin UTF-16 has a zero in every other byte.
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2:
        return ["utf-16-le"]
    if even.count(0) > len(even) / 2:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]
