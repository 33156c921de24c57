"""A paste taken apart into lines, without its BBCode, bullets and numbering."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from middleground.engine.errors import BadInput
from middleground.engine.text import tidy
from middleground.readers.signups.words import pattern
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
_SURE_MARK = re.compile(
    r"[-–—*+](?:\s|$)(?!.*\s[-–—*+]$)|[•·◦▪●○■►‣✓✔✅] ?|\(?[a-zA-Z]\)\s|[A-Z]\d{1,3}[.)]\s"
    r"|(?:#?(\d{1,4})(?: ?[.):]+-?| [-–])|[(\[](\d{1,4})[)\]]|#(\d{1,4}))(?:\s|$|(?=\[))"
)
# These could also begin a name, as in `2 Fast`, `3.14pie`, `j. doe` and `*star`.
_LOOSE_MARK = re.compile(
    r"\d{1,4}(?:[.):-]|(?:st|nd|rd|th)\W+|\s|$)|(?:[A-Za-z]{1,2}|Seat |Slot |Seed |No\. ?)#?\d{1,3}(?:[.):]| -)\s?"
    r"|(?:[a-z]|[ivx]{2,5}|[IVX]{1,5})[.)]\s|(?![@\"'(\[<])([^\w\s]{1,3})(?!.*\1$|\S+\1\s)\s?"
)
_NEXT_NUMBER = re.compile(r"(?<=\S)([ \t])(\d{1,4})[.)](?!\d)")


@dataclass(slots=True)
class PastedLine:
    at: int
    raw: str
    text: str = ""
    struck: str = ""
    mark: str = ""  # its number or bullet, as written
    number: int | None = None
    quoted: bool = False
    styled: bool = False  # bold, underlined or large
    title: bool = False  # of a spoiler
    apart: bool = False  # set off from the line above
    lead: str = ""  # the words in bold or in colour with which it begins
    team: str = ""  # the name that stood before a team's members
    unclear: bool = False  # that name may be a member's, or a heading


def _too_long(limit: str) -> BadInput:
    return BadInput(
        f"The text is too long for a list of sign-ups: the limit is {limit}. Paste only the part that holds the list."
    )


def split_lines(pasted: list[tuple[int, str]]) -> list[PastedLine]:
    """The lines that hold something, from each line's number and text."""
    text = "\n".join(raw for _, raw in pasted)
    if len(text) > MAX_PASTE:
        raise _too_long(f"{MAX_PASTE:,} characters")
    if len(re.findall(r"[;\t|/•\[\u0336,]|~~| {3,}| vs?\.? | \d+[.)]", text)) > MAX_PIECES:
        raise _too_long(f"{MAX_PIECES:,} separators and tags")
    # A spreadsheet puts quotation marks around a cell of several lines.
    raws = re.sub(r'(?m)^"([^"\n]*+\n[^"]*+)"$', r"\1", text).split("\n")
    filled = [(at, raw) for (at, _), raw in zip(pasted, raws, strict=True) if raw.strip()]
    lines: list[PastedLine] = []
    for line in _without_bbcode(filled):
        if joined := re.fullmatch(r"([^\W\d][^:]{0,60}:)\s?(1[.)](?!\d).*)", line.text):
            lines += [replace(line, text=joined[1]), replace(line, text=joined[2], apart=False)]
        else:
            lines.append(line)
    _take_marks(lines)
    return [each for line in lines for each in _side_by_side(line)]


def _without_bbcode(filled: list[tuple[int, str]]) -> Iterator[PastedLine]:
    """A list item, a quotation and a spoiler each begin a line of their own."""
    steps = [after[0] - before[0] for before, after in pairwise(filled)]
    spacing = max(1, min(steps, default=1))  # in double-spaced text, one empty line means nothing
    quotes, striking, apart = 0, False, True
    for (at, raw), step in zip(filled, [0, *steps], strict=False):
        arrows = re.match(r"(?:>++ )++", raw)
        line, apart = PastedLine(at, raw, quoted=bool(quotes or arrows)), apart or step > spacing
        for before, tag, opens, argument in _tokens(raw[arrows.end() :] if arrows else raw):
            if striking:
                line.struck += before
            else:
                line.text += before
            if tag in ("s", "strike"):
                striking = opens
                line.struck += ", " if line.struck and opens else ""
            elif tag in ("b", "u", "size", "color", "i"):
                line.styled |= opens and not line.text.strip() and tag not in ("color", "i")
                line.lead = line.lead or ("" if opens else before)
            elif tag in ("*", "quote", "spoiler", "list", "end"):
                line.text, line.struck, line.apart = _spaced(line.text), _spaced(line.struck), apart
                if re.fullmatch(r"[-–—=_*~#+.─═ ]{3,}", line.text):
                    apart = True
                elif line.text or line.struck:
                    yield line
                    apart = False
                apart |= tag in ("quote", "spoiler") or (tag == "list" and not opens)
                if tag == "quote":
                    quotes = max(0, quotes + (1 if opens else -1))
                line = PastedLine(at, raw, quoted=bool(quotes or arrows), mark="*" if tag == "*" and opens else "")
                if tag == "spoiler" and argument:
                    yield replace(line, text=tidy(argument).strip('"'), title=True, apart=True)


def _tokens(text: str) -> Iterator[tuple[str, str, bool, str]]:
    """Each tag as the text before it, its name, whether it opens and its argument; last comes `end`."""
    text = _PROFILE.sub(r"[player]\1[/player]", text)
    text = re.sub(r"\[game\]\d+\[/game\]$", "()", text)  # an empty slot, so that the heading above it is used up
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


def _take_marks(lines: list[PastedLine]) -> None:
    for line in lines:
        if not line.text and (struck := _SURE_MARK.match(line.struck)):
            line.text, line.struck = struck[0], line.struck[struck.end() :]
        # Twice, since a randomiser numbers a list that may have had numbers already.
        for _ in range(2):
            if not line.title and (mark := _SURE_MARK.match(line.text)):
                _take(line, mark)
    loose = [None if line.mark or line.title else _LOOSE_MARK.match(line.text) for line in lines]
    shapes = [re.sub(r"\d+|^[a-zA-Z]+(?=[.)])", "0", mark[0].strip()) if mark else None for mark in loose]
    numbers = [_number(mark) if mark else line.number for line, mark in zip(lines, loose, strict=True)]
    for at, (line, mark, number) in enumerate(zip(lines, loose, numbers, strict=True)):
        near = [other for other in (at - 1, at + 1) if 0 <= other < len(lines)]
        if mark and number is not None:
            counts = any(numbers[other] == number + other - at for other in near)
            counts &= mark[0] != line.text or any(lines[other].mark for other in near)
            shared = shapes[at] != "0" and any(shapes[other] == shapes[at] for other in near)
            if counts or shared or mark[0] in ("1.", "R1.") or mark[0].endswith(")"):
                _take(line, mark)
        elif mark and any(shapes[other] == shapes[at] for other in near):
            _take(line, mark)
        line.text = unguard(line.text)


def _number(mark: re.Match[str]) -> int | None:
    return int(digits[0]) if (digits := re.search(r"\d+", mark[0])) else None


def _take(line: PastedLine, mark: re.Match[str]) -> None:
    line.lead = line.lead.removeprefix(mark[0])
    line.number = _number(mark) if line.number is None else line.number
    line.mark, line.text = line.mark or mark[0].strip(), line.text[mark.end() :].strip()


def _side_by_side(line: PastedLine) -> Iterator[PastedLine]:
    """Parts `1. Ann 2. Bob`, and lists that are set in two columns."""
    text, start = line.text, 0
    for mark in _NEXT_NUMBER.finditer(text) if line.number is not None else ():
        if mark[1] == "\t" or int(mark[2]) - 1 == line.number:
            yield replace(line, text=text[start : mark.start()].strip(" ,;\t"))
            line, start = replace(line, number=int(mark[2]), struck="", apart=False), mark.end()
    yield replace(line, text=text[start:].strip())
