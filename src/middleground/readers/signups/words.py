"""The few words that are known: those of headings, of a plain yes, and of the details beside a name.

A *detail* is a score, a membership, a reserve's mark or a note that changes nothing, such as `paid`. Words that are not
here lead to a question, so none has to be added to keep anyone out.
"""

import re
from dataclasses import dataclass
from functools import partial
from typing import Literal

from middleground.readers.tables import whole_number

pattern = partial(re.compile, flags=re.IGNORECASE)
Section = Literal["players", "reserves", "out", "other", "unclear"]  # what a heading says of the lines under it

LONGEST_NAME = 4  # words; with more, a text is a sentence
NUMBER = r"(?:\d{1,3}[,.' ]\d{3}|\d{1,6})(?:\.00?)?(?!\d)"
GROUP = r"(?:pool|group|division|bracket|table)(?:s| [a-z]| \d\d?| one| two| three| four)"
RANK = (
    r"(?:cook|cadet|private|corporal|sergeant|lieutenant|captain|major|colonel|brigadier|general|field marshal"
    r"|conqueror|new recruit)(?: (?:1st|first) class)?"
)
_RESERVE = r"(?:reserves?|wait(?:ing)?(?:[ -]?list(?:ed)?)?|sub(?:stitute)?s?|alternates?|stand-?bys?)"
_FILLER = r"(?:(?:the|our|current(?:ly)?|final|full|list|of|tournament|so far|in order|players|cc|\d+)\b ?){0,3}"
_HEADINGS: dict[Section, str] = {
    "reserves": _RESERVE,
    "players": r"players?|entrants|participants|entries|entered|sign(?:ed)?[ -]?ups?|roster|line-?up|field|competitors"
    r"|teams?|pairs|(?:user ?)?names?|confirmed|who(?:'s| is) (?:in|playing)|in so far|seat|slot|seed"
    rf"|.* in random order|{GROUP}",
    "other": r"(?:\w+ ){0,2}(?:rules|settings|maps|map pool|prizes?)|map",
    "out": r"withdrawn|withdrew|withdrawals|drop(?:ped)?[ -]?outs?|dropped|removed|out",
    "unclear": r"maybes?|invited|interested|pending|unconfirmed|eliminated|winners?|premiums?|freemiums?"
    r"|(?:round|stage|week|game)(?:s| \w\d?)|(?:pool|group|division|bracket) \S+|\S+ (?:pool|group|division|bracket)",
}
_WHOLE_HEADINGS = {section: pattern(rf"(?!\d){_FILLER}(?:{words}) ?{_FILLER}") for section, words in _HEADINGS.items()}
_EMPTY_SLOT = pattern(
    r"[\W_]*+(?:(?:open|empty|vacant|available|free(?= ))(?: (?:slot|spot|seat|place))?|tb[adc]|bye|xxx+|n/a|reserved"
    r"|your name here|(?:none|nobody|no one)(?: yet| so far)?|(?:any|some)(?:one|body)|partner)?[\W_]*"
)
_MORE_THAN_A_NAME = pattern(
    rf"""(?x) [?:"()\[\]] | ^www\. | ^[^\w\s]*[^\w\s\x00-\x7f]  # signs that no name has
    | [a-z][&+/][a-z] | [ ](?:and|or|with|vs?\.?)[ ]            # two names
    | (?:^|[ ])[^\w\s]+(?:[ ]|$) | -[ ]                         # a sign between words
    | [ ].*[a-z]{{3}}!$ | \w{{3}}\.$                             # a sentence's end
    | [^\W\d][\d_]\S*[ ] | [ ].*\d[-/]\d                        # words after `zorq7`, or a tally after words
    | ^\w.*[*†]$                                                # a footnote's mark
    | ^(?-i:an?|my|our|his|her|one|some|another)[ ]             # someone who isn't named
    | ^(?:me|myself|i)$ | ^(?-x:{RANK})[ ]"""
)
_AWAY = r"(?:away|on (?:holiday|vacation)) (?:until|till|(?:this|next|for a|for the)(?= week))"
_WHEN = r"(?: (?:\d[\w/.-]*|[a-z]+day|week(?:end)?|soon|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*))+"
_CHANGES_NOTHING = rf"{RANK}|member|confirmed|entered|paid|in|yes|new(?: player)?|host|organi[sz]er|me|myself"
_SIGNS = "[ :=./_✓✔✅-]"
_DETAIL = pattern(
    rf"(?:{_AWAY}|back(?: on)?|joined){_WHEN}"
    rf"|(?:(?P<label>score|points|pts)[ :=]*)?(?P<score>{NUMBER})(?!st|nd|rd|th|[-/:.]\d)(?: ?(?:points|pts?)\b)?"
    r"|(?P<free>(?:(?:not|non|no)[ -]?prem(?:ium)?|free(?:mium)?|f)\b)|(?P<premium>(?:prem(?:ium)?|p)\b)"
    rf"|(?P<reserve>(?:\d(?:st|nd|rd|th) )?{_RESERVE}\b(?: ?#?\d\d?\b)?)"
    rf"|(?:{_CHANGES_NOTHING})\b|{_SIGNS}"
)
LAST_DETAILS = pattern(rf"(?: (?=[1-9][\d,.]{{2}}){NUMBER}(?: [PF])?| premium| freemium| reserve| confirmed| paid)+$")
_IN = (
    r"(?:(?:i'?m|i am|we'?re|we are|count (?:me|us)|deal me|put (?:me|us)) )?in|sign (?:me |us )?up|put (?:me|us) down"
    r"|add (?:me|us)|(?:i|we)(?:'ll| will|(?:'d| would) (?:like|love) to| want to) (?:play|join|enter|sign up)"
    r"|yes please"
)
POLITE = r"(?:please|pls|plz|thanks|thank you|thx|too|as well|[:;]-?[)d]|[ ,.!])*+"
YES = pattern(rf"(?:(?:hi|hello|yes|ok|please)[ ,.!]++(?!please\W*$))*+(?:{_IN})\b{POLITE}")


def has_letter(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text))


def section_of(heading: str) -> Section | None:
    """The section that a heading opens, if every word of it is known. A count, as in `(3/16)`, is no word."""
    text = re.sub(r"(?i)\d+ ?(?:/|of) ?\d+|\(first come[^()]*\)", " ", heading[:200].replace("’", "'"))
    words = " ".join(re.findall(r"[^\W_][\w']*(?:-\w+)?", text))
    return next((section for section, whole in _WHOLE_HEADINGS.items() if whole.fullmatch(words)), None)


def is_empty_slot(text: str) -> bool:
    return len(text) < 200 and bool(_EMPTY_SLOT.fullmatch(text))


def could_be_name(text: str) -> bool:
    return has_letter(text) and len(text.split()) <= LONGEST_NAME and not only_details(text)


def is_plain_name(text: str) -> bool:
    """Whether these words are written as one name is. Capitals tell `Adrift in Fog` from `Bob left`."""
    words = text.split()
    if not 0 < len(words) <= LONGEST_NAME or _MORE_THAN_A_NAME.search(text) or YES.fullmatch(text):
        return False
    *before, last = words
    shouted = last.isupper() and len(last) > 2 and not text.isupper()
    if before and (shouted or section_of(last) in ("out", "unclear")):
        return False
    small = [word[0].islower() for word in before if len(word) > 3 or word.istitle()] + [last[0].islower()]
    return len(words) <= 2 if all(small) else not any(small)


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
        for detail in found:
            score = whole_number(detail["score"] or "")
            is_count = (score or 0) < 100 and not detail["label"]  # a seed, or a number of wins
            premium = bool(detail["premium"]) if detail["free"] or detail["premium"] else None
            self.reserve |= bool(detail["reserve"])
            if not self.take(None if is_count else score, premium):
                return False
        return True

    def take(self, score: int | None, premium: bool | None) -> bool:
        """Take whichever of these is known, unless it contradicts what was. Tell whether they agree."""
        self.score = score if self.score is None else self.score
        self.premium = premium if self.premium is None else self.premium
        return score in (None, self.score) and premium in (None, self.premium)


def only_details(note: str) -> bool:
    return Details().read(note)
