"""One line of a list, parted into its names and what is said of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from middleground.formats.signup_notes import NUMBER, RANK, RESERVE, only_details
from middleground.formats.signup_words import is_name, likeliest_name
from middleground.formats.tables import unguard, unquote

PLAYER_TAG = re.compile(r"\[player\](.{0,80}?)\[/player\]", re.IGNORECASE)
_JOINERS = re.compile(r"(?:[\s,;/|&+.-]|\band\b|\bvs?\b|\([^()]*\))*+", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(
    r"\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|(?<=[\s(:,]\d),\d{3}(?!\d)|([,;\t]| [|/•] | vs?\.? )", re.IGNORECASE
)
_NOTE = re.compile(
    r" [-–—=~]+(?: |$)|(?<=\w)- | -(?=\w)| ?(?:[–—]|--+ |<-|-+>|→|←)|: | [(\[{]| //|(?<=\w)\(| ?[✓✔✅❌✗✘]"
)
_BARE_DETAIL = re.compile(
    rf" (?:(?:{NUMBER} )?(?:(?:not |non-?)?premium|freemium|reserve|{RESERVE} \d)\b|{NUMBER} ?(?:points|pts|[PF]$)"
    rf"|score:? \d|\d,\d{{3}}$)",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(rf"(?:{RANK})?[\W\d_]*+", re.IGNORECASE)


@dataclass(slots=True)
class Entry:
    name: str
    note: str = ""
    unsure: str | None = None  # why it may not be a name; `name` is then only a guess
    tagged: bool = False


def split_entries(text: str, numbered: bool) -> list[Entry]:
    return list(_tagged(text) if PLAYER_TAG.search(text) else _untagged(text, numbered))


def _tagged(text: str) -> Iterator[Entry]:
    before, *rest = PLAYER_TAG.split(text)
    listing = bool(_LEAD_IN.fullmatch(before))
    for name, note in zip(rest[::2], rest[1::2], strict=True):
        if name.strip():
            unsure = None if listing else "This player is mentioned, but may not be signing up."
            yield Entry(name, note, unsure, tagged=True)
        listing = listing and bool(_JOINERS.fullmatch(note) or only_details(note))
        # An untagged name among the tagged ones.
        if (other := re.match(r" ?(?:[,;&]|and ) ?([^,;]+)", note)) and not only_details(other[1]):
            guess = _entry(other[1].strip())
            if guess.name and not guess.unsure and guess.name != "and":
                yield Entry(guess.name, unsure="This could be a note or another player.")


def _untagged(text: str, numbered: bool) -> Iterator[Entry]:
    if unquote(text) != text:
        yield Entry(unguard(unquote(text)))
        return
    entries: list[Entry] = []
    in_note = False
    for piece in _pieces(text):
        if entries and (in_note or only_details(piece) or piece.lower() in ("yes", "no") or piece[0] in "-–("):
            entries[-1].note += f", {({'yes': 'premium', 'no': 'freemium'}).get(piece.lower(), piece)}"[:200]
            continue
        entry = _entry(piece)
        # After "Ann - away, back soon" the note goes on; after "Ann (1712), Bob" it is over.
        in_note = not (only_details(entry.note) or entry.note.endswith((")", "]")))
        if entries and entry.unsure and len(entries) == 1:
            entries[0].note += f", {piece}"
        entries.append(entry)
    if len(entries) == 2 and numbered and not re.search(r" vs?\.? ", text, re.IGNORECASE):
        entries[1].unsure = "This could be a note or another player."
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
    cut = mark.start() if (mark := _NOTE.search(piece, 1)) else len(piece)
    if (bare := _BARE_DETAIL.search(piece, 0, cut)) and only_details(piece[bare.start() : cut]):
        cut = bare.start()
    name, note = unquote(piece[:cut].strip()), piece[cut:]
    if is_name(name):
        return Entry(name, note)
    return Entry(likeliest_name(name) or "", note, "This does not read as just a name.")
