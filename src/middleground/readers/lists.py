"""The text of a list or a table that someone has saved, and the limits on its length."""

import re

from middleground.engine.errors import BadInput
from middleground.files.text import decode

MAX_LINES = 20_000
MAX_RUN = 399  # characters outside ASCII, one after another
SAVE_INSTEAD = "Save it as .xlsx, CSV or plain text instead."

_OTHER_FORMATS: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture",
}
_MARKUP = re.compile(r"\s*+<(?:\?xml|!doctype|html|table|meta)[\s>]", re.IGNORECASE)
# Composing Unicode takes quadratic time on a pile of accents.
_ENDLESS_WORD = re.compile(rf"(?<![^\x00-\x7f])[^\x00-\x7f]{{{MAX_RUN + 1}}}")


def list_text(data: bytes) -> str:
    """The text of a list or a table. Any other sort of document is refused by name."""
    for signature, description in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise BadInput(f"The file is {description}. {SAVE_INSTEAD}")
    # DOS programs end a file with Ctrl-Z, and joining two files leaves a byte order mark in the middle.
    text = decode(data).replace("\ufeff", "").rstrip("\x1a")
    text = re.sub("[\v\f\x85\u2028\u2029]", "\n", text).rstrip("\n")
    text = re.sub(r"(?m)^```\w*$", "", text)  # the fence around a list from a chat
    if _MARKUP.match(text):
        raise BadInput(f"The file is a web page or XML. {SAVE_INSTEAD}")
    check_limits(text)
    return text


def check_limits(text: str, first_line: int = 1) -> None:
    """Refuses text that runs past the last line allowed, or holds an endless run of symbols."""
    if first_line + text.count("\n") > MAX_LINES:
        raise BadInput(f"The file is too long: the limit is {MAX_LINES:,} lines.")
    if text.isascii():
        return
    word = _ENDLESS_WORD.search(text)
    if word:
        line = first_line + text.count("\n", 0, word.start())
        raise BadInput(f"Line {line} holds a run of symbols, and the limit is {MAX_RUN} in a row. Remove it.")
