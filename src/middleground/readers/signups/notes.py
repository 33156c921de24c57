"""What people write after a name: a score, a membership, a place among the reserves, second thoughts."""

import re

from middleground.engine.model.player import MAX_SCORE
from middleground.engine.text import quoted
from middleground.readers.signups.findings import Details
from middleground.readers.tables import whole_number

NUMBER = r"(?:\d{1,3}[,.' ]\d{3}|\d{1,6})(?:\.00?)?(?!\d)"
RESERVE = r"(?:reserves?|wait(?:ing)?[ -]?list(?:ed)?|sub(?:stitute)?s?|alternates?|stand-?bys?|back-?ups?)"
RANK = (
    r"(?:cook|cadet|private|corporal|sergeant|lieutenant|captain|major|colonel|brigadier|general|field marshal"
    r"|conqueror|new recruit)(?: (?:1st|first) class)?"
)
_DETAIL = re.compile(
    rf"(?:(?P<label>score|points|pts)[ :=]*)?(?P<score>{NUMBER})(?!st|nd|rd|th)(?P<unit> ?(?:points|pts|pt)\b\.?)?"
    r"|(?P<free>(?:(?:not|non|no)[ -]?prem(?:ium)?|premium[ :=]+no|free(?:mium|mie|bie)?|f)\b)"
    r"|(?P<premium>(?:prem(?:ium)?(?:[ :=]+yes)?|p)\b)"
    rf"|(?P<reserve>(?:(?:1st|2nd|3rd|\dth|first|second|third|as a|as|on the|on) )?(?:{RESERVE}|res|waiting)\b"
    r"(?: ?#?\d\d?\b)?(?: only)?)"
    rf"|(?:{RANK}|member(?:ship)?|rank)\b|[ :=./-]",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[()\[\]{};|\t–—]|(?<!\d),|,(?!\d{3}(?!\d))| -+ |<-+|(?<!-)-++>")
_SECOND_THOUGHTS = re.compile(
    r"\b(?:withdr[ae]w\w*|drop(?:ped|s|ping|out)|(?:pull|back|drop|bow)\w* out|is out|quit|removed?|replac\w+|banned"
    r"|kicked|left[ _]out|has left|cancel\w*|declined|disqualified|ineligible|deadbeat\w*|no[ -]show|maybe|perhaps"
    r"|possibly|tentative|unconfirmed|pending|tbc|might|instead|if (?:needed|there|you need)|no longer|can(?:no|'|’)?t"
    r" (?:play|make)|not (?:playing|sure|confirmed|eligible|in|this time))\b"
    r"|(?:^|[-(\[–—,:] ?)(?:out|left|gone|drop|dq|\?+)(?:$|[)\],.!])|[❌✗✘]",
    re.IGNORECASE,
)
_RESERVE_WORD = re.compile(rf"\b{RESERVE}\b", re.IGNORECASE)
_LONGEST_NOTE = 60


def read_note(note: str, details: Details) -> bool:
    """Adds what the note says to `details`, and tells whether it held nothing else."""
    if not note:
        return True
    if doubtful := _SECOND_THOUGHTS.search(note.strip()):
        details.trouble = f"The note says {quoted(doubtful[0].strip('-–—,:()[] '))}: this player may not be playing."
    understood = True
    for part in dict.fromkeys(map(str.strip, _BETWEEN.split(note))):
        if part and not _read_details(part, details):
            understood = False
            if _RESERVE_WORD.search(part) and not details.reserve:
                details.trouble = details.trouble or "The note may mean that this player is a reserve."
    if not understood and note.lstrip().startswith(("->", "-->", "=>", "→")):
        details.trouble = details.trouble or "The arrow may point to a player who takes this one's place."
    return understood


def only_details(note: str) -> bool:
    return len(note) <= _LONGEST_NOTE and read_note(note, Details())


def _read_details(part: str, details: Details) -> bool:
    if len(part) > _LONGEST_NOTE:
        return False
    matches = list(_DETAIL.finditer(part))
    if sum(len(match[0]) for match in matches) < len(part) or re.search(r"\d[-/:.]\d\d?\b(?<!\.0)(?<!\.00)", part):
        return False
    for match in matches:
        if match["score"]:
            score = whole_number(match["score"])
            # A small bare number is a seed or a count of wins.
            if score is not None and (score >= 100 or match["label"]):
                add_score(score, details)
        elif match["free"] or match["premium"]:
            add_membership(bool(match["premium"]), details)
        elif match["reserve"]:
            details.reserve = True
    return True


def add_score(score: int, details: Details) -> None:
    if score > MAX_SCORE:
        details.trouble = f"The score {score:,} is higher than any on the site."
    elif details.score not in (None, score):
        details.trouble = f"Both {details.score} and {score} could be the score."
    details.score = score


def add_membership(premium: bool, details: Details) -> None:
    if details.premium not in (None, premium):
        details.trouble = "The player is marked as both premium and freemium."
    details.premium = premium
