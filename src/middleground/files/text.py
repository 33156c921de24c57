"""Users' files as text, within a limit of size."""

from codecs import BOM_UTF8

from middleground.engine.errors import BadInput

MEGABYTE = 1024 * 1024
MAX_FILE = 5 * MEGABYTE

_NOT_TEXT = "The file is not text in UTF-8, Windows-1252 or UTF-16 with a byte order mark. Save it again as UTF-8."


def check_size(data: bytes, limit: int = MAX_FILE) -> None:
    if len(data) > limit:
        raise BadInput(f"The file is too large: the limit is {limit // MEGABYTE} MB.")


def decode(data: bytes, limit: int = MAX_FILE) -> str:
    """The text of a file, with `\\n` line ends."""
    check_size(data, limit)
    if data.startswith(b"SQLite format 3\0"):
        raise BadInput("The file is a whole database, such as a backup. It can only be opened as the database.")
    try:
        # Not left to the library, which takes short UTF-8 text such as `★Ace★` for Windows-1252.
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes  # slow to import

        match = from_bytes(data, cp_isolation=["utf_16", "utf_32", "cp1252"], threshold=1.0).best()
        if match is None or data.startswith(BOM_UTF8):
            raise BadInput(_NOT_TEXT) from None
        text = str(match)
    if "\0" in text:
        raise BadInput(_NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n")
