"""A paste taken apart into lines, without their markup and markers.

A *marker* is the number, letter or bullet with which a line of a list begins. `[player]` tags stay in the text, and a
tab stands for a wide gap or a change of style. A list item and a spoiler's title each get a line of their own.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from middleground.engine.text import tidy
from middleground.readers.signups.candidates import Text, shown
from middleground.readers.signups.words import has_letter, pattern

PLAYER_TAG = pattern(r"\[player\](.{0,80}?)\[/player\]")
_GAP = "\n---\n"
_REWRITTEN = [
    (pattern(r"\[url=[^\[\]]{0,200}viewprofile[^\[\]]{0,80}\]([^\[\]]{1,80})\[/url\]"), r"[player]\1[/player]"),
    (pattern(r"\[(?:bigimg|img|game)\][^\[]{0,500}\[/(?:bigimg|img|game)\]"), ""),
    (pattern(r"(?<!\S)(?:\*\*|~~|`)(\w.{0,200}?)(?:\*\*|~~|`)"), r"[b]\1[/b]"),
    (pattern(r"\[player\](?!.{0,200}\[/player\])"), ""),
    (pattern(r"\[\*\]|<li>"), "\n* "),
    (pattern(r"</li>|</?(?:[ou]l|p|br ?/?)>"), "\n"),
    (pattern(r"(?<=[\w\])])(?<!\d\))(?:\t| {3,}+)(?=\d{1,3}[.)](?:\s|$))"), "\n"),  # a list in two columns
    (pattern(r'\[spoiler="?([^\[\]"]{1,300})"?\]'), rf"{_GAP}\1:\n"),
    (pattern(r"\[/?(?:quote|spoiler|list)(?:[= ][^\[\]]{0,300})?\]"), _GAP),
]
_STYLES = r"[\[<]/?(?:[biusa]|strike|del|em|strong|span|colou?r|size|font|center|centre|left|right|align|url|code|hr)"
_STYLE_TAG = pattern(rf"{_STYLES}(?:[= ][^\[\]<>]{{0,300}})?[\]>]")
_SURE_MARKER = re.compile(
    r"[-–—*+](?:\s|$)|[•·◦▪▫●○■►‣①-⑳❶-➓]|\(?[a-zA-Z]\)\s|[A-Z]\d{1,3}[.)]\s|#?\d{1,4}\.?\)-?|1\.(?=\D)"
    r"|(?:#?\d{1,4}(?: ?[.:]+-?| [-–])|[(\[]\d{1,4}[)\]]|#\d{1,4})(?:\s|$|(?=\[))"
)
# These could also begin a name, as in `2 Fast`, `j. doe` and `*star`, so a neighbour must begin alike.
_LOOSE_NUMBER = re.compile(
    r"""(?x) (?:(?i:n[or]\.?)[ ]?)? \d{1,3} (?: \ufe0f?\u20e3 | [^\w\s\[("@,]+(?=\s) | [^\w\s\[("@,] | _ | \s | $ )
    | \d{1,3}(?:st|nd|rd|th)\W+ | (?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})[.)]\s"""
)
_SEAT = r"(?:player|p(?=\d+[:.)])|entry|entrant|in|team|seat|slot|spot|seed|user|(?:user)?name)"
_LOOSE_START = pattern(
    rf"""(?x) {_SEAT} (?:[ ]?\#?\d+)? (?:[:.)]|\s[-–=]) (?=\s\d*[^\d\s,.]|$)
    | [^\w\s\[("]+ \s | ([^\w\s\[("@]) [^\w\s\[("@]*+ (?!.*\1)  # signs, unless they come again as in -Ann-"""
)


@dataclass(slots=True)
class Line:
    at: int
    shown: str
    text: str
    marker: str = ""
    style: str = ""  # the tags that stand before its first letter
    apart: bool = False  # set off from the line above
    quoted: bool = False
    struck: bool = False  # in whole or in part
    more_lines: tuple[int, ...] = ()  # if a team's members stood on lines of their own

    @property
    def number(self) -> int | None:
        digits = re.search(r"\d+", self.marker)
        return int(digits[0]) if digits else None


def split_lines(pasted: list[Text]) -> list[Line]:
    """The lines that hold something, without their markup."""
    filled = [each for each in pasted if each.text.strip()]
    steps = [after.line - before.line for before, after in pairwise(filled)]
    spacing = max(1, min(steps, default=1))  # in double-spaced text, one empty line means nothing
    lines, quotes, strikes, apart = [], 0, 0, True
    for (at, raw), step in zip(filled, [0, *steps], strict=False):
        apart |= step > spacing
        quotes += len(re.findall(r"(?i)\[quote", raw))
        strikes += len(re.findall(r"(?i)[\[<](?:s|strike|del)[\]>]", raw))
        quoted = quotes > 0 or raw.startswith(">")
        struck = strikes > 0 or bool(re.search(r"\u0336|~~\w.{0,200}~~", raw))
        as_shown, text = shown(raw), raw.replace("\u0336", "").replace("\0", "\ufffd")
        for markup, replacement in _REWRITTEN:
            text = markup.sub(replacement, text)
        if re.search(r"\b1[.)] .{1,80} 2[.)] .{1,80} 3[.)] ", text):  # a list that lost its line breaks
            text = re.sub(r" (?=\d{1,3}[.)] )", "\n", text)
        for piece in text.split("\n"):
            words = _unstyled(piece)
            if re.fullmatch(r"[-–—=_*~#+.─═ ]{3,}", words):
                apart = True
            elif words:
                lines.append(Line(at, as_shown, words, "", _style(piece), apart, quoted, struck))
                apart = False
        quotes = max(0, quotes - len(re.findall(r"(?i)\[/quote", raw)))
        strikes = max(0, strikes - len(re.findall(r"(?i)[\[<]/(?:s|strike|del)[\]>]", raw)))
    return lines


def _unstyled(text: str) -> str:
    columns = re.split(r"\0++ (?=\0*\w)|(?<=\w) \0++(?=\w)|\t| {3,}|  (?=\d{3})", _STYLE_TAG.sub("\0", text))
    return "\t".join(filter(None, (tidy(each.replace("\0", "")) for each in columns)))


def _style(text: str) -> str:
    before_letters = re.split(r"[^\W\d](?![^\[]*\])|\[player", text[:300].lower(), maxsplit=1)[0]
    return "".join(re.findall(r"\[(?:[bu]|size=\d+|colou?r=[#\w]+)\]", before_letters))


def take_markers(lines: list[Line]) -> None:
    for loose in (_LOOSE_NUMBER, _LOOSE_START):  # twice, as a randomiser numbers a list that had markers already
        sure = [_SURE_MARKER.match(line.text) for line in lines]
        markers = [found or loose.match(line.text) for found, line in zip(sure, lines, strict=True)]
        kinds = ["", *(marker_kind(marker[0]) if marker else "" for marker in markers), ""]
        for at, (line, marker) in enumerate(zip(lines, markers, strict=True)):
            if marker and (sure[at] or kinds[at + 1] in (kinds[at], kinds[at + 2])):
                line.marker = line.marker or marker[0].strip()
                line.text = line.text[marker.end() :].strip()


def marker_kind(marker: str) -> str:
    """The same for all the markers of one list."""
    if re.search(r"\d", marker):
        return marker[0] if marker[0].isalpha() else "1"
    if marker.isdigit():  # a circled number
        return "1"
    return "a." if has_letter(marker) else marker.strip()
