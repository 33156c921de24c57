"""A thread's replies, copied from its pages or its print view. Each poster is one candidate."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from time import strptime

from middleground.engine.text import name_key
from middleground.readers.signups.candidates import Entry, SignupList
from middleground.readers.signups.entries import read_entries
from middleground.readers.signups.lines import PastedLine
from middleground.readers.signups.lists import read_list
from middleground.readers.signups.teams import member_texts, named
from middleground.readers.signups.words import RANK, RESERVE, pattern, read_note

_BYLINE = pattern(r"(?:(?:\w+ )?post ?)?by (.{1,64}?) (?:»|on(?= (?:\w{3},? \w{3} \d|\d\d? \w{3} |today)))(.*)")
_PROFILE = pattern(r"user avatar|top|(?:posts|joined):\s.*|page \d+ of \d+|all times are .*|powered by phpbb.*")
_YES = pattern(
    r"(?:^|[.,!;:-] ?)(?:(?:yes|ok|and|so|please|pls) )?(?:in|yes|sign up|(?:i'?m|i am) (?:also |so )?(?:in|game)"
    r"|i(?:'ll| will|'d (?:like|love) to| would (?:like|love) to| want to) (?:play|join|enter|sign up))"
    r"(?: (?:please|pls|plz|thanks|thx|too|as well|again|for (?:this|sure)(?: one)?))*(?:$| ?[^\w\s'-]| -)"
    r"|\b(?:(?:count|deal) me in|sign me up|put me (?:in|down)|add me|i'?ll (?:take a (?:spot|seat)|give it a))\b"
    rf"|^(?:in as (?:a )?|i'?ll be (?:a )?)?{RESERVE}(?: please| pls)?\W*$"
)
_SAME = pattern(r"(?:me too|me as well|same(?: here)?|ditto|\+1)(?:$|[,.!]| please| thanks)")
_HEDGE = pattern(r"\?|\b(?:if|unless|maybe|might|not|never|but|cant|next (?:time|one|year|season))\b|n't\b(?! wait)")
_LEAVES = pattern(
    r"\b(?:(?:i'?m|i am|we'?re|we are|(?:count|take|leave) (?:me|us)) (?:out|off)"
    r"|(?:remove|drop|replace|scratch) (?:me|us)|withdraw(?:ing)?"
    r"|(?:drop|pull|back|bow)(?:ping|ing)? out|(?:can'?t|cannot|won'?t be able to) (?:play|make)"
    r"|give my (?:spot|seat|place))\b|^out\b(?! of)"
)
# The words around a team's members in a yes, such as `Count us in: ... please`.
_TO_PLAY = r"(?:(?:'ll| will|(?:'d| would) (?:like|love) to| want to) (?:play|join|enter)|(?:'?m|'?re| am| are) in)"
_BEFORE_TEAM = pattern(
    rf"^(?:(?:yes|ok|please|pls|in|(?:i|we){_TO_PLAY}|(?:count|sign|put|add)(?: me| us)? (?:in|up|down)|count|sign|put"
    r"|add(?: us)?)(?:[,.!:]+ ?| - | |$))*+"
)
_AFTER_TEAM = pattern(
    rf"(?:[,.!]? (?:- )?(?:in|up|down|please|pls|thanks|thx|as (?:a )?(?:team|partner|{RESERVE}))"
    rf"|{_TO_PLAY}){{0,5}}[.!]*$"
)
_REGRET = pattern(rf"\b(?:sorry|afraid|unfortunately|changed my mind|my (?:spot|seat|place|name)|{RESERVE})\b")


@dataclass(slots=True)
class _Post:
    poster: str
    date: str
    line: int
    reply: bool  # its subject begins with "Re:"
    lines: list[PastedLine]


def read_thread(lines: list[PastedLine], pick: int | None, organiser: str | None, size: int) -> SignupList:
    """The list in the first post, if there is one, and then the posters. Text without posts is only a list."""
    top, *posts = _posts(lines)
    if not posts:
        return read_list(lines, pick, size)
    with suppress(ValueError):  # pages may be pasted in any order; a member may have chosen another form of date
        posts = sorted(posts, key=lambda post: strptime(post.date, "%a %b %d, %Y %I:%M %p"))
    if not posts[0].reply and (any(post.reply for post in posts) or len(posts[0].lines) > 2):
        top, organiser = posts[0], organiser or posts[0].poster
    listed = read_list(top.lines, pick, size, in_thread=len(posts) > 1 or top is not posts[0])
    known = {key for each in listed.candidates if each.left or not each.doubt for key in each.keys}
    replies = _posters(posts, organiser, size).items()
    posters = [entry for key, entry in replies if entry.left or entry.members or key not in known]
    candidates = (*listed.candidates, *(each for entry in posters for each in entry.candidates()))
    return listed if listed.blocks else SignupList(candidates)


def _posts(lines: list[PastedLine]) -> list[_Post]:
    """What stands above the first post, and then each post without its subject and its poster's profile."""
    posts, ended = [_Post("", "", 0, False, [])], False
    for at, line in enumerate(lines):
        printed = at > 0 and lines[at - 1].text.startswith("Posted: ")
        byline = _BYLINE.fullmatch(f"{line.text} » {lines[at - 1].text[8:]}" if printed else line.text)
        if byline and not line.quoted:
            reply = at > printed and lines[at - 1 - printed].text.startswith("Re: ")
            if not ended and (printed or reply):
                del posts[-1].lines[-1 - printed :]
            posts.append(_Post(byline[1], byline[2].strip(), line.at, reply, []))
            ended = False
        elif len(posts) > 1:
            ranked = re.sub(rf"(?i)^{RANK} ", "", line.text) == posts[-1].poster != line.text
            ended |= ranked or bool(_PROFILE.fullmatch(line.text))
        if not ended and line.at != posts[-1].line:
            posts[-1].lines.append(line)
    return posts


def _posters(posts: list[_Post], organiser: str | None, size: int) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    written: dict[str, set[str]] = {}
    previous = ""
    for post in posts:
        key = name_key(post.poster)
        message, quoted = _own_words(post, written)
        echoed = found.get(quoted or previous)
        entry = _answer(Entry(post.line, " ".join(message), [post.poster]), message, bool(echoed and not echoed.doubt))
        if size > 1 and not entry.left and (post.reply or key != name_key(organiser or "")):
            entry = _team(entry, message, {name_key(each.poster) for each in posts}, size)
        if quoted and quoted not in written and len(message) > 1:
            entry.question_intent("It is unclear where the quotation ends and the reply begins.")
        if key == name_key(organiser or ""):
            entry.doubt, entry.likely, entry.left = "This is the organiser, who may not be playing.", False, False
        earlier = found.setdefault(key, entry)
        if entry.left and earlier.members:
            entry = replace(earlier, line=entry.line, text=entry.text, doubt=entry.doubt, left=True)
        elif entry.members and earlier.members and entry.names != earlier.names:
            entry.question_intent(f"This player named another team earlier: {earlier.names[0]}.")
        if earlier.members and not (entry.members or entry.doubt):
            pass  # a further yes leaves the team as it is
        elif entry.left or not entry.doubt or (entry.members and entry.likely) or (entry.likely and earlier.doubt):
            found[key] = entry
        elif not earlier.doubt and _REGRET.search(entry.text):
            doubt = "This player said yes, but this later reply may take it back."
            found[key] = replace(earlier, line=entry.line, text=entry.text).question(doubt, likely=False)
        written.setdefault(key, set()).update(line.text for line in post.lines)
        previous = key
    return found


def _team(reply: Entry, message: list[str], posters: set[str], size: int) -> Entry:
    """The team that a reply names in its first lines, or else the reply as it is."""
    poster = reply.names[0]
    for at, text in enumerate(message[:3]):
        text = _AFTER_TEAM.sub("", _BEFORE_TEAM.sub("", text), 1)
        line = named(PastedLine(reply.line, reply.text, re.sub(r"(?i)^(?=with |w/ )", "me ", text)))
        parts = member_texts(line.text)
        line.text = " & ".join(poster if each.lower() in ("me", "myself", "i") else each.lstrip("@") for each in parts)
        for team in read_entries([line], size) if len(parts) > 1 else ():
            keys = [name_key("".join(each.names[:1])) for each in team.members]
            if name_key(poster) not in keys and not team.likely:
                continue
            for key, each in zip(keys, team.members, strict=True):
                read_note(each.note, each)
                if key not in posters and not each.tagged and re.fullmatch("[a-z ]+", "".join(each.names[:1])):
                    team.question("A partner who has not posted could be an ordinary word.")
            if name_key(poster) not in keys:
                team.question_intent("The poster is not in the team that they name.")
            if _HEDGE.search(" ".join(message[: at + 2])) or (at and reply.doubt and _BEFORE_TEAM.sub("", message[0])):
                team.question_intent("This reply names a team, but is no plain yes.")
            return replace(team, reserve=reply.reserve)
    reply.about_intent |= bool(reply.doubt and _HEDGE.search(reply.text))
    return reply


def _own_words(post: _Post, written: dict[str, set[str]]) -> tuple[list[str], str]:
    """A message without quotations and greetings, and whom it quotes. A copy doesn't show where a quotation ends."""
    message, quoted = [], ""
    copied: set[str] = set()
    for line in post.lines:
        in_original = line.text in written[quoted] if quoted in written else not line.apart
        if quotation := re.fullmatch(r"(.{1,64}?) wrote:\s?(.*)", line.text):
            quoted, copied = quoted or name_key(quotation[1]), {quotation[2]}
        elif copied == {""} or (copied and in_original and line.text not in copied):
            copied.add(line.text)
        elif not line.quoted and not re.fullmatch(r"(?i)(?:hi|hey|hello)(?: \w+)?\W*", line.text):
            message.append(line.text[:500].replace("’", "'"))
            copied = set()
    return message, quoted


def _answer(entry: Entry, message: list[str], after_yes: bool) -> Entry:
    """Reads a message as a yes, a withdrawal or neither. Any line but the first may be a signature."""
    first, *rest = message or [""]
    entry.reserve = bool(re.search(rf"(?i)\b{RESERVE}\b", first))
    personal = [text for text in rest if re.search(r"(?i)\b(?:i|me|edit)\b", text)]
    if any(map(_LEAVES.search, [first, *personal])):
        entry.question("This player seems to have withdrawn.", likely=False).left = True
    elif _YES.search(first) or (after_yes and _SAME.match(first)):
        if _HEDGE.search(first) or re.match(r"(?i)(?:but|only|if|unless|edit)\b", "".join(rest[:1])):
            entry.question("This yes comes with a question or a condition.", likely=False)
    elif any(_YES.search(text) and not _HEDGE.search(text) for text in rest[:3]):
        entry.question_intent("This seems to be a yes, unless those words are a signature.")
    else:
        entry.question("This player posted, but did not plainly say yes.", likely=False)
    return entry
