"""Sign-ups copied from a thread, or typed one to a line. A line is judged by the lines around it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from middleground.engine.errors import BadInput
from middleground.engine.text import name_key
from middleground.formats import signup_words as words
from middleground.formats.signup_entries import PLAYER_TAG, Entry, split_entries
from middleground.formats.signup_findings import Details, Doubt, Finding, Sighting
from middleground.formats.signup_lines import Line, split_lines
from middleground.formats.signup_notes import read_note
from middleground.formats.signup_words import Section
from middleground.formats.tables import heading_key, spoiled

MAX_PASTE = 500_000
MAX_PIECES = 40_000

_BYLINE = re.compile(r"(?:post ?)?by (.{1,64}?) (?:»|on \w{3} \w{3} \d).*|(.{1,64}) wrote:.*", re.IGNORECASE)
_LABELLED = re.compile(r"([^:]{1,60}?)(?: ?#?\d\d?)? ?(?::| [-–] )\s*(\S.*)")
_ENDS_IN_SCORE = re.compile(r"(.+) ([1-9]\d{2,3}|\d[.,]\d{3})")
_COLUMN_KEYS = {heading_key(each) for usual in words.COLUMNS.values() for each in usual} | {"rank", "#", "no", ""}


@dataclass(slots=True)
class _Block:
    """The lines under one heading."""

    section: Section | None = None
    premium: bool | None = None
    lines: list[Line] = field(default_factory=list)


def read_paste(text: str) -> list[Finding]:
    if len(text) > MAX_PASTE or len(re.findall(r"[,;\t|/•\[]| {3,}| vs?\.? | \d+[.)]", text)) > MAX_PIECES:
        raise BadInput("The text is too long for a list of sign-ups. Paste only the part that holds the list.")
    lines = split_lines(text)
    own = list(_findings([line for line in lines if not line.quoted]))
    quoted = list(_findings([line for line in lines if line.quoted]))
    # Pressing Quote is the usual way to get at a post's BBCode, so a list that is only quoted is the list.
    if entered := {name_key(each.entrant.name) for each in own if isinstance(each, Sighting)}:
        doubts = [each if isinstance(each, Doubt) else _as_quoted(each) for each in quoted]
        quoted = [doubt for doubt in doubts if name_key(doubt.guess or "") not in entered]
    return sorted(own + quoted, key=lambda each: each.line if isinstance(each, Doubt) else each.source.line)


def _as_quoted(sighting: Sighting) -> Doubt:
    return sighting.source.doubt("This name is only in a quotation of another post.", sighting.entrant.name)


def _listed(line: Line) -> bool:
    return line.marked or bool(PLAYER_TAG.match(line.text))


def _findings(lines: list[Line]) -> Iterator[Finding]:
    blocks = _blocks(lines)
    has_list = any(_listed(line) for block in blocks[:2] for line in block.lines if block.section is not Section.OTHER)
    thread = any(_BYLINE.fullmatch(line.text) for line in lines)
    preamble = any(block.section is Section.PLAYERS and block.lines for block in blocks[1:2])
    read: list[tuple[_Block, Line, Entry]] = []
    for block in blocks:
        listed = [line.source.line for line in block.lines if _listed(line)]
        apart = bool(listed) or thread or (block is blocks[0] and preamble)
        apart = apart or (block.section is None and has_list)
        styled = sum(line.styled for line in block.lines)
        for line in block.lines:
            amid = bool(listed) and listed[0] < line.source.line < listed[-1]
            aside = apart or (line.styled and styled * 2 < len(block.lines)) or _is_title(line, lines)
            read += [(block, line, entry) for entry in _entries(line, aside, amid)]
    _take_scores([entry for _, _, entry in read if not entry.tagged and not entry.unsure])
    for block, line, entry in read:
        yield _finding(block, line, entry)


def _is_title(line: Line, lines: list[Line]) -> bool:
    """Several words at the very top, set off from a list that is not itself double-spaced."""
    if line is not lines[0] or len(lines) < 3 or " " not in line.text or "," in line.text:
        return False
    second, third = lines[1].source.line, lines[2].source.line
    return (second > line.source.line + 1 and third == second + 1) or words.is_rule(lines[1].text)


def _blocks(lines: list[Line]) -> list[_Block]:
    blocks = [_Block()]
    in_spoiler = None
    for at, line in enumerate(lines):
        heading, rest = _heading(line, lines[at - 1] if at else None, lines[at + 1] if at + 1 < len(lines) else None)
        if heading:
            if heading.section is Section.GROUP and blocks[-1].section in (Section.RESERVES, Section.GONE):
                heading.section = blocks[-1].section if heading.premium is not None else heading.section
            blocks.append(heading)
            in_spoiler = heading if line.title else in_spoiler
            line.text = rest
        if (line.text or line.struck or line.marked) and not (line.title and not heading):
            blocks[-1].lines.append(line)
        if heading and rest:
            # "Reserves: Ann, Bob" speaks of that line alone, if a list goes on below it.
            goes_on = at + 1 < len(lines) and (lines[at + 1].number or 0) > 1 and line.number is None
            blocks.append(_Block(blocks[-2].section if goes_on else heading.section))
        if line.closes and in_spoiler:
            blocks.append(_Block())
            in_spoiler = None
    return blocks


def _heading(line: Line, before: Line | None, after: Line | None) -> tuple[_Block | None, str]:
    """The block that this line opens, if it is a heading, and any names that follow on the same line."""
    text = line.text
    if line.marked and not (text.endswith(":") and words.section_of(text, evident=False)):
        return None, text
    labelled = _LABELLED.fullmatch(text)
    if labelled and not words.is_furniture(text) and not words.section_of(text, evident=False):
        label = labelled[1]
        section = words.section_of(label, evident=":" in text[: labelled.start(2)] and " " in label)
        section = section or words.section_of(text[: labelled.start(2)], evident=False)
        if section and label.lower() != "player" and not PLAYER_TAG.search(label):
            return _Block(section), labelled[2]
    if PLAYER_TAG.search(text) or _BYLINE.fullmatch(text):
        return None, text
    keys = [heading_key(cell) for cell in re.split(r"[\t,;|/]| - ", text[:100])]
    if len(list(filter(None, keys))) > 1 and _COLUMN_KEYS.issuperset(keys):
        return _Block(Section.PLAYERS), ""
    opens_list = after is not None and _listed(after) and (after.number or 1) == 1
    ornate = re.match(r"[-=*#~_]{2}|[-=*#] ", text)
    telling = before is None and " " in text and re.search(r"(?i)sign-? ?ups?\b|\btournament\b|\bentrants\b", text)
    evident = text.endswith(":") or line.title or bool(ornate)
    evident = evident or (bool(line.styled or opens_list or telling) and not words.is_prose(text) and "," not in text)
    section = words.section_of(text, evident)
    set_off = before is None or before.source.line < line.source.line - 1 or words.is_rule(before.text)
    if section is None or (words.is_prose(text) and re.search(r"\w\d|_", text)):
        return None, text
    if section is Section.OTHER and not (evident or set_off):
        return None, text
    membership = re.match(r"(?i)\W*(premium|freemium)(?: players| members)?\W*$", text)
    return _Block(section, membership[1].lower() == "premium" if membership else None), ""


def _entries(line: Line, aside: bool, amid: bool) -> Iterator[Entry]:
    text = line.text
    if line.struck:
        for entry in split_entries(re.sub(r"^\d+[.)] ?", "", line.struck), numbered=False):
            yield Entry(entry.name, unsure="This name is struck out.")
        text = re.sub(r"(?i)^[-–—>→,; ]*(?:(?:replaced by|now) )?", "", text)
        if text.startswith("(") or words.section_of(text, evident=False):
            return
    if words.is_rule(text) or (words.is_empty_slot(text) and (line.marked or not text.isalpha())):
        return
    if _listed(line) or PLAYER_TAG.search(text):
        yield from split_entries(text, numbered=line.marked)
    elif byline := _BYLINE.fullmatch(text):
        yield Entry(byline[1] or byline[2], unsure="This player posted, but may not be signing up.")
    elif not words.is_furniture(text) or (text.isalpha() and not aside and text.islower()):
        yield from _unmarked(text, aside, amid)


def _unmarked(text: str, aside: bool, amid: bool) -> Iterator[Entry]:
    entries = split_entries(text, numbered=False)
    sure = sum(not entry.unsure for entry in entries)
    if sure * 2 <= len(entries) and (len(entries) > 1 or words.is_prose(text)):
        if amid or sure or not words.is_prose(text) or words.may_name_someone(text):
            yield Entry(words.likeliest_name(text) or "", unsure="This reads as talk, but may name a player.")
        return
    for entry in entries:
        if aside:
            entry.unsure = "This is not part of the list, but could be a name."
        elif entry.note.startswith(": ") and not read_note(entry.note, Details()):
            entry.unsure = "This could be a name or a label."
        elif words.is_empty_slot(entry.name) or words.section_of(entry.name, evident=False):
            entry.unsure = "This could be a name or a part of the list's layout."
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


def _finding(block: _Block, line: Line, entry: Entry) -> Finding:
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
