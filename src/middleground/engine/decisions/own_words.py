"""The organiser's own words: an introduction, and a note for any round."""

import re
import unicodedata

from middleground.engine.errors import BadInput, NotFound
from middleground.engine.model.events import Events, Introduced, Noted
from middleground.engine.model.rules import MAX_ROUND
from middleground.engine.model.tournament import Tournament

MAX_WORDS = 5_000  # characters: however the forum escapes them, they fit in one post

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def introduce(t: Tournament, text: str) -> Events:
    """Replace the introduction. Empty text removes it."""
    text = _clean(text, "introduction")
    return () if text == t.intro else (Introduced(text),)


def note(t: Tournament, text: str, round: int | None = None) -> Events:
    """Replace the note for a round, past or to come. Empty text removes it."""
    number = t.round_at_hand if round is None else round
    last = t.rules.round_limit or MAX_ROUND
    if not 1 <= number <= last and number not in t.round_notes:
        raise NotFound(f"There is no round {number}: a note is for a round from 1 to {last}.")
    text = _clean(text, "note")
    return () if text == t.round_notes.get(number, "") else (Noted(number, text),)


def _clean(text: str, what: str) -> str:
    lines = unicodedata.normalize("NFC", text).splitlines()
    text = "\n".join(line.rstrip() for line in lines).strip()
    if len(text) > MAX_WORDS:
        raise BadInput(f"The {what} has {len(text):,} characters, and the limit is {MAX_WORDS:,}.")
    found = _UNPRINTABLE.search(text)
    if found:
        raise BadInput(f"The {what} holds an unprintable character (U+{ord(found[0]):04X}).")
    return text
