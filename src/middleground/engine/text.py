"""Names and reasons as people type them, and small helpers for writing sentences."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from middleground.engine.errors import BadInput

MAX_NAME = 64
MAX_TITLE = 100
MAX_REASON = 500

# Invisible marks that come along when text is copied from a web page. Joiners stay: some scripts need them.
_INVISIBLE = dict.fromkeys(
    [0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)
# Letters that Unicode doesn't take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "\u0131": "i"}
)


def tidy(text: str) -> str:
    """One line, single-spaced, in composed Unicode."""
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


def clean(text: str, what: str, limit: int) -> str:
    """Tidy text that is fit to be stored and shown anywhere, or a refusal that calls it `what`."""
    text = tidy(text)
    if not text.strip("\u200c\u200d"):
        raise BadInput(f"The {what} is empty.")
    if len(text) > limit:
        raise BadInput(f"The {what} {quoted(text)} is too long: the limit is {limit} characters.")
    for character in text:
        if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
            raise BadInput(f"The {what} {quoted(text)} holds an unprintable character (U+{ord(character):04X}).")
    return text


def clean_name(text: str) -> str:
    return clean(text, "name", MAX_NAME)


def clean_reason(text: str) -> str:
    return clean(text, "reason", MAX_REASON)


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Names with the same key are the same player: they differ only in case, spacing or Unicode form."""
    return tidy(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()))


def alphabetical(name: str) -> tuple[str, str]:
    """A key for sorting names as people look for them: Éowyn under E, _zed under Z, and Ann2 before Ann10."""
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(_PLAIN_LETTERS)
    plain = "".join(character for character in letters if character.isalnum() or character == " ").strip()
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(MAX_TITLE), plain), name


def quoted(text: str, limit: int = 40) -> str:
    """Unchecked input, made short and printable for a message."""
    shown = "".join(character if character.isprintable() else "?" for character in text[:limit])
    return f"'{shown}{'…' if len(text) > limit else ''}'"


def did_you_mean(text: str, choices: Iterable[str]) -> str:
    """A sentence that suggests the nearest choice, to append to a message; empty if none is near."""
    by_key = {name_key(choice): choice for choice in choices}
    key = name_key(text[:MAX_TITLE])
    near = get_close_matches(key, by_key, n=1, cutoff=0.5) or [each for each in by_key if key and key in each]
    return f" Did you mean {by_key[near[0]]}?" if near else ""


def join_words(words: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """`a, b and c`; past `most`, `a, b and 3 more`."""
    items = list(words)
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def plural(number: int, noun: str) -> str:
    """`1 territory`, `2 territories`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun[:-1]}ies" if noun.endswith("ry") else f"{number:,} {noun}s"
