"""Making text fit: shrink a little, then wrap, then shrink more, and only then cut."""

import re
from dataclasses import dataclass
from math import floor

from middleground.engine.model.player import AND
from middleground.present.picture.font import width

LEADING = 1.16

_SQUEEZE = 1  # how far below its least size a name may go, sooner than be cut

_WORD = re.compile(r"[^ ]+ *")
# Where a name with no spaces breaks best: after punctuation, before a capital, or in Chinese and Japanese.
_BREAK_POINT = re.compile(r"(?<=[-_./])(?=\w)|(?<=[a-z])(?=[A-Z])|(?<=[\u3040-\u9fff])(?=\w)")


@dataclass(frozen=True, slots=True)
class TextBlock:
    lines: tuple[str, ...]
    size: float
    bold: bool = False

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    @property
    def width(self) -> float:
        return max((width(line, self.size, self.bold) for line in self.lines), default=0)


def fit(
    text: str, room: float, size: float, least: float | None = None, lines: int = 1, bold: bool = False
) -> TextBlock:
    """`text` in at most `lines` lines no wider than `room`, at a size from `size` down to `least`."""
    least = min(size, least or size)
    between = (size + least) / 2
    for each in (size, between):
        if width(text, each, bold) <= room:
            return TextBlock((text,) if text else (), each, bold)
    for each in (size, between, least):
        if max(width(part, each, bold) for part in _smallest_parts(text)) <= room:
            block = wrap(text, room, each, bold)
            if len(block.lines) <= lines:
                return block
    wrapped = wrap(text, room, least, bold).lines
    if len(wrapped) <= lines:
        return TextBlock(wrapped, least, bold)
    rest = text
    for line in wrapped[: lines - 1]:
        rest = rest.removeprefix(line).lstrip(" ")
    last = _head(rest, room - width("…", least, bold), least, bold).rstrip()
    return TextBlock((*wrapped[: lines - 1], f"{last}…"), least, bold)


def fit_name(name: str, room: float, size: float, least: float, lines: int, bold: bool = False) -> TextBlock:
    """As `fit`, but no word is broken, and team-mates who don't fit side by side each start a line."""
    whole = fit(name, room, size, max(least, size * 0.9), bold=bold)
    if whole.lines == (name,):
        return whole
    members = _members(name, lines)
    lines_each = lines // len(members)
    smallest = least - _SQUEEZE
    # The size comes from the widest piece that has to stay on one line.
    pieces = members
    if lines_each > 1:
        pieces = " ".join(members).split(" ")
        if _largest_size(pieces, room, bold) < smallest:
            pieces = _smallest_parts(" ".join(members))
    size = max(smallest, min(size, _largest_size(pieces, room, bold)))
    least = min(least, size)
    members = [_with_words_cut(member, room, least, bold) for member in members]
    size = min(fit(member, room, size, least, lines_each, bold).size for member in members)
    fitted: list[str] = []
    for member in members:
        fitted += fit(member, room, size, size, lines_each, bold).lines
    return TextBlock(tuple(fitted), size, bold)


def _members(name: str, lines: int) -> list[str]:
    """The parts of a name that each start a line: `Ann`, `& Bo`. With too many for the lines: `Ann`, `& co.`"""
    if lines == 1:
        return [name]
    first, *others = name.split(AND)
    if len(others) >= lines:
        others = ["co."]
    # The space doesn't break, so that no line holds only the sign.
    return [first, *(f"&\u00a0{other}" for other in others)]


def _smallest_parts(text: str) -> list[str]:
    parts = []
    for word in text.split(" "):
        parts += _BREAK_POINT.split(word)
    return parts


def _with_words_cut(text: str, room: float, size: float, bold: bool) -> str:
    return " ".join(_cut_to_fit(word, room, size, bold) for word in text.split(" "))


def _largest_size(texts: list[str], room: float, bold: bool) -> float:
    return floor(10 * room / max(1, *(width(text, 1, bold) for text in texts))) / 10


def _cut_to_fit(word: str, room: float, size: float, bold: bool) -> str:
    if max(width(part, size, bold) for part in _BREAK_POINT.split(word)) <= room:
        return word
    return _head(word, room - width("…", size, bold), size, bold) + "…"


def wrap(text: str, room: float, size: float, bold: bool = False) -> TextBlock:
    """All of `text`, in as many lines as it takes."""
    lines, used = [""], 0.0
    for word in _WORD.findall(text):
        for part in _parts(word, room, size, bold):
            needs = width(part.rstrip(), size, bold)
            # An accent has no width and stays with its letter; but after a space, it makes that space count.
            takes_room = needs or (part.strip() and lines[-1].endswith(" "))
            if lines[-1] and takes_room and used + needs > room:
                lines.append("")
                used = 0
            lines[-1] += part
            used += width(part, size, bold)
    return TextBlock(tuple(line.rstrip() for line in lines if line), size, bold)


def _parts(word: str, room: float, size: float, bold: bool) -> list[str]:
    if width(word.rstrip(), size, bold) <= room:
        return [word]
    parts = []
    for part in _BREAK_POINT.split(word):
        parts += [part] if width(part.rstrip(), size, bold) <= room else list(part)
    return parts


def _head(text: str, room: float, size: float, bold: bool) -> str:
    """The longest start of `text` that fits. An accent has no width, so it stays with its letter."""
    for index, character in enumerate(text):
        room -= width(character, size, bold)
        if room < 0:
            return text[:index]
    return text
