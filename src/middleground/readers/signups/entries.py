"""One line of a list, parted into its names and what is said of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from middleground.readers.signups.notes import NUMBER, RANK, RESERVE, only_details
from middleground.readers.signups.words import is_name, is_predicate, likeliest_name
from middleground.readers.tables import unguard, unquote, whole_number

PLAYER_TAG = re.compile(r"\[player\](.{0,80}?)\[/player\]", re.IGNORECASE)
_JOINERS = re.compile(r"(?:[\s,;/|&+.-]|\band\b|\bvs?\b|\([^()]*\))*+", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(
    r"\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|(?<=[\s(:,]\d),\d{3}(?!\d)|([,;\t]| [|/•] | vs?\.? )", re.IGNORECASE
)
_NOTE = re.compile(
    r" [-–—=~]+(?: |$)|(?<=\w)- | -(?=\w)| ?(?:[–—]|(?<!-)(?:--++ |-++>)|<-|→|←)|: | [(\[{]| //"
    r"|(?<=\w)\((?=[^()]{1,60}\)(?:$| ))| ?[✓✔✅❌✗✘]"
)
_BARE_DETAIL = re.compile(
    rf" (?:(?:{NUMBER} )?(?:(?:not |non-?)?premium|freemium|reserve|{RESERVE} \d)\b|{NUMBER} ?(?:points|pts|[PF]$)"
    rf"|score:? \d|\d,\d{{3}}$)",
    re.IGNORECASE,
)
_AFTER_BRACKETS = re.compile(r" ?[(\[{]\w{1,12}[)\]}] ?(\w.{0,40})")
_NOTE_OR_NAME = "This could be a note or another player."
_ANSWERS = {"yes": "premium", "no": "freemium"}
_LEAD_IN = re.compile(rf"(?:{RANK})?[\W\d_]*+", re.IGNORECASE)


@dataclass(slots=True)
class Entry:
    name: str
    note: str = ""
    unsure: str | None = None  # why it may not be a name; `name` is then only a guess
    tagged: bool = False


def split_entries(text: str, numbered: bool) -> list[Entry]:
    return list(_tagged(text, numbered) if PLAYER_TAG.search(text) else _untagged(text, numbered))


def _tagged(text: str, numbered: bool) -> Iterator[Entry]:
    before, *rest = PLAYER_TAG.split(text)
    listing = bool(_LEAD_IN.fullmatch(before)) and (numbered or not is_predicate(rest[-1]))
    if before.rstrip().endswith((",", ";", "&", " and")):
        others = _untagged_among(before)
        listing = listing or bool(others)
        yield from others
    for name, note in zip(rest[::2], rest[1::2], strict=True):
        if name.strip():
            unsure = None if listing else "This player is mentioned, but may not be signing up."
            yield Entry(name, note, unsure, tagged=True)
        others = _untagged_among(note) if note.lstrip().startswith((",", ";", "&", "and ")) else []
        yield from others
        listing = listing and bool(_JOINERS.fullmatch(note) or only_details(note) or others)


def _untagged_among(text: str) -> list[Entry]:
    """What may be names whose tags were forgotten."""
    entries = [_entry(piece) for piece in _pieces(re.sub(r"&|\band\b", ",", text)) if not only_details(piece)]
    return [Entry(entry.name, unsure=_NOTE_OR_NAME) for entry in entries if not entry.unsure]


def _untagged(text: str, numbered: bool) -> Iterator[Entry]:
    if unquote(text) != text:
        yield Entry(unguard(unquote(text)))
        return
    text = re.sub(r"(?i)\[/?player\]", "", text)  # one of a pair
    entries: list[Entry] = []
    in_note = False
    pieces = _pieces(text)
    # A lone F or Major in a row of names is as likely a name as a detail.
    details = [piece for piece in pieces if only_details(piece)]
    stray = details[0] if len(details) == 1 and len(pieces) > 3 and details[0].isalpha() else None
    for piece in pieces:
        if piece == stray and not in_note:
            entries.append(Entry(piece, unsure=_NOTE_OR_NAME))
            continue
        if entries and (in_note or only_details(piece) or piece.lower() in _ANSWERS or piece.startswith(("- ", "("))):
            entries[-1].note += f", {_ANSWERS.get(piece.lower(), piece)}"
            continue
        entry = _entry(piece)
        # After "Ann - away, back soon" the note goes on; after "Ann (1712), Bob" it is over.
        in_note = not (only_details(entry.note) or entry.note.endswith((")", "]")))
        if entry.unsure and len(entries) == 1:
            entries[0].note += f", {piece}"
        if entry.name or not entry.unsure or len(entries) != 1:
            entries.append(entry)
    if len(entries) == 2 and numbered and not re.search(r" vs?\.? ", text, re.IGNORECASE):
        entries[1].unsure = _NOTE_OR_NAME
    if len(entries) > 1 and whole_number(entries[0].name) is not None:
        entries[0].unsure = "This number could be a score or a name."
    yield from entries


def _pieces(text: str) -> list[str]:
    pieces, start = [], 0
    for mark in _BETWEEN_NAMES.finditer(text):
        if mark[1]:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    last = text[start:]
    if any(pieces):
        # The end of "Ann, Bob and Cy."
        pieces += re.split(r" (?:and|&) ", re.sub(r"(?<=\w{3})\.$", "", last), maxsplit=1)
    else:
        pieces.append(last)
    return list(filter(None, map(str.strip, pieces)))


def _entry(piece: str) -> Entry:
    if re.match(r"=\w+\(", piece):
        return Entry(piece)  # the brackets of a formula hold no note
    cut = mark.start() if (mark := _NOTE.search(piece, 1)) else len(piece)
    if (bare := _BARE_DETAIL.search(piece, 0, cut)) and only_details(piece[bare.start() : cut]):
        cut = bare.start()
    name, note = unquote(piece[:cut].strip()), piece[cut:]
    if (after := _AFTER_BRACKETS.fullmatch(note)) and is_name(after[1]) and not only_details(after[1]):
        return Entry(piece, unsure="The brackets could hold a note or be part of the name.")
    if is_name(name):
        return Entry(name, note)
    return Entry(likeliest_name(name) or "", note, "This does not read as just a name.")
