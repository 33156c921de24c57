"""Making text fit: shrink a little, then wrap, then shrink more, and only then cut."""

import re
from dataclasses import dataclass

from middleground.present.picture.font import width

LEADING = 1.16

_WORD = re.compile(r"[^ ]+ *")
# Where a name with no spaces breaks best: after punctuation, or before a capital.
_BREAK_POINT = re.compile(r"(?<=[-_./])(?=\w)|(?<=[a-z])(?=[A-Z])")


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
        if max(width(part, each, bold) for word in text.split(" ") for part in _BREAK_POINT.split(word)) <= room:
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
