"""The few words that are known: those of headings, and the details that may stand beside a name.

A *detail* is a score, a membership, a reserve's mark or a note that changes nothing, such as `paid`. These words only
ever make a line certain. Words that are not here lead to a question, so none has to be added to keep anyone out.
"""

import re
from dataclasses import dataclass
from functools import partial
from typing import Literal

from middleground.readers.tables import whole_number

pattern = partial(re.compile, flags=re.IGNORECASE)
Section = Literal["players", "reserves", "group", "stage", "gone", "other", "unknown", "none"]

NUMBER = r"(?:\d{1,3}[,.' ]\d{3}|\d{1,6})(?:\.00?)?(?!\d)"
RESERVE = r"(?:reserves?|wait(?:ing)?(?:[ -]?list(?:ed)?)?|sub(?:stitute)?s?|alternates?|stand-?bys?)"
RANK = (
    r"(?:cook|cadet|private|corporal|sergeant|lieutenant|captain|major|colonel|brigadier|general|field marshal"
    r"|conqueror|new recruit)(?: (?:1st|first) class)?"
)
_PLAYERS = (
    r"players?|entrants|participants|entries|entered|sign(?:ed)?[ -]?ups?|roster|line-?up|field|competitors|teams?"
    r"|pairs|(?:user ?)?names?|confirmed|who(?:'s| is) (?:in|playing)|in so far|seat|slot|seed|.* in random order"
)
_WHICH = r"(?:s| [a-z]| \d\d?| one| two| three| four)"
_FILLER = r"(?:(?:the|our|current(?:ly)?|final|full|list|of|tournament|so far|in order|players|cc|\d+)\b ?){0,3}"
_HEADINGS: dict[Section, str] = {
    "reserves": RESERVE,
    "players": _PLAYERS,
    "group": rf"(?:pool|group|division|bracket|table){_WHICH}|premiums?|freemiums?",
    "stage": rf"(?:round|stage|week|game){_WHICH}",
    "gone": r"withdrawn|withdrew|withdrawals|drop(?:ped)?[ -]?outs?|dropped|removed|out",
    "unknown": r"maybes?|invited|interested|pending|unconfirmed|eliminated|winners?",
    "other": r"(?:\w+ ){0,2}(?:rules|settings|maps|map pool|prizes?)|map",
}
_WHOLE = {section: pattern(rf"(?!\d){_FILLER}(?:{words}) ?{_FILLER}") for section, words in _HEADINGS.items()}
_EMPTY_SLOT = pattern(
    r"[\W_]*+(?:(?:open|empty|vacant|available|free(?= ))(?: (?:slot|spot|seat|place))?|tb[adc]|bye|xxx+|n/a|reserved"
    r"|your name here|(?:none|nobody|no one)(?: yet| so far)?|(?:any|some)(?:one|body)|partner)?[\W_]*"
)
_NO_NAME = pattern(r'[?:"()\[\]]|^www\.|[a-z][&+/][a-z]|^(?:me|myself|i)$|^[^\w\s]*[^\w\s\x00-\x7f]')
_DETAIL = pattern(
    r"(?:(?:away|on (?:holiday|vacation)) (?:until|till|(?:this|next|for a|for the)(?= week))|back(?: on)?|joined)"
    r"(?: (?:\d[\w/.-]*|[a-z]+day|week(?:end)?|soon|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*))+"
    rf"|(?:(?P<label>score|points|pts)[ :=]*)?(?P<score>{NUMBER})(?!st|nd|rd|th|[-/:.]\d)(?: ?(?:points|pts?)\b)?"
    r"|(?P<free>(?:(?:not|non|no)[ -]?prem(?:ium)?|free(?:mium)?|f)\b)|(?P<premium>(?:prem(?:ium)?|p)\b)"
    rf"|(?P<reserve>(?:\d(?:st|nd|rd|th) )?{RESERVE}\b(?: ?#?\d\d?\b)?)"
    rf"|(?:{RANK}|member|confirmed|entered|paid|in|yes|new(?: player)?|host|organi[sz]er)\b|[ :=./_✓✔✅-]"
)
_IN = (
    r"(?:(?:i'?m|i am|we'?re|we are|count (?:me|us)|deal me|put (?:me|us)) )?in|sign (?:me |us )?up|put (?:me|us) down"
    r"|add (?:me|us)|(?:i|we)(?:'ll| will|(?:'d| would) (?:like|love) to| want to) (?:play|join|enter|sign up)"
    r"|yes please"
)
POLITE = r"(?:please|pls|plz|thanks|thank you|thx|too|as well|[:;]-?[)d]|[ ,.!])*+"
YES = pattern(rf"(?:(?:hi|hello|yes|ok|please)[ ,.!]++(?!please\W*$))*+(?:{_IN})\b{POLITE}")


def section_of(heading: str) -> Section | None:
    """What a heading says of the lines under it, if every word of it is known. A count, as in `(3/16)`, is no word."""
    text = re.sub(r"(?i)\d+ ?(?:/|of) ?\d+|\(first come[^()]*\)", " ", heading[:200].replace("’", "'"))
    words = " ".join(re.findall(r"[^\W_][\w']*(?:-\w+)?", text))
    return next((section for section, whole in _WHOLE.items() if whole.fullmatch(words)), None)


def is_empty_slot(text: str) -> bool:
    return len(text) < 200 and bool(_EMPTY_SLOT.fullmatch(text))


def is_plain_name(text: str) -> bool:
    """Whether these words are written as one name is. Capitals tell `Adrift in Fog` from `Bob withdrew`."""
    words = text.split()
    if not 0 < len(words) <= 4 or _NO_NAME.search(text) or YES.fullmatch(text):
        return False
    *before, last = words
    if not before:
        return True
    if re.search(
        r"(?i) (?:and|or|with|vs?\.?) |(?:^| )[^\w\s]+(?: |$)|[a-z]{3}[.!]$|[^\W\d][\d_]\S* |\d[-/]\d|- ", text
    ):
        return False
    if re.match(rf"(?i){RANK} ", text):
        return False
    if last.isupper() and len(last) > 2 and not text.isupper():
        return False
    if section_of(last) == "gone":
        return False
    telling = [word for word in before if len(word) > 3 or word.istitle()]
    small = [word[0].islower() for word in (*telling, last)]
    if all(small):
        return len(words) == 2
    return not any(small)


@dataclass(slots=True)
class Details:
    score: int | None = None
    premium: bool | None = None
    reserve: bool = False

    def read(self, note: str) -> bool:
        """Take the details from a note, if it holds nothing else and contradicts none so far. Tell whether it did."""
        found = list(_DETAIL.finditer(note[:200]))
        if sum(len(detail[0]) for detail in found) < len(note):
            return False
        scores, memberships = {self.score}, {self.premium}
        for detail in found:
            number = whole_number(detail["score"] or "") or 0
            if number >= 100 or detail["label"]:  # a small bare number is a seed or a count of wins
                scores.add(number)
            if detail["free"] or detail["premium"]:
                memberships.add(bool(detail["premium"]))
        if len(scores - {None}) > 1 or len(memberships - {None}) > 1:
            return False
        self.score = next(iter(scores - {None}), None)
        self.premium = next(iter(memberships - {None}), None)
        self.reserve |= any(detail["reserve"] for detail in found)
        return True


def only_details(note: str) -> bool:
    return Details().read(note)
