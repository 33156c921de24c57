"""A warning about characters that the forum may not be able to store."""

import re
import unicodedata

from middleground.engine.text import join_words

# phpBB 3.0 keeps text in MySQL's three-byte UTF-8, which has no room for a character past U+FFFF.
_FOUR_BYTES = re.compile("[\U00010000-\U0010ffff]")


def emoji_warning(text: str) -> str:
    """What to tell the organiser before they copy `text`; empty if the forum can store all of it."""
    found = list(dict.fromkeys(_FOUR_BYTES.findall(text)))
    if not found:
        return ""
    # With its name, since a console may have no picture for it.
    named = [f"{each} ({unicodedata.name(each, 'a symbol').lower()})" for each in found]
    them = "it" if len(found) == 1 else "them"
    return (
        f"This text holds {join_words(named, most=5)}. The forum may refuse a text with an emoji. "
        f"If it shows an error, take {them} out and send the text again."
    )
