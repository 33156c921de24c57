"""A whole export as blocks of text for a forum post, so that the thread alone can restore the tournament.

The export is compressed and written in Base64. That text is the *record*. It is cut into *pieces* that each fit a post.
A *block* is one piece between a BEGIN mark and an END mark, under a heading with its length and the record's checksum.
"""

import bz2
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from hashlib import sha256

from middleground.engine.errors import BadInput
from middleground.engine.text import join_words
from middleground.files.text import MEGABYTE
from middleground.store.export import MAX_ARCHIVE, Archive, read_archive, write_archive

PIECE_LENGTH = 40_000
LINE_LENGTH = 76

_BEGIN, _END = "BEGIN MIDDLEGROUND RECORD", "END MIDDLEGROUND RECORD"
# Forums and editors change spacing, so the reader first drops all that is outside Base64's alphabet.
_ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_OUTSIDE_ALPHABET = bytes(set(range(256)) - set(_ALPHABET))
_CODE_BOX_HEADING = re.compile("CodeSelectall|CODESELECTALL")
# With the opening mark this is longer than any player's name, so no name in a post can pass for a block.
_HEADING = re.compile(r"(?:piece(\d{1,4})of(\d{1,4}))?checksum([0-9a-f]{32})length(\d{1,6})characters")
_MAX_MARKS = 10_000

_CUT = "The record in the post is cut short. Copy the post again, with all of the record from BEGIN to END."
_DAMAGED = "The record in the post has been changed or damaged. Copy the post again, or use an export."


@dataclass(frozen=True, slots=True)
class _Piece:
    number: int
    count: int
    checksum: str  # of all the pieces together
    text: str | None  # None if it is cut short


def write_rescue(archive: Archive) -> list[str]:
    """One block of plain text, or several if it is long. Each belongs in a code box."""
    packed = b64encode(bz2.compress(write_archive(archive))).decode().rstrip("=")
    pieces, checksum = _split(packed, PIECE_LENGTH), _checksum(packed)
    blocks = []
    for number, piece in enumerate(pieces, 1):
        begin = f"{_BEGIN} piece {number} of {len(pieces)}" if len(pieces) > 1 else _BEGIN
        heading = f"checksum {checksum} length {len(piece)} characters"
        blocks.append("\n".join([begin, heading, *_split(piece, LINE_LENGTH), _END]))
    return blocks


def read_rescue(text: str) -> Archive | None:
    """The verified export in a post's BBCode, or in text copied from its page. None if there is no sign of one."""
    if len(text) > MAX_ARCHIVE:
        raise BadInput(f"The text is too long: the limit is {MAX_ARCHIVE // MEGABYTE} MB.")
    letters = _CODE_BOX_HEADING.sub("", _letters(text))
    _, *blocks = letters.split(_letters(_BEGIN), _MAX_MARKS)
    ends = letters.count(_letters(_END))
    if not blocks and not ends:
        return None
    pieces = [piece for piece in map(_piece, blocks) if piece]
    if not pieces:
        raise BadInput(_DAMAGED if blocks and ends else _CUT)
    packed = _joined(pieces, lost_a_beginning=ends > len(pieces))
    if _checksum(packed) != pieces[0].checksum:
        raise BadInput(_DAMAGED)
    return read_archive(_unpack(packed))


def _piece(block: str) -> _Piece | None:
    """`block` is all that follows an opening mark. None if it has no heading."""
    heading = _HEADING.match(block)
    if not heading:
        return None
    number, count, checksum, length = heading.groups(default="1")
    text, end, _ = block[heading.end() :].partition(_letters(_END))
    return _Piece(int(number), int(count), checksum, text if end and len(text) >= int(length) else None)


def _joined(pieces: list[_Piece], lost_a_beginning: bool) -> str:
    """The pieces' text in order. They may come in any order, and more than once."""
    if len({(piece.checksum, piece.count) for piece in pieces}) > 1:
        raise BadInput(
            "The text holds records from different times or tournaments. Copy only the parts of the newest first post."
        )
    numbers = range(1, pieces[0].count + 1)
    whole = {piece.number: piece.text for piece in pieces if piece.text is not None}
    missing = [number for number in numbers if number not in whole]
    if not missing:
        return "".join(whole[number] for number in numbers)
    if lost_a_beginning or any(piece.number not in whole for piece in pieces):
        raise BadInput(_CUT)
    raise BadInput(
        f"The record is in {len(numbers)} pieces, and this text lacks piece "
        f"{join_words([str(number) for number in missing], most=6)}. "
        "The rest is in another part of the post: open its spoiler, and paste all the parts together."
    )


def _unpack(packed: str) -> bytes:
    try:
        # One byte over the limit is enough for the export's reader to refuse it.
        return bz2.BZ2Decompressor().decompress(b64decode(packed + "=="), MAX_ARCHIVE + 1)
    except (ValueError, OSError):
        raise BadInput(_DAMAGED) from None


def _letters(text: str) -> str:
    """The text with only the characters of Base64's alphabet left in it."""
    return text.encode("ascii", "ignore").translate(None, _OUTSIDE_ALPHABET).decode()


def _split(text: str, length: int) -> list[str]:
    return [text[start : start + length] for start in range(0, len(text), length)]


def _checksum(packed: str) -> str:
    return sha256(packed.encode()).hexdigest()[:32]
