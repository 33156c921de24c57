"""Writing BBCode that no name can break, in posts that fit the forum's limit.

A post is a list of *blocks*. A block is a line of BBCode, or a tag that is `Wrapped` around more blocks. `parts` turns
the blocks into text, and splits a post that is too long.
"""

import html
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from middleground.present.columns import columns
from middleground.present.sheet import Cell, Sheet

# phpBB's default is 60,000 characters, counted after it has escaped them and marked each tag as its own.
MAX_POST = 50_000
_TAG_ROOM = 70

# BBCode has no escape, so brackets become their full-width twins. Pasted back, they give the same player.
_HARMLESS = str.maketrans("[]", "［］")
# The forum finds smileys such as :P, ;), 8-) and =D> at the start of a word. An invisible joiner breaks them up.
_SMILEY_START = re.compile(r"(?<![^\s.])(?:[:;=](?=\S)|8(?=-?\))|#(?=-o)|[O\\](?=:[)D]))")

CODE_BOX_LINES = 12  # a longer box scrolls


@dataclass(frozen=True, slots=True, eq=False)
class Wrapped:
    """Lines within a tag. If a post is split here, the tag is closed and opened again."""

    tag: str
    inside: Sequence["Block"]

    @property
    def closing(self) -> str:
        return f"[/{self.tag.partition('=')[0]}]"


Block = str | Wrapped


def text(words: str) -> str:
    """Keep words from being read as tags or smileys. Everything that a user has typed must come through here."""
    return _SMILEY_START.sub("\\g<0>\u2060", without_tags(words))


def without_tags(words: str) -> str:
    """Keep words from being read as tags. That is enough for a code box or a title, which have no smileys."""
    return words.translate(_HARMLESS)


def bold(words: str) -> str:
    return f"[b]{text(words)}[/b]"


def player(name: str) -> str:
    # An altered name would link to nobody.
    return f"[player]{name}[/player]" if text(name) == name else text(name)


def game(number: int) -> str:
    return f"[game]{number}[/game]"


def points(lines: Iterable[str]) -> list[Block]:
    return [f"- {text(line)}" for line in lines]


def titled(title: str, blocks: Sequence[Block]) -> list[Block]:
    return ["", bold(title), *blocks] if blocks else []


def table(sheet: Sheet) -> list[Block]:
    """Lay a table out in code boxes of about equal height, as many as it takes for none to scroll."""
    heading, *lines = columns(Sheet(sheet.headings, [_harmless(row) for row in sheet.rows]))
    count = ceil(len(lines) / (CODE_BOX_LINES - 1))
    boxes: list[Block] = []
    for box in range(count):
        first = len(lines) * box // count
        last = len(lines) * (box + 1) // count
        boxes.append(Wrapped("code", [heading, *lines[first:last]]))
    return boxes


def _harmless(row: Sequence[Cell]) -> list[Cell]:
    return [without_tags(cell) if isinstance(cell, str) else cell for cell in row]


def spoiler(title: str, inside: Sequence[Block]) -> Wrapped:
    return Wrapped(f"spoiler={text(title)}", inside)


class _Line(NamedTuple):
    tags: tuple[Wrapped, ...]  # those that it stands inside, the outermost first
    text: str


def parts(blocks: Iterable[Block], limit: int = MAX_POST) -> list[str]:
    """Write blocks as one post, or as many as it takes. A block that fits in one post is never split."""
    room = limit - _TAG_ROOM  # less the heading of a part
    pages: list[list[_Line]] = [[]]
    used = 0
    for block in blocks:
        lines = list(_lines(block, (), room // 8))
        sizes = _sizes(lines)
        needs_new_page = sum(sizes) <= room < used + sum(sizes)
        for line, size in zip(lines, sizes, strict=True):
            if needs_new_page or used + size > room:
                pages.append([])
                used = _TAG_ROOM * len(line.tags)  # they are opened again
                needs_new_page = False
            pages[-1].append(line)
            used += size
    posts = [_join(page) for page in pages]
    if len(posts) == 1:
        return posts
    return [bold(f"Part {number} of {len(posts)}") + "\n" + post for number, post in enumerate(posts, 1)]


def _sizes(lines: Sequence[_Line]) -> list[int]:
    """Give the most characters that the forum may count for each line, with any tags that change before it."""
    sizes = []
    tags_before: tuple[Wrapped, ...] = ()
    for line in lines:
        size = len(html.escape(line.text)) + 1
        if line.tags != tags_before:
            size += _TAG_ROOM * len(line.tags)
        sizes.append(size)
        tags_before = line.tags
    return sizes


def _lines(block: Block, tags: tuple[Wrapped, ...], longest: int) -> Iterator[_Line]:
    """Flatten a block into lines. A very long line is broken, unless that might cut a tag."""
    if isinstance(block, Wrapped):
        for each in block.inside:
            yield from _lines(each, (*tags, block), longest)
    elif len(block) > longest and "[/" not in block:
        for piece in textwrap.wrap(block, longest):
            yield _Line(tags, piece)
    else:
        yield _Line(tags, block)


def _join(page: Sequence[_Line]) -> str:
    """Write one post's lines, opening and closing tags wherever they differ from one line to the next."""
    pieces: list[str] = []
    open_tags: list[Wrapped] = []
    for line in [*page, _Line((), "")]:  # the empty line closes what is still open
        while tuple(open_tags) != line.tags[: len(open_tags)]:
            pieces.append(open_tags.pop().closing)
        pieces.append("\n")
        pieces += [f"[{tag.tag}]" for tag in line.tags[len(open_tags) :]]
        open_tags = list(line.tags)
        pieces.append(line.text)
    return "".join(pieces).strip()
