"""What a new seed may hold. Players copy it from a post to check the draws, so a post must show it unchanged."""

import re

from middleground.engine.errors import BadInput
from middleground.engine.text import MAX_TITLE, clean, quoted
from middleground.present.forum import bbcode as bb
from middleground.present.forum.emoji import emoji_warning

_ADDRESS = re.compile(r"://|\bwww\.", re.IGNORECASE)


def changed_by_a_post(words: str) -> str:
    """Say what in a seed or a name can't be copied from a post as it is. Empty if all of it can."""
    in_a_text = f"{words}|"  # as in a hashed text, where a last colon would make a smiley
    if bb.without_tags(words) != words:
        return "a square bracket"
    if bb.text(in_a_text) != in_a_text:
        return "what could be a smiley, such as a word that begins with : ; or ="
    if emoji_warning(words):
        return "an emoji"
    if not words.isprintable():
        return "an invisible character"
    if _ADDRESS.search(words):
        return "a web address"  # the forum makes it a link, and shortens a long one
    return ""


def new_seed(typed: str) -> str:
    seed = clean(typed, "seed", MAX_TITLE)
    changed = changed_by_a_post(seed)
    if changed:
        raise BadInput(
            f"The seed {quoted(seed, MAX_TITLE)} holds {changed}. A post may not show that as it is, and players "
            "could not check the draws. Letters, digits and spaces are always safe."
        )
    return seed
