"""A paste taken apart into lines, without their markup and markers.

A *marker* is the number, letter or bullet with which a line of a list begins. `[player]` tags stay in the text. One
line of the paste gives several here if it holds several list items, or a spoiler's title and its first entry.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from middleground.engine.errors import BadInput
from middleground.engine.text import tidy
from middleground.readers.signups.candidates import Text, shown
from middleground.readers.signups.words import pattern, section_of
from middleground.readers.tables import unguard

MAX_PASTE = 500_000
MAX_PIECES = 40_000

PLAYER_TAG = pattern(r"\[player\](.{0,80}?)\[/player\]")
_TAG = pattern(
    r"\[(?:bigimg|img|game)\][^\[]{0,500}\[/(?:bigimg|img|game)\]"
    r"|\[(?P<closes>/?)(?P<name>[bius*]|strike|colou?r|size|font|center|centre|left|right|align|url|code|list|spoiler"
    r"|quote|hr)(?:[= ](?P<argument>[^\[\]]{0,300}))?\]"
)
_PROFILE = pattern(r"\[url=[^\[\]]{0,200}viewprofile[^\[\]]{0,80}\]([^\[\]]{1,80})\[/url\]")
_SURE_MARKER = re.compile(
    r"[-–—*+](?:\s|$)|[•·◦▪▫●○■►‣] ?|\(?[a-zA-Z]\)\s|[A-Z]\d{1,3}[.)]\s|#?\d{1,4}\.?\)-?"
    r"|(?:#?\d{1,4}(?: ?[.:]+-?| [-–])|[(\[]\d{1,4}[)\]]|#\d{1,4})(?:\s|$|(?=\[))"
)
# These could also begin a name, as in `2 Fast`, `3.14pie` and `j. doe`, so a neighbour must have the like.
_LOOSE_MARKER = re.compile(r"\d{1,3}(?:[.:-]|(?:st|nd|rd|th)\W+|\s|$)|(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})[.)]\s")
_NEXT_NUMBER = re.compile(r"(?<=\S)([ \t])(\d{1,4})[.)](?!\d)")


@dataclass(slots=True)
class Line:
    at: int
    shown: str
    text: str = ""
    struck: str = ""
    marker: str = ""
    quoted: bool = False
    styled: bool = False  # begins bold, underlined or large
    title: bool = False  # of a spoiler, or the heading with which a line began
    apart: bool = False  # set off from the line above
    colour: str = ""
    lead: str = ""  # the words in bold or in colour with which it begins
    more_lines: tuple[int, ...] = ()  # if a team's members stood on lines of their own

    @property
    def number(self) -> int | None:
        digits = re.search(r"\d+", self.marker)
        return int(digits[0]) if digits else None

    @property
    def kind(self) -> str:
        """The same for all the markers of one list."""
        if self.number is not None:
            return self.marker[0] if self.marker[0].isalpha() else "1"
        return "a." if re.search(r"\w", self.marker) else self.marker


def split_lines(pasted: list[Text]) -> list[Line]:
    """The lines that hold something."""
    text = "\n".join(each.text for each in pasted)
    if len(text) > MAX_PASTE:
        raise _too_long(f"{MAX_PASTE:,} characters")
    if len(re.findall(r"[;\t|/•\[\u0336,]|~~| {3,}| vs?\.? | \d+[.)]", text)) > MAX_PIECES:
        raise _too_long(f"{MAX_PIECES:,} separators and tags")
    # A spreadsheet puts quotation marks around a cell of several lines.
    raws = re.sub(r'(?m)^"([^"\n]*+\n[^"]*+)"$', r"\1", text).split("\n")
    filled = [Text(each.line, raw) for each, raw in zip(pasted, raws, strict=False) if raw.strip()]
    return list(_without_bbcode(filled))


def list_lines(lines: list[Line]) -> list[Line]:
    """The lines as those of a list: each heading and each entry on its own, with its marker taken off."""
    parted = []
    for line in lines:
        label, _, rest = line.text.partition(":")
        rest = rest.strip()
        if section_of(label) and re.search(r"[^\W\d]", rest) and not re.search(r"^\W*\d|\d$", label):
            parted += [replace(line, text=label, title=True), replace(line, text=rest, apart=False, styled=False)]
        else:
            parted.append(replace(line))
    _take_markers(parted)
    found: list[Line] = []
    for line in parted:
        found += _side_by_side(line)
    return found


def _too_long(limit: str) -> BadInput:
    return BadInput(
        f"The text is too long for a list of sign-ups: the limit is {limit}. Paste only the part that holds the list."
    )


def _without_bbcode(filled: list[Text]) -> Iterator[Line]:
    """A list item, a quotation and a spoiler each begin a line of their own."""
    steps = [after.line - before.line for before, after in pairwise(filled)]
    spacing = max(1, min(steps, default=1))  # in double-spaced text, one empty line means nothing
    quotes, striking, apart = 0, False, True
    for (at, raw), step in zip(filled, [0, *steps], strict=False):
        line = Line(at, shown(raw), quoted=quotes > 0)
        apart |= step > spacing
        for before, tag, opens, argument in _tokens(raw):
            if striking:
                line.struck += before
            else:
                line.text += before
            if tag in ("s", "strike"):
                striking = opens
            elif tag in ("b", "u", "size", "color"):
                line.styled |= opens and not line.text.strip() and tag != "color"
                line.colour += argument if tag == "color" else ""
                line.lead = line.lead or ("" if opens else before.strip())
            elif tag in ("*", "quote", "spoiler", "list", "end"):
                line.text, line.struck, line.apart = _spaced(line.text), _spaced(line.struck), apart
                if re.fullmatch(r"[-–—=_*~#+.─═ ]{3,}", line.text):
                    apart = True
                elif line.text or line.struck:
                    yield line
                    apart = False
                apart |= tag in ("quote", "spoiler", "list")
                if tag == "quote":
                    quotes = max(0, quotes + (1 if opens else -1))
                line = Line(at, line.shown, quoted=quotes > 0, marker="*" if tag == "*" and opens else "")
                if tag == "spoiler" and argument:
                    yield replace(line, text=tidy(argument).strip('"'), title=True, apart=True)


def _tokens(text: str) -> Iterator[tuple[str, str, bool, str]]:
    """Each tag as the text before it, its name, whether it opens and its argument; last comes `end`."""
    text = _PROFILE.sub(r"[player]\1[/player]", text)
    text = re.sub(r"(?<!~)~~([^~ ][^~]{0,200})~~(?!~)", r"[s]\1[/s]", text)
    text = re.sub(r"(?:[^\u0336]\u0336)++", lambda crossed: f"[s]{crossed[0][::2]}[/s]", text)
    start = 0
    for tag in _TAG.finditer(text):
        yield text[start : tag.start()], (tag["name"] or "").lower(), not tag["closes"], tag["argument"] or ""
        start = tag.end()
    yield text[start:], "end", False, ""


def _spaced(text: str) -> str:
    """Tidy text in which a tab stands for any gap wide enough to part two columns."""
    return "\t".join(filter(None, map(tidy, re.split(r"\t| {3,}|  (?=\d{3})", text))))


def _take_markers(lines: list[Line]) -> None:
    for line in lines:
        struck = _SURE_MARKER.match(line.struck)
        if struck and not line.text:
            line.text, line.struck = struck[0], line.struck[struck.end() :]
        for _ in range(2):  # a randomiser numbers a list that may have had numbers already
            _take(line, None if line.title else _SURE_MARKER.match(line.text))
    loose = [None if line.marker or line.title else _LOOSE_MARKER.match(line.text) for line in lines]
    marked = [bool(marker or line.number) for line, marker in zip(lines, loose, strict=True)]
    for at, line in enumerate(lines):
        beside = any(marked[max(0, at - 1) : at] + marked[at + 1 : at + 2])
        if beside or re.match(r"1\.\D", line.text):
            _take(line, loose[at])
        line.text = unguard(line.text)


def _take(line: Line, marker: re.Match[str] | None) -> None:
    if marker:
        line.marker = line.marker or marker[0].strip()
        line.text = line.text[marker.end() :].strip()


def _side_by_side(line: Line) -> Iterator[Line]:
    """Parts `1. Ann 2. Bob`, and lists that are set in two columns."""
    text, start = line.text, 0
    for marker in _NEXT_NUMBER.finditer(text) if line.number is not None else ():
        if marker[1] == "\t" or int(marker[2]) - 1 == line.number:
            yield replace(line, text=text[start : marker.start()].strip(" ,;\t"))
            line, start = replace(line, marker=marker[0].strip(), struck="", apart=False), marker.end()
    yield replace(line, text=text[start:].strip())
