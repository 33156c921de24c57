"""Users' files as text, within a limit of size."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE

from middleground.engine.errors import BadInput

MEGABYTE = 1024 * 1024
MAX_FILE = 5 * MEGABYTE

_EMPTY = (b"", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)
_ENCODINGS = ("utf-8", "windows-1252", "utf-16le", "utf-16be", "utf-32le", "utf-32be")  # any other would be a guess
_NOT_TEXT = "The file is not text in UTF-8, Windows-1252 or UTF-16 with a byte order mark. Save it again as UTF-8."


def check_size(data: bytes, limit: int = MAX_FILE) -> None:
    if len(data) > limit:
        raise BadInput(f"The file is too large: the limit is {limit // MEGABYTE} MB.")


def decode(data: bytes, limit: int = MAX_FILE) -> str:
    """The text of a file, with `\\n` line ends."""
    check_size(data, limit)
    if data.startswith(b"SQLite format 3\0"):
        raise BadInput("The file is a whole database, such as a backup. It can only be opened as the database.")
    if data in _EMPTY:
        return ""
    from bs4 import UnicodeDammit  # slow to import

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if decoded.original_encoding not in _ENCODINGS or decoded.contains_replacement_characters or "\0" in text:
        raise BadInput(_NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n")
