"""What an option may be. Options change no rule: they say how a tournament is shown and kept."""

import re

from middleground.engine.errors import BadInput
from middleground.engine.history.taken_back import is_mark
from middleground.engine.model.events import Events, OptionsSet
from middleground.engine.text import quoted

MAX_EXPONENT = 10

# With no space, bracket or quote, an address can't break out of BBCode or HTML.
PLAIN_ADDRESS = re.compile(r"https?://[A-Za-z0-9._~:/?#@!$&()*+,;=%-]+")


def set_options(changes: OptionsSet) -> Events:
    """Record these changes, if there are any."""
    if changes.exponent is not None:
        check_exponent(changes.exponent)
    for address in (changes.picture, changes.thread):
        if address and not PLAIN_ADDRESS.fullmatch(address) and not is_mark(address):
            raise BadInput(f"{quoted(address)} is not a web address.")
    return () if changes == OptionsSet() else (changes,)


def check_exponent(exponent: float) -> None:
    if not 0 <= exponent <= MAX_EXPONENT:
        raise BadInput(f"The exponent must be from 0 to {MAX_EXPONENT}.")
