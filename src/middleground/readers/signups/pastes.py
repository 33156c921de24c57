"""Sign-ups copied from a thread, or typed one to a line. A line is judged by the lines around it."""

import re
from collections import Counter
from collections.abc import Iterator

from middleground.engine.errors import BadInput
from middleground.engine.text import name_key
from middleground.readers.signups import words as words
from middleground.readers.signups.blocks import Block, split_blocks
from middleground.readers.signups.entries import PLAYER_TAG, Entry, split_entries
from middleground.readers.signups.findings import Details, Doubt, Finding, Sighting
from middleground.readers.signups.lines import Line, split_lines
from middleground.readers.signups.notes import read_note
from middleground.readers.signups.words import Section
from middleground.readers.tables import spoiled

MAX_PASTE = 500_000
MAX_PIECES = 40_000

_ASIDE = "This is not part of the list, but could be a name."
_LAYOUT = "This could be a name or a part of the list's layout."
_POSTED = "This player posted, but may not be signing up."
_OF_PLAYERS = (None, Section.PLAYERS, Section.GROUP)
_ENDS_IN_SCORE = re.compile(r"(.+) ([1-9]\d{2,3}|\d[.,]\d{3})")


def read_paste(text: str) -> list[Finding]:
    if len(text) > MAX_PASTE or len(re.findall(r"[,;\t|/•\[\u0336]|~~| {3,}| vs?\.? | \d+[.)]", text)) > MAX_PIECES:
        raise BadInput("The text is too long for a list of sign-ups. Paste only the part that holds the list.")
    lines = split_lines(text)
    replies = any(line.poster or (line.quoted and line.is_list_item) for line in lines)
    own = list(_findings([line for line in lines if not line.quoted], replies))
    quoted = list(_findings([line for line in lines if line.quoted], replies))
    # Pressing Quote is the usual way to get at a post's BBCode, so a list that is only quoted is the list.
    if entered := {name_key(each.entrant.name) for each in own if isinstance(each, Sighting)}:
        doubts = [each if isinstance(each, Doubt) else _as_quoted(each) for each in quoted]
        quoted = [doubt for doubt in doubts if name_key(doubt.guess or "") not in entered]
        own = [
            e for e in own if not (isinstance(e, Doubt) and e.reason == _POSTED and name_key(e.guess or "") in entered)
        ]
    return sorted(own + quoted, key=lambda each: each.line if isinstance(each, Doubt) else each.source.line)


def _as_quoted(sighting: Sighting) -> Doubt:
    return sighting.source.doubt("This name is only in a quotation of another post.", sighting.entrant.name)


def _findings(lines: list[Line], replies: bool) -> Iterator[Finding]:
    """Among `replies`, a bare line is as likely a remark as a name."""
    blocks = split_blocks(lines)
    has_list = any(line.is_list_item for block in blocks if block.section in _OF_PLAYERS for line in block.lines)
    preamble = any(block.section is Section.PLAYERS and block.lines for block in blocks[1:2])
    read: list[tuple[Block, Line, Entry]] = []
    for block in blocks:
        listed = [line.source.line for line in block.lines if line.is_list_item]
        apart = bool(listed) or (replies and not block.inline) or (block is blocks[0] and preamble)
        apart = apart or (block.section is None and has_list)
        styled = sum(line.styled for line in block.lines)
        numbered = any(line.number for line in block.lines) or (block is blocks[0] and preamble)
        for line in block.lines:
            amid = bool(listed) and listed[0] < line.source.line < listed[-1]
            aside = apart or (line.styled and styled * 2 < len(block.lines)) or _is_title(line, lines)
            for entry in _entries(line, aside, amid):
                if numbered and line.marked and line.number is None and not entry.tagged:
                    entry.unsure = entry.unsure or _ASIDE  # a bullet beside the real list
                read.append((block, line, entry))
    _take_scores([entry for _, _, entry in read if not entry.tagged and not entry.unsure])
    for block, line, entry in read:
        yield _finding(block, line, entry)


def _is_title(line: Line, lines: list[Line]) -> bool:
    """Several words at the very top, set off from a list that is not itself double-spaced."""
    if line is not lines[0] or len(lines) < 3 or " " not in line.text:
        return False
    second, third = lines[1].source.line, lines[2].source.line
    return (second > line.source.line + 1 and third == second + 1) or words.is_rule(lines[1].text)


def _entries(line: Line, aside: bool, amid: bool) -> Iterator[Entry]:
    text = line.text
    if line.struck:
        yield from _corrected(line)
    elif words.is_rule(text) or (words.is_empty_slot(text) and (line.marked or not text.isalpha())):
        return
    elif line.marked or PLAYER_TAG.search(text):
        yield from split_entries(text, numbered=line.marked)
    elif line.poster:
        yield Entry(line.poster, unsure=_POSTED)
    elif not words.is_furniture(text):
        yield from _unmarked(text, aside, amid)
    elif not aside and (name := re.fullmatch(r"(\w+)(?:: \d{3,4})?", text)):
        yield Entry(name[1], unsure=_LAYOUT)


def _corrected(line: Line) -> Iterator[Entry]:
    """A line with something struck out: beside it may stand a successor, or the reason."""
    for entry in split_entries(re.sub(r"^\d+[.)] ?", "", line.struck), numbered=False):
        yield Entry(entry.name, unsure="This name is struck out.")
    lead, text = re.split(r"(?i)^([-–—>→,; ]*(?:replaced by |now )?)", line.text)[1:]
    for entry in split_entries(text, numbered=False):
        if entry.tagged or re.search(r"[\w>→]", lead):
            yield entry
        elif entry.name and not text.startswith("("):
            yield Entry(entry.name, unsure="This stands beside a name that is struck out.")


def _unmarked(text: str, aside: bool, amid: bool) -> Iterator[Entry]:
    entries = split_entries(text, numbered=False)
    sure = sum(not entry.unsure for entry in entries)
    if sure * 2 <= len(entries) and (len(entries) > 1 or words.is_prose(text)):
        if amid or sure or not words.is_prose(text) or words.may_name_someone(text):
            yield Entry(words.likeliest_name(text) or "", unsure="This reads as talk, but may name a player.")
        return
    for entry in entries:
        if aside:
            entry.unsure = _ASIDE
        elif entry.note.startswith(": ") and not read_note(entry.note, Details()):
            entry.unsure = "This could be a name or a label."
        elif words.is_empty_slot(entry.name) or words.section_of(entry.name, evident=False):
            entry.unsure = _LAYOUT
        yield entry


def _take_scores(entries: list[Entry]) -> None:
    """In `Ann 1712` the number is a score if most lines have one, and part of the name in `Guest 101, Guest 102`."""
    endings = [(entry, match) for entry in entries if (match := _ENDS_IN_SCORE.fullmatch(entry.name))]
    stems = Counter(match[1] for _, match in {match[0]: (entry, match) for entry, match in endings}.values())
    endings = [(entry, match) for entry, match in endings if stems[match[1]] == 1]
    for entry, match in endings:
        scored = Details()
        read_note(entry.note, scored)
        if scored.score is not None:
            continue
        if len(endings) > max(1, len(entries) / 2):
            entry.name, entry.note = match[1], f"{match[2]}, {entry.note}"
        elif len(match[2]) > 3:
            entry.name, entry.unsure = match[1], f"{match[2]} could be a score or part of the name."


def _finding(block: Block, line: Line, entry: Entry) -> Finding:
    if block.section is Section.OTHER:
        return line.source.doubt(block.section.value, entry.name)
    if entry.unsure:
        return line.source.doubt(entry.unsure, entry.name)
    if kind := spoiled(entry.name):
        return line.source.doubt(f"In place of a name there is {kind}.")
    details = Details(reserve=block.section is Section.RESERVES)
    read_note(entry.note, details)
    if details.premium is None:
        details.premium = block.premium
    if block.section is Section.GONE:
        details.trouble = block.section.value
    return line.source.enter(entry.name, details)
