"""The words that tell headings, talk and names apart in a sign-up thread."""

import re
from enum import Enum

from middleground.readers.signups.notes import RESERVE

COLUMNS = {
    "name": (
        *("username", "player", "player name", "name", "usernames", "players", "player names", "names", "user"),
        *("entrant", "entrants", "participant", "participants", "nickname", "nick", "handle", "screen name"),
    ),
    "score": ("score", "points", "pts", "scores", "player score"),
    "premium": (
        *("premium", "membership", "premium member", "premium membership", "membership type", "membership status"),
        *("premium status", "premium/freemium", "prem", "p/f", "account", "account type", "member", "freemium"),
    ),
    "reserve": ("reserve", "reserves", "waiting list", "waitlist"),
    "status": ("status", "listing", "type"),
    "notes": ("notes", "note", "comments", "comment", "remarks"),
}


class Section(Enum):
    """What a heading says of the lines under it. Where they are not entered, the value is the reason."""

    PLAYERS = "players"
    GROUP = "group"
    RESERVES = "reserves"
    GONE = "This stands under a heading for players who are out or unsure."
    OTHER = "This stands under a heading that is not about players."


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_ROSTER = r"players|entrants|participants|entries|sign(?:ed)?[ -]?ups?|roster|line-?up|contestants|competitors"
_GONE = r"withdrawn|withdrawals?|drop(?:ped)?[ -]?outs?|dropped|removed|banned|eliminated|maybes|unconfirmed|left out"
_OTHER = r"rules|settings|maps|prizes?|format|schedule|requirements|notes|deadlines"
_GROUP = r"pool|group|division|bracket|team|round|table|tier|seeds?"
_AROUND = r"(?:(?:the|our|current|confirmed|final|main|updated|full|list of|game|tournament|\d+) ){0,3}"
_AFTER = r"(?: (?:list|players|so far))?"
_HEADINGS = (
    (Section.RESERVES, _pattern(rf"{_AROUND}(?:{RESERVE}|waiting){_AFTER}")),
    (Section.GONE, _pattern(rf"{_AROUND}(?:{_GONE}){_AFTER}")),
    (Section.OTHER, _pattern(rf"{_AROUND}(?:{_OTHER})")),
    (Section.GROUP, _pattern(rf"pools|groups|divisions|teams|(?:{_GROUP}) (?:[a-z]|\d\d?|one|two|three|four)")),
    (
        Section.PLAYERS,
        _pattern(rf"{_AROUND}(?:{_ROSTER}|player|(?:user ?|player )?names?|confirmed|list randomi[sz]er){_AFTER}"),
    ),
)
_MENTIONS = (
    (Section.PLAYERS, _pattern(rf"\b(?:{_ROSTER}) (?:and|&|\+|with) {RESERVE}\b")),
    (Section.RESERVES, _pattern(rf"\b{RESERVE}\b")),
    (Section.GONE, _pattern(rf"\b(?:{_GONE})\b|^(?:out|maybe|pending|not playing)$")),
    (Section.PLAYERS, _pattern(rf"\b(?:{_ROSTER}|playing|signed|names|random order|so far)\b|^in$")),
    (Section.OTHER, _pattern(rf"\b(?:{_OTHER})\b")),
    (Section.GROUP, _pattern(rf"\b(?:{_GROUP}|premium|freemium|tournament)\b")),
)
_COUNT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<= )\d+ ?(?:/|of) ?\d+|(?<=[-:] )\d+$")
_EMPTY_SLOT = _pattern(
    r"[-–—_.?…* ]*+|[(\[<-]* ?(?:(?:open|empty|vacant|available)(?: (?:slot|spot|seat|place))?|tb[ad]|bye|xxx+"
    r"|free (?:slot|spot|seat|place)|your name here|(?:none|nobody|no one)(?: yet| so far)?|n/a) ?[)\]>?!-]*"
)
# A fact about the post or the tournament, or a button that was copied along.
_FURNITURE = _pattern(
    r"(?:ip|timestamp|seed|posts|joined|location|gender|medals|maps?|settings|spoils|fog|forts|reinforcements|deadline"
    r"|starts?|start date|prizes?|format|updated|last updated?|date|subject|re|total|round limit|game type) ?:.*"
    r"|(?:https?://|www\.)\S+|random\.org|(?:code|spoiler): ?(?:select all|show|hide)?|show|hide|select all|again!"
    r"|go back|last edited by .*|\d+ ?(?:/|of) ?\d+ (?:spots|places|seats|slots|players|filled|taken).*"
    r"|you have randomi[sz]ed .*|there were \d+ items in your list.*"
)
_TALK = frozenset(
    "i i'm i'll i'd i've im me my we we'll us you your he she they his her their it it's this that these please pls plz"  # noqa: SIM905
    " thanks thank thx cheers hi hello hey will would can can't cannot could should must is are am was were be has have"
    " had if when but not also too to for from in on at by with as or here everyone all guys folks more still need"
    " needs needed want wants only maybe confirmed joined added paid pm invited away until out dropped withdrew"
    " withdrawn replaces replaced replacing welcome luck soon left open closed"
    " spoils trench chained games players maps".split()
)
_PHRASE = _pattern(
    r"(?:i'?m |i am |count me |me )?(?:in|out|too)(?: please| pls)?|thanks?(?: you| all)?|cheers|bump"
    r"|(?:good luck|gl)(?: to)?(?: all| everyone)?"
    r"|hi(?: all)?|hello(?: all)?|have fun|regards|edit|update"
    r"|sign me up|add me|me|yes|no|ok|full|closed|top|quote"
)
_JOINERS = ("and", "&", "+", "/")
_SMALL_WORDS = frozenset({"the", "of", "a", "an", "de", "la", "le", "el", "van", "von", "der", "da", "o", "n"})
_HINT = _pattern(
    r"\b(?:add(?:ed|ing)?|also|me in|me up|me down|(?:i'?m|am|is|are) (?:in|out)|in please|i'?ll (?:play|join)|joins"
    r"|joined|joining|to (?:join|play)\W*$|replac\w+|withdr[ae]w\w*|dropp?(?:ed|s)|remove|plus|too\W*$|as well)\b"
)
_SUBJECT = re.compile(r"\S+(?: [A-Z]\S*)? (?:is|has|was|can|can't|would|wants|said|asked|(?<!s )will)\b")
_HANDLE = re.compile(r"(?<![\w/.:=])(?:@\w+|[^\W\d_]{2,}+[\d_]\w*+|\w[a-z]++[A-Z]\w*+)")


def section_of(text: str, evident: bool) -> Section | None:
    """What a heading opens. One that is `evident` from its colon or its place may be worded freely."""
    words = " ".join(_COUNT.sub(" ", text[:200]).split()).strip('-–—=*#_~:.!" ')
    for section, pattern in _HEADINGS:
        if pattern.fullmatch(words):
            return section
    if evident:
        return next((section for section, pattern in _MENTIONS if pattern.search(words)), None)
    return None


def is_rule(text: str) -> bool:
    return bool(re.fullmatch(r"[-–—=_*~#+:.─═ ]{3,}", text))


def is_empty_slot(text: str) -> bool:
    return len(text) < 80 and bool(_EMPTY_SLOT.fullmatch(text))


def is_furniture(text: str) -> bool:
    return bool(_FURNITURE.fullmatch(text))


def is_phrase(text: str) -> bool:
    return bool(_PHRASE.fullmatch(text.replace("’", "'").rstrip("!.,:) ")))


def _is_talk(word: str) -> bool:
    return word.lower().replace("’", "'").strip(".,!?:;") in _TALK


def is_name(text: str) -> bool:
    """Whether this reads as one name and nothing more."""
    words = text.split()
    if is_phrase(text) or text.endswith(("?", ":")) or not any(map(str.isalnum, text)):
        return False
    if len(words) == 1:
        return True
    weighty = [word for word in words if word.lower() not in _SMALL_WORDS]
    if any(word in _JOINERS for word in words) or len(re.findall(r"[a-z][\d_]", text)) >= len(words):
        return False
    if not any(word[0].islower() for word in weighty):
        return len(weighty) <= 5 and sum(map(_is_talk, words)) < (2 if len(words) > 3 else 3)
    return len(weighty) <= 3 and not any(map(_is_talk, words)) and not re.search(r"[a-z]{3}\.$", text)


def is_prose(text: str) -> bool:
    """Whether this is a sentence, too long to be a name with a word or two after it."""
    words = text.split()
    talk = sum(map(_is_talk, words[:40]))
    return (len(words) >= 7 and talk >= 2) or (len(words) >= 5 and talk >= 1 and text.endswith((".", "!", ":")))


def may_name_someone(prose: str) -> bool:
    first = prose.split()[0]
    common = _is_talk(first) or first.lower() in ("the", "there", "who", "what", "anyone", "each")
    opens_with_a_name = not common and (first[0].islower() or _SUBJECT.match(prose))
    return bool(opens_with_a_name or _HINT.search(prose) or _HANDLE.search(prose))


def is_predicate(text: str) -> bool:
    """Whether this goes on from a name as a sentence would."""
    return bool(_SUBJECT.match(f"name {text.strip()}"))


def likeliest_name(text: str) -> str | None:
    text = text[:200]
    if asked := re.search(r"(?i)\badd(?:ed)? (?!me\b|you\b)(\S+)", text):
        return asked[1].strip(".,!")
    if is_phrase(text):
        return text if " " not in text and text.isalpha() else None
    words = text.split()
    lead = next((at for at, word in enumerate(words) if _is_talk(word) or word in _JOINERS), len(words))
    if 0 < lead <= 4 and any(map(str.isalnum, text)):
        return " ".join(words[:lead]).rstrip("?:,")
    return handle[0].lstrip("@") if (handle := _HANDLE.search(text)) else None
