"""Users' files as bytes and as text."""

import codecs

from middleground.engine.errors import BadInput

MEGABYTE = 1024 * 1024
MAX_FILE = 5 * MEGABYTE

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def check_size(data: bytes, limit: int = MAX_FILE) -> None:
    if len(data) > limit:
        raise BadInput(f"The file is too large: the limit is {limit // MEGABYTE} MB.")


def decode(data: bytes, limit: int = MAX_FILE) -> str:
    """Text with `\\n` line ends. Encoding detectors garble short lists of names, so the order tried is fixed."""
    check_size(data, limit)
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    for encoding in marked[:1] or _unmarked(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")


def _unmarked(data: bytes) -> list[str]:
    # Mostly Latin UTF-16 has a zero in every other byte.
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2:
        return ["utf-16-le"]
    if even.count(0) > len(even) / 2:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]
