"""A paste taken apart into lines, without its BBCode, bullets and numbering."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from middleground.engine.text import tidy
from middleground.readers.signups.findings import Source
from middleground.readers.tables import unguard

_TAG = re.compile(
    r"(?:\[(?:big)?img\][^\[]{0,500}\[/(?:big)?img\])"
    r"|\[(?P<closes>/?)(?P<name>[bius*]|strike|colou?r|size|font|center|centre|left|right|align|url|code|list|spoiler"
    r"|quote|hr)(?:[= ](?P<argument>[^\[\]]{0,300}))?\]",
    re.IGNORECASE,
)
_BYLINE = re.compile(r"(?:post ?)?by (.{1,64}?) (?:»|on \w{3} \w{3} \d)|(.{1,64}) wrote:", re.IGNORECASE)
_LIST_AFTER_HEADING = re.compile(r"([^\W\d][^:]{0,60}:)\s?(1[.)](?!\d).*)")
_ARROWS = re.compile(r"^(?:>++ )++")
_PROFILE = re.compile(r"\[url=[^\[\]]{0,200}viewprofile[^\[\]]{0,80}\]([^\[\]]{1,80})\[/url\]", re.IGNORECASE)
_SURE_MARK = re.compile(
    r"(?:[-–—*+](?: |$)|[•·◦▪●○■►‣] ?)"
    r"|(?:#?(\d{1,4})(?: ?[.):]+-?| [-–])|[(\[](\d{1,4})[)\]]|#(\d{1,4}))(?:\s|$|(?=\[))"
)
_LOOSE_MARK = re.compile(r"(\d{1,4})([.):-]|\s|$)")
_NEXT_NUMBER = re.compile(r"(?<=\S)([ \t])(\d{1,4})[.)](?= |\[|$)")


@dataclass(slots=True)
class Line:
    source: Source
    text: str = ""
    struck: str = ""
    quoted: bool = False
    styled: bool = False  # bold, large or a spoiler's title, as a heading would be
    title: bool = False  # of a spoiler
    marked: bool = False  # numbered or bulleted
    number: int | None = None
    closes: bool = False  # a spoiler ends here

    @property
    def is_list_item(self) -> bool:
        return self.marked or self.text[:8].lower() == "[player]"

    @property
    def poster(self) -> str | None:
        """The author, if this is the line above a post or a quotation."""
        return (match[1] or match[2]) if (match := _BYLINE.match(self.text)) else None


def split_lines(text: str) -> list[Line]:
    lines = []
    for line in _without_bbcode(text):
        if joined := _LIST_AFTER_HEADING.fullmatch(line.text):
            lines += [Line(line.source, joined[1], quoted=line.quoted), replace(line, text=joined[2])]
        elif line.text or line.struck or line.closes:
            lines.append(line)
    for line in lines:
        _take_sure_mark(line)
    _take_loose_numbers(lines)
    _take_loose_bullets(lines)
    return [each for line in lines for each in _side_by_side(line)]


def _without_bbcode(text: str) -> Iterator[Line]:
    """A list item, a quotation and a spoiler each begin a line of their own."""
    quotes, striking = 0, False
    for number, raw in enumerate(text.split("\n"), 1):
        source, arrowed = Source(number, raw), bool(_ARROWS.match(raw))
        line = Line(source, quoted=bool(quotes) or arrowed)
        for before, tag, opens, argument in _tokens(_as_bbcode(_ARROWS.sub("", raw, count=1))):
            if striking:
                line.struck += before
            else:
                line.text += before
            if tag in ("s", "strike"):
                striking = opens
                line.struck += ", " if line.struck and opens else ""
            elif tag in ("b", "u", "size"):
                line.styled |= opens and not line.text.strip()
            elif tag in ("*", "quote", "spoiler", "list", "end"):
                line.text, line.struck = _spaced(line.text), _spaced(line.struck)
                line.closes = tag == "spoiler" and not opens
                yield line
                if tag == "quote":
                    quotes = max(0, quotes + (1 if opens else -1))
                inside = bool(quotes) or arrowed
                if tag == "spoiler" and argument:
                    yield Line(source, tidy(argument).strip('"'), quoted=inside, styled=True, title=True)
                line = Line(source, quoted=inside, marked=tag == "*" and opens)


def _as_bbcode(text: str) -> str:
    """Links to profiles and other ways of striking out, as the tags that mean the same."""
    text = _PROFILE.sub(r"[player]\1[/player]", text)
    text = re.sub(r"(?<!~)~~([^~ ][^~]{0,200})~~(?!~)", r"[s]\1[/s]", text)
    return re.sub(r"(?:[^\u0336]\u0336)++", _crossed_out, text) if "\u0336" in text else text


def _crossed_out(match: re.Match[str]) -> str:
    return f"[s]{match[0][::2]}[/s]"


def _tokens(text: str) -> Iterator[tuple[str, str, bool, str]]:
    """Each tag as the text before it, its name, whether it opens and its argument; last comes `end`."""
    start = 0
    for tag in _TAG.finditer(text):
        yield text[start : tag.start()], (tag["name"] or "img").lower(), not tag["closes"], tag["argument"] or ""
        start = tag.end()
    yield text[start:], "end", False, ""


def _spaced(text: str) -> str:
    """Tidy text in which a tab stands for any gap wide enough to part two columns."""
    return "\t".join(filter(None, map(tidy, re.split(r"\t| {3,}|  (?=\d{3})", text))))


def _take_sure_mark(line: Line) -> None:
    # Twice, since a randomiser numbers a list that may have had numbers already.
    for _ in range(2):
        if mark := _SURE_MARK.match(line.text.replace("\t", " ", 1)):
            if line.text.endswith(f" {mark[0].strip()}") and not mark.lastindex:
                return  # an ornament, as in "- Players -"
            number = mark[mark.lastindex] if mark.lastindex else None
            line.number = int(number) if number and line.number is None else line.number
            line.text, line.marked = line.text[mark.end() :].strip(), True


def _take_loose_numbers(lines: list[Line]) -> None:
    """`2 Fast` and `3.14pie` are names, unless the lines around them count along."""
    loose = [None if line.marked else _LOOSE_MARK.match(line.text) for line in lines]
    numbers = [int(mark[1]) if mark else line.number for line, mark in zip(lines, loose, strict=True)]
    counting = [(at, number) for at, number in enumerate(numbers) if number is not None]
    styles = Counter(mark[2] for mark in loose if mark and mark[2])
    has_list = bool(styles) or any(line.marked for line in lines)
    for place, (at, number) in enumerate(counting):
        if not (mark := loose[at]):
            continue
        before, after = counting[max(0, place - 1)][1], counting[min(place + 1, len(counting) - 1)][1]
        in_step = (before == number - 1 or after == number + 1) and has_list
        the_custom = styles[mark[2]] > max(2, len(lines) / 2)
        if in_step or the_custom or mark[2] == ")" or mark[0] == "1.":
            lines[at].text, lines[at].marked, lines[at].number = lines[at].text[mark.end() :].strip(), True, number


def _take_loose_bullets(lines: list[Line]) -> None:
    """`*star` is a name, unless most lines begin that way."""
    for bullet in "-*":
        bulleted = [line for line in lines if not line.marked and line.text[:1] == bullet != line.text[-1:]]
        if len(bulleted) > max(1, len(lines) / 2):
            for line in bulleted:
                line.text, line.marked = line.text[1:], True
    for line in lines:
        line.text = unguard(line.text)


def _side_by_side(line: Line) -> Iterator[Line]:
    """Parts `1. Ann 2. Bob`, and lists that are set in two columns."""
    text, start = line.text, 0
    for mark in _NEXT_NUMBER.finditer(text) if line.number is not None else ():
        if mark[1] == "\t" or int(mark[2]) - 1 == line.number:
            line.text = text[start : mark.start()].strip(" ,;\t")
            yield line
            line, start = Line(line.source, quoted=line.quoted, marked=True, number=int(mark[2])), mark.end()
    line.text = text[start:].strip()
    yield line
