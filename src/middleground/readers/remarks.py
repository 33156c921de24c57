"""What people write around a name in a line of results: the forum's tags, and a remark after it."""

import re
from dataclasses import replace

from middleground.engine.errors import BadInput
from middleground.engine.model.commands import RecordResult, RecordScore
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import name_key, quoted

# A bracket, a comma or a dash that stands alone sets a remark off. So does the tag that closes a name.
REMARK = re.compile(r" [(\[]|[,;] | [-‐‑‒–—―]{1,2} | // ")

_TAGGED = re.compile(r"\[(player|game|b|i|u|color|size|url)(?:=[^\]]{0,200})?\](.{0,300}?)\[/\1\]", re.IGNORECASE)
_AFTER_THE_LAST_NAME = re.compile(r"(\[/player\](?:\[/\w+\]){0,3}) +([^\W\d][^\[\d]*)$", re.IGNORECASE)
_NOT_PLAYED = re.compile(r"\b(?:forfeit\w*|ff|void\w*|walk-?over|w/o|no[- ]show|default\w*)\b", re.IGNORECASE)
_MOST_NESTED = 4


def without_tags(text: str) -> str:
    """The text as the forum shows it. Words after the last tagged name become a remark in brackets."""
    text = _AFTER_THE_LAST_NAME.sub(r"\1 (\2)", text)
    for _ in range(_MOST_NESTED):
        text = _TAGGED.sub(r"\2", text)
    return text


def without_remark(t: Tournament, line: RecordResult | RecordScore) -> RecordResult | RecordScore:
    """The result with the remark taken off its last name."""
    if isinstance(line, RecordResult):
        return replace(line, winner=_leading_name(t, line.winner))
    if line.against is not None:
        return replace(line, against=_leading_name(t, line.against))
    player = _leading_name(t, line.player)
    remark = line.player[len(player) :]
    if _mentions_a_player(t, remark):  # it may say which set is meant
        raise BadInput(f"{quoted(remark.strip())} names a player. Put the opponent straight after the score.")
    return replace(line, player=player)


def _leading_name(t: Tournament, text: str) -> str:
    """The player's name that the text starts with, or else the text. Only the names can say where a remark begins.

    The longest name wins, as a team may be called "Reds (UK)" beside one called "Reds".
    """
    starts = [mark.start() for mark in REMARK.finditer(text)]
    if not starts:
        return text
    known = t.by_name()
    for end in [len(text), *reversed(starts)]:
        if name_key(text[:end]) not in known:
            continue
        if _NOT_PLAYED.search(text[end:]):
            raise BadInput(
                f"{quoted(text[end:].strip())} says that a game wasn't played, and this would record it as played. "
                "Record a forfeit or a void game by itself, or leave the remark out."
            )
        return text[:end]
    return text


def _mentions_a_player(t: Tournament, remark: str) -> bool:
    return bool(remark) and any(re.search(rf"(?<!\w){re.escape(key)}(?!\w)", name_key(remark)) for key in t.by_name())
