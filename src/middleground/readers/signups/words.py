"""The words that tell headings, settings, notes and talk from names."""

import re
from functools import partial

from middleground.engine.text import quoted
from middleground.readers.signups.candidates import Entry
from middleground.readers.tables import whole_number

pattern = partial(re.compile, flags=re.IGNORECASE)

NUMBER = r"(?:\d{1,3}[,.' ]\d{3}|\d{1,6})(?:\.00?)?(?!\d)"
RESERVE = r"(?:reserves?|wait(?:ing)?[ -]?list(?:ed)?|sub(?:stitute)?s?|alternates?|stand-?bys?|back-?ups?)"
RANK = (
    r"(?:cook|cadet|private|corporal|sergeant|lieutenant|captain|major|colonel|brigadier|general|field marshal"
    r"|conqueror|new recruit)(?: (?:1st|first) class)?"
)
HANDLE = re.compile(r"(?<![\w/=])[^\W\d]{3,}+\d\w*+")  # no ordinary word has a digit
_PLAYERS = (
    r"players|entrants|participants|entries|sign(?:ed)?[ -]?ups?|roster|line-?up|contestants|competitors|teams|pairs"
)
_WHICH = r" (?:[a-z]|\d\d?|one|two|three|four)"
# What a heading says of the lines under it. Where it has words of several kinds, the first kind wins.
_SECTIONS = {
    "other": r"rules?|settings?|maps?|prizes?|format|schedule|requirements|notes|deadlines?|winners?|champions?"
    r"|results|scoring|links|ties|tie-?break\w*|organi[sz]ers?|hosts?|directors?|moderators?|helpers|thanks|credits"
    r"|timestamp|ip",
    "reserves": rf"{RESERVE}|waiting|replacements|overflow",
    "gone": r"withdr[ae]wn?|withdrawals?|drop(?:ped)?[ -]?outs?|dropped|removed|banned|left out|declined|^out"
    r"|(?:not|no longer) playing",
    "unsure": r"maybes?|unconfirmed|not \w+|(?:yet|still) to \w+|pending|invited|interested|eliminated|previous"
    r"|last (?:year|season|time)|past",
    "group": rf"pools|groups|divisions|(?:pool|group|division|bracket|table|tier){_WHICH}|^(?:premium|freemium)s?",
    "players": rf"{_PLAYERS}|player(?! \d)|(?:user ?|player |nick)?names?|confirmed|who(?:'s| is)(?: in| playing)?"
    r"|random order|^in(?= so far|$)|^playing",
    "stage": rf"(?:round|stage|week|game|phase|match){_WHICH}",
}
_FILLER = r"(?:(?:the|our|current|final|main|full|list|of|game|tournament|so far|players|cc|score|rank|\d+)\b ?){0,3}"
_WHOLE = {section: pattern(rf"{_FILLER}(?:{words}) ?{_FILLER}") for section, words in _SECTIONS.items()}
_WITHIN = {section: pattern(rf"\b(?:{words})\b") for section, words in _SECTIONS.items()}
_EMPTY_SLOT = pattern(
    r"[\W_]*+(?:(?:open|empty|vacant|available|free(?= ))(?: (?:slot|spot|seat|place))?|tb[ad]|bye|xxx+"
    r"|your name here|(?:none|nobody|no one)(?: yet| so far)?|n/a)?[\W_]*"
)
SETTING = pattern(
    r"(?:(?:standard|terminator|assassin|doubles|triples|quad(?:ruple)?s|poly(?:morphic)?|auto(?:matic)?|manual"
    r"|seq(?:uential)?|freestyle|spoils|esc(?:alating)?|flat|rate|nuclear|zombie|chained|adjacent|unlimited|parachute"
    r"|fog(?:gy)?|sunny|trench|forts|reinforcements|random|casual|speed|no|of|war|limit|only|premium|freemium|1v1"
    r"|\d+[ -]?(?:player|round|game|map|hour|point|spot|place|seat)s?|round)\b[ ,/]*)++"
)
_PHRASE = pattern(
    r"(?:i'?m |i am |count me |me )?(?:in|out|too)|(?:many )?thanks?(?: \w+)?|cheers|bump|(?:good luck|have fun).*|gl"
    r"|glhf|enjoy|(?:hi|hello)(?: \w+)?|(?:\w+ )?regards|edit|updated?|me|yes|ok|full|closed|top|quote|show|hide"
    r"|spoiler|code|select all|again|seed|go back|total|reserved|list randomi[sz]er|random\.org|games"
    r"|(?:https?://|www\.).*|.*\b(?:tournament|tourney|sign-?ups?)\b.*|\d+ ?(?:/|of) ?\d+(?: .*)?"
)
TALK = pattern(
    r"(?:i|i['’]?m|\w+['’](?:ll|d|ve|t)|me|my|we|us|your?|he|she|they|his|her|their|it|it's|this|that|these|please|pls"
    r"|plz|thanks?|thx|cheers|hi|hello|hey|will|would|can|cannot|could|should|must|is|are|am|was|were|be|has|have|had"
    r"|if|when|but|not?|also|too?|for|from|in|on|at|by|with|as|or|here|everyone|all|guys|folks|more|still|need\w*|then"
    r"|wants?|only|maybe|confirmed|joined|added|paid|pm|invited|away|until|out|dropped|withdr\w+|each|replac\w+|first"
    r"|welcome|luck|soon|left|open|closed|per|every|wins|starts|reserve|spoils|trench|chained|games|players|maps)\W*$"
)
_DETAIL = pattern(
    rf"(?:(?P<label>score|points|pts)[ :=]*)?(?P<score>{NUMBER})(?!st|nd|rd|th|[-/:.]\d)(?: ?(?:points|pts?)\b)?"
    r"|(?P<free>(?:(?:not|non|no)[ -]?prem(?:ium)?|premium[ :=]+no|free(?:mium|mie|bie)?|f)\b)"
    r"|(?P<premium>(?:prem(?:ium)?(?:[ :=]+yes)?|p)\b)"
    rf"|(?P<reserve>(?:(?:\d(?:st|nd|rd|th)|first|second|third|as a|as|on the|on) )?(?:{RESERVE}|res|waiting)\b"
    rf"(?: ?#?\d\d?\b)?(?: only)?)|(?:{RANK}|member(?:ship)?|rank)\b|[ :=./_-]"
)
_BETWEEN_DETAILS = re.compile(r"[()\[\]{};|\t–—…]|(?<!\d),|,(?!\d{3}(?!\d))|(?<![-._=])[-._=]{2,}+| - |<-|->")
_SECOND_THOUGHTS = pattern(
    r"(?P<left>\b(?:withdr[ae]w\w*|drop(?:ped|s|ping|out)|(?:pull|back|drop|bow)\w* out|is out|quit|removed|banned"
    r"|replaced by|kicked|left[ _]out|has left|cancel\w*|declined|disqualified|ineligible|deadbeat\w*|no[ -]show"
    r"|no longer|can(?:no|'|’)?t (?:play|make)|not (?:playing|eligible|in|this time))\b"
    r"|(?:^|[-(\[–—,:] ?)(?:out|left|gone|drop|dq)(?:$|[)\],.!])|[❌✗✘])|\?|^(?:-+>|=>|→)"
    r"|\b(?:maybe|perhaps|possibly|tentative|unconfirmed|pending|tbc|might|instead|replaced|remove|if|not?)\b"
    r"|\binvited(?! by)"
)


def section_of(text: str, evident: bool = False) -> str | None:
    """What a heading opens. One that is `evident` from its colon or its place may be worded freely."""
    text = re.sub(r"\([^()]*\)|\[[^\[\]]*\]| \d+ ?(?:/|of) ?\d+", " ", text[:200].replace("’", "'"))
    words = " ".join(re.findall(r"[\w']+(?:-\w+)?", text)).strip("_")
    whole = next((section for section, heading in _WHOLE.items() if heading.fullmatch(words)), None)
    if whole or not evident:
        return whole
    within = [section for section, word in _WITHIN.items() if word.search(words)]
    if re.search(rf"(?i)\b(?:{_PLAYERS}),? (?:and|&|\+|with|plus) ", text):
        return "players" if within[0] == "reserves" else "unsure"
    return section_of(re.split(r" [-–—] |[,:]", text)[0]) or next(iter(within), None)


def is_empty_slot(text: str) -> bool:
    return len(text) < 200 and bool(_EMPTY_SLOT.fullmatch(text))


def is_stock(text: str) -> bool:
    """Whether this is a setting, a heading or a stock phrase."""
    text = text[:200].replace("’", "'").rstrip("!.,:) ")
    return bool(SETTING.fullmatch(text) or _PHRASE.fullmatch(text) or section_of(text))


def is_name(text: str) -> bool:
    """Whether this reads as one name and nothing more."""
    words = re.sub(r"(?i) (?:of|the|a|an|de|la|le|el|van|von|der|da|o|n)(?= )", "", f" {text[:200]}").split()
    odd = re.search(r'[?:]$|^["(]|\[/|\s(?:and|[^\w\s]++|\d++\W\d++)(?:\s|$)| .*[a-z]{3}\.$', text[:200])
    if odd or not 0 < len(words) <= 4 or is_empty_slot(text) or is_stock(text) or len(HANDLE.findall(text[:200])) > 1:
        return False
    talk = [word for word in words if TALK.match(word)] if " " in text else []
    if any(word[0].islower() for word in words):
        return len(words) <= 3 and not talk
    return len(talk) < 3 and words[-1] not in talk


def likely_names(text: str) -> list[str]:
    """The names that a line may hold, if it does not read as just one. The likeliest is first."""
    words, parts = text[:200].split(), re.split(r" (?:and|with|[&+/]) ", text[:200])
    lead = next((at for at, word in enumerate(words) if TALK.match(word) or not word.strip("-")[:1].isalnum()), None)
    names = filter(is_name, parts if len(parts) > 1 else [" ".join(words[:lead]).rstrip("?:,")])
    whole = [text] if len(words) <= 4 and not any(map(TALK.match, words[1:])) and "?" not in text else []
    return list(dict.fromkeys([*names, *HANDLE.findall(text[:200]), *whole]))


def read_note(note: str, entry: Entry) -> bool:
    """Gives the entry the score, membership and second thoughts in a note. Tells whether it held only details."""
    unread = []
    for part in dict.fromkeys(map(str.strip, _BETWEEN_DETAILS.split(note[:1000]))):
        details = list(_DETAIL.finditer(part))
        if sum(len(detail[0]) for detail in details) < len(part):
            unread.append(part)
            continue
        for detail in details:
            score = whole_number(detail["score"] or "") or 0
            if score >= 100 or detail["label"]:  # a small bare number is a seed or a count of wins
                if entry.score not in (None, score):
                    entry.question(f"Both {entry.score} and {score} could be the score.")
                entry.score = score
            elif detail["free"] or detail["premium"]:
                if entry.premium == bool(detail["free"]):
                    entry.question("The player is marked as both premium and freemium.")
                entry.premium = bool(detail["premium"])
            entry.reserve |= bool(detail["reserve"])
    if unread and (said := _SECOND_THOUGHTS.search(note[:1000].strip())):
        entry.left |= bool(said["left"])
        entry.question_intent(f"The note says {quoted(said[0].strip('-–—,:()[] '))}: this player may not be playing.")
    elif not entry.reserve and _WITHIN["reserves"].search(" ".join(unread)):
        entry.question_intent("The note may mean that this player is a reserve.")
    return not unread


def only_details(note: str) -> bool:
    return len(note) <= 60 and read_note(note, Entry(0, "", []))
