"""BBCode that no name can break, in posts that fit the forum's limit."""

import html
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from middleground.present.columns import columns
from middleground.present.sheet import Sheet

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
    """Every word that a user has typed comes through here."""
    return _SMILEY_START.sub("\\g<0>\u2060", without_tags(words))


def without_tags(words: str) -> str:
    """Enough for a code box or a title, which have no smileys."""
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
    """In as many boxes, of about one height, as it takes for none to scroll."""
    rows = [[without_tags(cell) if isinstance(cell, str) else cell for cell in row] for row in sheet.rows]
    heading, *lines = columns(Sheet(sheet.headings, rows))
    boxes = ceil(len(lines) / (CODE_BOX_LINES - 1))
    return [
        Wrapped("code", [heading, *lines[len(lines) * box // boxes : len(lines) * (box + 1) // boxes]])
        for box in range(boxes)
    ]


def spoiler(title: str, inside: Sequence[Block]) -> Wrapped:
    return Wrapped(f"spoiler={text(title)}", inside)


def parts(blocks: Iterable[Block], limit: int = MAX_POST) -> list[str]:
    """One post, or as many as it takes. A block that fits in one post is never split."""
    room = limit - _TAG_ROOM  # less the heading of a part
    pages: list[list[tuple[tuple[Wrapped, ...], str]]] = [[]]
    used = 0
    for block in blocks:
        lines = list(_lines(block, (), room // 8))
        sizes = [
            _size(line, tags, before) for (tags, line), (before, _) in zip(lines, [((), ""), *lines], strict=False)
        ]
        whole = sum(sizes) <= room < used + sum(sizes)
        for line, size in zip(lines, sizes, strict=True):
            if whole or used + size > room:
                pages.append([])
                used, whole = _TAG_ROOM * len(line[0]), False
            pages[-1].append(line)
            used += size
    posts = [_join(page) for page in pages]
    if len(posts) == 1:
        return posts
    return [f"{bold(f'Part {number} of {len(posts)}')}\n{post}" for number, post in enumerate(posts, 1)]


def _size(line: str, tags: tuple[Wrapped, ...], before: tuple[Wrapped, ...]) -> int:
    return len(html.escape(line)) + 1 + (_TAG_ROOM * len(tags) if tags != before else 0)


def _lines(block: Block, tags: tuple[Wrapped, ...], longest: int) -> Iterator[tuple[tuple[Wrapped, ...], str]]:
    if isinstance(block, Wrapped):
        for each in block.inside:
            yield from _lines(each, (*tags, block), longest)
    elif len(block) > longest and "[/" not in block:
        yield from ((tags, piece) for piece in textwrap.wrap(block, longest))
    else:
        yield tags, block


def _join(page: Sequence[tuple[tuple[Wrapped, ...], str]]) -> str:
    pieces: list[str] = []
    open_tags: list[Wrapped] = []
    for tags, line in [*page, ((), "")]:
        while len(open_tags) > len(tags) or (open_tags and open_tags[-1] is not tags[len(open_tags) - 1]):
            pieces.append(open_tags.pop().closing)
        pieces.append("\n")
        pieces += [f"[{tag.tag}]" for tag in tags[len(open_tags) :]]
        open_tags = list(tags)
        pieces.append(line)
    return "".join(pieces).strip()
