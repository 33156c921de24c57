"""A paste's lines in blocks. A *block* is a run of lines that are written alike, perhaps under a heading."""

import re
from dataclasses import dataclass, field, replace

from middleground.readers.signups.entries import is_sentence
from middleground.readers.signups.lines import PLAYER_TAG, Line, marker_kind, take_markers
from middleground.readers.signups.teams import people_in, team_in
from middleground.readers.signups.words import GROUP, Section, has_letter, pattern, section_of


@dataclass(slots=True, eq=False)
class Block:
    heading: str = ""
    section: Section | None = None
    lines: list[Line] = field(default_factory=list)
    after_prose: bool = False

    @property
    def is_marked(self) -> bool:
        return all(line.marker or PLAYER_TAG.search(line.text) for line in self.lines)

    @property
    def series(self) -> str:
        """The same for `Pool A` and `Pool B`, or `Week 1` and `Week 2`, which make one block."""
        if re.fullmatch(GROUP, self.heading, re.IGNORECASE):
            return "group"
        return self.heading.rstrip("0123456789") if self.heading[-1:].isdigit() else ""


def split_blocks(pasted: list[Line], size: int, title: str) -> list[Block]:
    """Bare sentences are in no block, and nor is the tournament's `title`."""
    own_title = pattern(rf"{re.escape(title)}[\W\d]*(?:sign[ -]?ups?|players)?[\W\d]*")
    lines = [each for line in pasted for each in _heading_apart(line)]
    take_markers(lines)
    blocks = [Block()]
    for line in lines:
        block, section = blocks[-1], _section_opened(line)
        if title and not line.marker and own_title.fullmatch(line.text):
            blocks.append(Block())
        elif section:
            blocks.append(Block(line.text.replace("\t", " ").rstrip(": "), section))
            if blocks[-1].series and not block.lines and block.section not in (None, "players"):
                blocks[-1].section = "unclear"  # as with pools under Maps
        elif not line.marker and (is_sentence(line, size) or section_of(line.text.partition(":")[0]) == "other"):
            blocks += [Block()] if block.lines else []
            blocks[-1].after_prose = True
        elif not block.lines or _goes_on(block.lines[-1], line):
            block.lines.append(line)
        elif len(block.lines) == 1 and not (block.heading and line.apart) and _could_be_heading(block.lines[0], size):
            blocks.append(Block(block.lines.pop().text, "unclear", [line]))
        else:
            blocks.append(Block(lines=[line]))
    found: list[Block] = []
    for block in blocks:
        one_team = size > 1 and len(block.lines) == len(people_in(block.lines)) == size
        if found and block.series and block.series == found[-1].series and not one_team:
            found[-1].lines += block.lines
        elif block.lines:
            found.append(block)
    return found


def _heading_apart(line: Line) -> list[Line]:
    """Parts `Reserves: Ann, Bo`, but not `Seat 1: Ann`."""
    label, _, rest = line.text.partition(":")
    if (
        section_of(label) in (None, "other")
        or not has_letter(rest)
        or re.search(r"^\W*\d|\d$|^(?i:name|player)$", label)
    ):
        return [replace(line)]
    return [replace(line, text=f"{label}:"), replace(line, text=rest.strip(), apart=False, style="")]


def _section_opened(line: Line) -> Section | None:
    section = section_of(line.text)
    if line.struck or PLAYER_TAG.search(line.text) or re.fullmatch(r"(?i)(?:player|name|seat|seed) \d+", line.text):
        return None
    if line.marker:
        return "unclear" if section == "reserves" else None  # a player may be called Sub
    return section or ("unclear" if line.text.endswith(":") else None)


def _goes_on(last: Line, line: Line) -> bool:
    if line.quoted != last.quoted or marker_kind(line.marker) != marker_kind(last.marker):
        return False
    if line.number is None or last.number is None:
        return not line.apart and bool(line.marker or ("[b" in line.style) == ("[b" in last.style))
    starts_again = line.number == 1 and last.number > 1
    return line.number == last.number + 1 or not (line.apart or starts_again)


def _could_be_heading(line: Line, size: int) -> bool:
    if size > 1:
        return len(team_in(line, line.text).members) == 1
    return not (line.marker or line.struck or PLAYER_TAG.search(line.text) or "," in line.text)
