"""The one list in a paste, found among its blocks of like lines. Nothing outside it is entered unasked."""

import re
from dataclasses import dataclass, field, replace
from string import digits

from middleground.engine.errors import BadInput
from middleground.engine.text import name_key, plural
from middleground.readers.signups.candidates import Entry, PossibleList, SignupList, shown
from middleground.readers.signups.entries import VERSUS, read_entries
from middleground.readers.signups.lines import PLAYER_TAG, PastedLine
from middleground.readers.signups.teams import one_team_a_line
from middleground.readers.signups.words import HANDLE, SETTING, is_empty_slot, is_name, is_stock, read_note, section_of

ALL_BLOCKS = 0
FEW = 4  # names beside a headed list that are offered one by one; more make a rival list

_DECLARED = re.compile(r".*(?::| [-–])|(?=.* )([-=*#~_])(?:\1| ).*\1|#+ .*")
_SENTENCE = re.compile(r"(?:[\w'.]+ ){6}")
_DOUBTS = {
    "gone": "This stands under a heading for players who are out.",
    "unsure": "Where this stands leaves it unclear whether it is a player.",
    "stage": "Under a round or a game, this could be a player or a map.",
}


@dataclass(slots=True, eq=False)
class Block:
    heading: str = ""
    section: str | None = None
    lines: list[PastedLine] = field(default_factory=list)
    inline: bool = False  # its names stand on the heading's own line
    entries: list[Entry] = field(default_factory=list)

    @property
    def names(self) -> dict[str, str]:
        return {name_key(entry.names[0]): entry.names[0] for entry in self.entries if entry.likely}


def read_list(lines: list[PastedLine], pick: int | None, size: int, in_thread: bool = False) -> SignupList:
    """`in_thread`, bare lines are menus and signatures, so that only numbers, tags or a heading make a list."""
    every = _split_blocks(one_team_a_line(lines, size))
    if _is_one_plain_list(every, size):
        every = [Block(lines=[line for block in every for line in block.lines])]
    blocks = _read_blocks([block for block in every if block.section != "other"], size)
    rivals = _rivals({block: _weight(block, len(every) == 1, in_thread) for block in blocks})
    if pick and not 0 < pick <= len(rivals):
        raise BadInput(f"There is no list {pick}: the text holds {plural(len(rivals), 'possible list')}.")
    if len(rivals) > 1 and pick is None:
        named = [(block.lines[0].at, shown(block.heading), tuple(block.names.values())) for block in rivals]
        return SignupList(blocks=tuple(PossibleList(at, heading, names[:FEW], names) for at, heading, names in named))
    found, possible = [], set(rivals)
    owner = next(iter(rivals), None)  # reserves go with the list above them
    for block in blocks:
        owner = block if block in possible else owner
        beside = block.section in ("reserves", "gone") and block.lines[0].quoted == (owner or block).lines[0].quoted
        if block is owner or beside:
            found += block.entries if not pick or owner is rivals[pick - 1] else []
        elif (block.section or not in_thread) and not (rivals and block.section == "stage" and len(block.names) > FEW):
            wanted = not rivals and (len(blocks) == 1 or block.lines[0].mark)
            offered = [e for e in block.entries if wanted or e.likely or e.tagged or HANDLE.match("".join(e.names))]
            found += [entry.question("This is not part of the list, but could be a name.", False) for entry in offered]
    found.sort(key=lambda entry: entry.line)
    return SignupList(tuple(each for entry in found for each in entry.candidates()))


def _is_one_plain_list(blocks: list[Block], size: int) -> bool:
    """Whether there is nothing but names, all written alike, that empty lines part into groups."""
    lines = [line for block in blocks for line in block.lines]
    if any(block.heading or len(block.lines) < 2 for block in blocks) or any(
        line.mark or line.quoted for line in lines
    ):
        return False
    entries = read_entries(lines, size)
    styles = {("[" in entry.text, bool(entry.note)) for entry in entries}
    return len(styles) == 1 and not any(each.doubt for entry in entries for each in entry.candidates())


def _weight(block: Block, alone: bool, in_thread: bool) -> int:
    """How surely this is the list: by a heading or tags, by its marks, or only as several names. 0 if it is not."""
    first, headed = block.lines[0], block.section == "players"
    named = [entry for entry in block.entries if entry.likely]
    tagged = len(named) > 1 and all(PLAYER_TAG.search(entry.text) for entry in named) and block.section != "stage"
    enough = len(named) * 2 + bool(first.mark or headed or alone) > len(block.entries)
    if not named or not enough or block.section in ("reserves", "gone", "unsure"):
        return 0
    if in_thread and not (tagged or first.number is not None or (headed and (first.mark or block.inline))):
        return 0
    if headed or tagged:
        return 6 - first.quoted
    if block.section != "stage" and (first.mark or block.section):
        return 4 - first.quoted
    return 2 - first.quoted if len(named) > 1 or alone or block.section else 0


def _rivals(weights: dict[Block, int]) -> list[Block]:
    """The likeliest list, and any other that could be it and has names of its own."""
    best = max(weights, key=weights.__getitem__, default=Block())
    names, enough = best.names.keys(), FEW + 1 if weights.get(best, 0) > 4 else 2
    rivals = []
    for block, weight in weights.items():
        equal = weight == weights[best] and (block is best or block.names.keys() != names)
        others = 0 if block.section == "stage" else sum(name not in names for name in block.names)
        if weight and (equal or others >= enough):
            rivals.append(block)
    return rivals


def _read_blocks(blocks: list[Block], size: int) -> list[Block]:
    """The blocks with their entries. Pools that follow each other become one block."""
    read: list[Block] = []
    for block in blocks:
        if read and not block.section and re.fullmatch(r"R\d+\W+", block.lines[0].mark):
            block.section = "reserves"
        membership = re.match(r"(?i)\W*(?:(premium)|freemium)", block.heading)
        remarks = [" " in line.text and not line.mark and is_stock(line.text) for line in block.lines]
        block.entries = read_entries(
            [line for line, remark in zip(block.lines, remarks, strict=True) if not remark], size
        )
        for entry in block.entries:
            entry.reserve, entry.left = block.section == "reserves", entry.left or block.section == "gone"
            for person in entry.members or [entry]:
                read_note(person.note, person)
                if membership and person.premium is None:
                    person.premium = bool(membership[1])
            paired = block.section == "stage" and (entry.tagged or VERSUS.search(entry.text))
            if block.section in _DOUBTS and not paired:
                entry.question_intent(_DOUBTS[block.section])
        if read and block.section == read[-1].section == "group":
            read[-1].entries += block.entries
        else:
            read.append(block)
    return read


def _split_blocks(lines: list[PastedLine]) -> list[Block]:
    blocks, edge = [Block()], PastedLine(0, "")
    for before, line, after in zip([edge, *lines], lines, [*lines[1:], edge], strict=False):
        block = blocks[-1]
        if opened := _heading(line, before, after):
            if not (block.lines or opened.inline or opened.section == "players"):
                opened.section = block.section if block.section == "reserves" else opened.section or block.section
            # `Player 1: Ann` and `Player 2: Bob` are one block, as are `Round 1` and `Round 2`.
            series = opened.heading.rstrip(digits) == block.heading.rstrip(digits)
            if series and (opened.inline or opened.heading != block.heading):
                block.lines += opened.lines
            else:
                blocks.append(opened)
        elif not block.lines or _goes_on(block, line) or (block.section == "stage" and not line.apart):
            block.lines.append(line)
        elif line.mark and block.section in ("players", "reserves") and block.lines == [before] and _is_talk(before):
            block.lines = [line]  # a remark stood between the heading and its list
        elif len(blocks) > 1 and blocks[-2].lines and not block.heading and _counts_on(blocks[-2].lines[-1], line):
            blocks[-2:] = [replace(block, section="unsure"), blocks[-2]]  # the list goes on after a stray line
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block(lines=[line]))
    return [block for block in blocks if block.lines]


def _is_talk(line: PastedLine) -> bool:
    named = is_name(line.text) or is_empty_slot(line.text) or PLAYER_TAG.search(line.text)
    return not (line.mark or named or ":" in line.raw)


def _counts_on(last: PastedLine, line: PastedLine) -> bool:
    if line.number is None:
        return line.mark == last.mark != "" and line.at - last.at == 2 and not line.apart
    return last.number == line.number - 1


def _goes_on(block: Block, line: PastedLine) -> bool:
    last = block.lines[-1]
    more_names = block.section in ("players", "reserves") and is_name(line.text)
    if block.inline and not (more_names or last.text.endswith(",")):
        return False
    if line.quoted != last.quoted or re.sub(r"[^R]", "", line.mark) != re.sub(r"[^R]", "", last.mark):
        return False
    if line.number is not None and last.number is not None:
        return _counts_on(last, line) or (line.number > 1 and not line.apart)
    kinds = {
        (bool(each.mark), each.number, not each.mark and bool(_SENTENCE.match(each.text))) for each in (last, line)
    }
    return len(kinds) == 1 and not line.apart


def _heading(line: PastedLine, before: PastedLine, after: PastedLine) -> Block | None:
    """The block that this line opens, if it is a heading."""
    text = line.text
    if line.struck or (line.mark and not ((text.endswith(":") or text.lower() == "reserves") and section_of(text))):
        return None
    starts = after.number == 1 or (after.number is None and bool(after.mark or PLAYER_TAG.match(after.text)))
    opens_list = starts and (line.apart or not after.apart)
    declared = line.title or bool(_DECLARED.fullmatch(text))
    if not declared and (labelled := re.fullmatch(r"([^:\[]{1,60}?)(:| [-–] )\s*(\S.*)", text)):
        label, mark, rest = labelled.groups()
        named = replace(line, text=rest)
        section = section_of(re.sub(r"(?i)(?<=player) #?\d+$", "", label), evident=" " in label and mark == ":")
        if section in ("players", "reserves") and not (re.search(r"\[p| and | & ", rest) or is_empty_slot(rest)):
            if re.fullmatch(r"[\d/() ]+", rest) and not opens_list:
                return Block(text, "other", [line], inline=True)
            if (opens_list and not after.apart) or not any(entry.likely for entry in read_entries([named])):
                return Block(label, section)
        if section or (mark == ":" and rest.count(", ") > 1 and not rest[0].isdigit()):
            return Block(label, section or "unsure", [named], inline=True)
    stands_out = line.styled and not any(other.styled and not other.mark for other in (before, after))
    if PLAYER_TAG.search(text) or (SETTING.fullmatch(text) and " " in text and not (declared or stands_out)):
        return None
    if section := section_of(text):
        amid_names = not (declared or line.styled or opens_list or line.apart)
        return Block(text, "unsure" if amid_names and section == "other" else section)
    section = section_of(text, evident=True)
    if declared or (stands_out and (section or line.apart)):
        return Block(text, section)
    # A sentence that mentions rules or reserves in passing is no heading for them.
    pointing = text.count(" ") < 5 or re.search(r"(?i)\b(?:following|these|below|here)\b", text)
    return Block(text, section) if opens_list and section not in (None, "other") and pointing else None
