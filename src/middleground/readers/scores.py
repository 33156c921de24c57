"""A set's score as people write it: `zorq 2–1`, `zorq 2-1 Quill`, `zorq beat Quill 2:1`, `R1-B1 zorq 2–1`."""

import re

from middleground.engine.errors import BadInput
from middleground.engine.model.commands import RecordScore
from middleground.engine.model.player import MAX_JOINED_NAME
from middleground.engine.text import clean, quoted, tidy
from middleground.readers.remarks import REMARK, without_tags

_LONGEST = 2 * MAX_JOINED_NAME + 80  # two names and a few words
_FIGURES = r"\(?([0-9]{1,2}) ?[-‐‑‒–—―−:] ?([0-9]{1,2})\)?"
_SCORE = re.compile(rf"(?<= ){_FIGURES}\.?(?=[,;]? |$)")
_SET = re.compile(r"(r[0-9]{1,4}-[bt][0-9]{1,4})[:,]? ", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•]|[0-9]{1,3}[.)]) ")
_VERSUS = re.compile(r" (?:v|vs|against|over|beats?|def|defeats|defeated)\.?(?: |$)", re.IGNORECASE)
_NO_WINNER_NAMED = re.compile(r" vs?\.? ", re.IGNORECASE)
_WINNER_NAMED = re.compile(r" (?:over|beats?|def|defeats|defeated|wins|won|leads)\.? ", re.IGNORECASE)
_VERB = re.compile(r" (?:wins|won|leads)$", re.IGNORECASE)


def read_score(text: str) -> RecordScore:
    found = find_score(text)
    if found:
        return found
    raise BadInput(f"{quoted(text)} is not a score. Write it as zorq 2-1, or zorq 2-1 Quill.")


def find_score(text: str) -> RecordScore | None:
    """The score in a line, or None if it has no name with a score after it.

    A remark at the end stays on the last name, since only the tournament knows whether it is part of that name.
    """
    text = _BULLET.sub("", tidy(without_tags(tidy(text))))
    named = _SET.match(text)
    text = text[named.end() :] if named else text
    scores = list(_SCORE.finditer(text))
    if not scores or len(text) > _LONGEST:
        return None
    if len(scores) > 1:
        raise BadInput(f"{quoted(text)} holds more than one score. Give each a line of its own.")
    (score,) = scores
    remark = REMARK.search(text, score.end())
    remark_text = ""
    if remark:
        text, remark_text = text[: remark.start()], text[remark.start() :]
    before = _VERB.sub("", text[: score.start()].rstrip(" :,"))
    if _NO_WINNER_NAMED.search(before):  # people put the higher figure first, whoever won
        raise BadInput(f"{quoted(text)} doesn't say who won. Put the score between the names.")
    if int(score[1]) < int(score[2]) and _WINNER_NAMED.search(text):
        raise BadInput(f"{quoted(text)} gives the winner the lower figure. Put the winner's figure first.")
    parts = _VERSUS.split(before) + _VERSUS.split(text[score.end() :])
    names = [part for part in parts if part.strip()]
    if not 1 <= len(names) <= 2:
        raise BadInput(f"{quoted(text)} is not a score between two players.")
    names[-1] += remark_text
    player, *against = (clean(name, "name", MAX_JOINED_NAME) for name in names)
    return RecordScore(
        player, int(score[1]), int(score[2]), against=next(iter(against), None), match=named and named[1]
    )
