"""The headings of a paste, and the lines that stand under each."""

import re
from dataclasses import dataclass, field, replace

from middleground.readers.signups import words as words
from middleground.readers.signups.entries import PLAYER_TAG
from middleground.readers.signups.lines import Line
from middleground.readers.signups.words import Section, section_of
from middleground.readers.tables import heading_key

_LABELLED = re.compile(r"([^:]{1,60}?)( ?#?\d\d?)? ?(:| [-–] )\s*(\S.*)")
_TITLE_WORD = re.compile(r"sign-? ?ups?\b|\btournament\b|\bentrants\b", re.IGNORECASE)
_MEMBERSHIP = re.compile(r"\W*(premium|freemium)s?(?: players| members)?[\W\d]*", re.IGNORECASE)
_COLUMN_KEYS = {heading_key(each) for usual in words.COLUMNS.values() for each in usual} | {"rank", "#", "no"}
_LONGEST_HEADING = 200


@dataclass(slots=True)
class Block:
    section: Section | None = None
    premium: bool | None = None
    lines: list[Line] = field(default_factory=list)
    inline: bool = False  # its names stand on the heading's own line


def split_blocks(lines: list[Line]) -> list[Block]:
    """The first block is what comes before any heading."""
    blocks = [Block()]
    in_spoiler, names = False, 0
    for at, line in enumerate(lines):
        after = lines[at + 1] if at + 1 < len(lines) else None
        if labelled := _labelled(line):
            # "Reserves: Ann, Bob" speaks of that line alone, if a numbered list goes on below it.
            goes_on = blocks[-1].section if after and after.number else labelled.section
            blocks += [labelled, Block(goes_on)]
        elif section := _section(line, lines[max(0, at - 3) : at], after, list_above=names > 1):
            if words.is_prose(line.text) and words.may_name_someone(line.text):
                blocks[-1].lines.append(line)
            blocks.append(_opened(section, line, blocks[-1]))
            in_spoiler |= line.title
        elif not line.title:
            blocks[-1].lines.append(line)
            # One name without a number may be only a title.
            names += 2 if line.is_list_item else words.is_name(line.text[:_LONGEST_HEADING])
        if line.closes and in_spoiler:
            blocks.append(Block())
            in_spoiler = False
    return blocks


def _opened(section: Section, heading: Line, previous: Block) -> Block:
    if not (membership := _MEMBERSHIP.fullmatch(heading.text)):
        return Block(section)
    within = previous.section if previous.section in (Section.RESERVES, Section.GONE) else Section.GROUP
    return Block(within, membership[1].lower() == "premium")


def _labelled(line: Line) -> Block | None:
    """A heading with its names on the same line."""
    match = None if line.marked or line.title else _LABELLED.fullmatch(line.text)
    if not match or words.is_furniture(line.text) or section_of(line.text, evident=False):
        return None
    label, number, mark, rest = match.groups("")
    if PLAYER_TAG.search(label) or (label.lower() == "player" and rest[0].isdigit()):
        return None
    freely = mark == ":" and " " in label and not rest[0].isdigit() and not words.is_prose(label)
    section = section_of(label + number, freely) or section_of(label, evident=False)
    if section is None:
        return None
    # "Player 7: Ann" is an item of a list, and "Players: Ann, Bob" is the list.
    return Block(
        section, lines=[replace(line, text=rest, styled=False, marked=bool(number) and "," not in rest)], inline=True
    )


def _section(line: Line, before: list[Line], after: Line | None, list_above: bool) -> Section | None:
    text = line.text
    if not text or len(text) > _LONGEST_HEADING or PLAYER_TAG.search(text) or line.poster:
        return None
    if line.marked:
        return section_of(text, evident=False) if text.endswith(":") else None
    keys = set(map(heading_key, re.split(r"[\t,;|/]| - ", text))) - {""}
    if len(keys) > 1 and keys <= _COLUMN_KEYS:
        return Section.PLAYERS
    opens_list = after is not None and after.is_list_item and (after.number or 1) == 1
    declared = text.endswith(":") or line.title or bool(re.match(r"[-=*#~_]+ |([-=*#~_])\1.*\1$", text))
    if section := section_of(text, evident=False):
        set_off = not before or before[-1].source.line < line.source.line - 1 or words.is_rule(before[-1].text)
        usual = (section is Section.PLAYERS and len(before) < 3) or text.lower().startswith("reserve")
        return section if declared or line.styled or opens_list or set_off or usual or " " in text else None
    if not before and " " in text and _TITLE_WORD.search(text) and not declared:
        return Section.GROUP
    section = section_of(text, evident=declared or ((line.styled or opens_list) and "," not in text))
    if words.is_prose(text) and section is not Section.PLAYERS:
        # An opening sentence about reserves or rules still introduces the players.
        return section if list_above or (declared and section is Section.OTHER) else None
    could_be_a_name = not declared and words.is_name(text) and not re.search(r"(?i)s\b|mium", text)
    return None if could_be_a_name else section
