"""Which lines of a paste are the list of players.

A *block* is a run of lines with like markers, perhaps under a heading. A block is *the list* if it alone is headed as
the players', or if the paste has no other that it could be. Only the list and its reserves are entered unasked. Any
other block of names *stands apart*, and is one offer.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from middleground.engine.text import name_key
from middleground.readers.signups.candidates import Candidate, Offer, SignupList, Text, shown
from middleground.readers.signups.entries import person_in, read_people
from middleground.readers.signups.lines import PLAYER_TAG, Line, list_lines
from middleground.readers.signups.teams import labelled, member_texts, read_teams
from middleground.readers.signups.words import Section, only_details, pattern, section_of

_OWN_POST = pattern(r".+: how it works|BEGIN MIDDLEGROUND RECORD.*")
_GROUP = pattern(r"(?:pool|group|division|bracket) \S+|\S+ (?:pool|group|division|bracket)")
_OWN_HEADING = re.compile(r"(?:Players|Teams) \(\d+\)|Reserves")


@dataclass(slots=True, eq=False)
class Block:
    heading: str = ""
    section: Section = "none"
    lines: list[Line] = field(default_factory=list)
    after_prose: bool = False
    inline: bool = False  # its names stand on the heading's own line
    opened_at: int = 0  # the heading's line


def read_list(pasted: list[Line], size: int, title: str, in_thread: bool = False) -> SignupList:
    """`title` is the tournament's. `in_thread`, bare lines under no heading are menus and signatures."""
    blocks = _split_blocks(list_lines(pasted), size, title)
    own_post = any(_OWN_POST.fullmatch(line.text) for line in pasted)
    own_post &= any(_OWN_HEADING.fullmatch(block.heading) for block in blocks)
    if own_post:
        blocks = [block for block in blocks if _OWN_HEADING.fullmatch(block.heading)]
    headed = any(block.section == "players" and not block.inline for block in blocks)
    blocks = _joined([_without_prefix(block) for block in _gathered(blocks, size) if block.lines])
    blocks = [block for block in blocks if block.section != "other"]
    if in_thread:
        blocks = [block for block in blocks if block.section not in ("none", "unknown") or _is_marked(block)]
    lists = [block for block in blocks if _holds_names(block, size)]
    the_list = _the_list(lists, headed)
    found: list[Candidate] = []
    offer = None
    for block in lists:
        follows = block.section == "reserves" and not block.lines[0].quoted
        if block is the_list:
            offer = None
        elif not follows:
            where = f"the names under “{shown(block.heading)}”" if block.heading else "these"
            offer = Offer(block.lines[0].at, f"Are {where} players?")
        found += _read_block(block, size, offer)
        if the_list and block is not the_list:
            offer = None
    sure = {each.line for each in found if not each.doubt}
    unsure = []
    for block in blocks:
        if block in lists or block.lines[0].marker:
            unsure += [line for line in block.lines if line.at not in sure]
    if own_post:
        return SignupList(candidates=tuple(found), why_nobody="It is the first post, and nobody is on its list yet.")
    if not found and not in_thread:
        unsure = pasted
    return SignupList(candidates=tuple(found), unsure=tuple(Text(line.at, line.text) for line in unsure))


def _the_list(blocks: list[Block], headed: bool) -> Block | None:
    """`headed` if the paste has a heading for the players, even with nobody under it."""
    rivals = [block for block in blocks if block.section not in ("reserves", "gone")]
    if headed or any(block.section == "players" for block in rivals):
        # A heading doesn't tell this season's numbered list from the last one's.
        numbered = [block for block in rivals if block.section in ("none", "unknown") and block.lines[0].number == 1]
        rivals = [block for block in rivals if block.section == "players"]
        if numbered:
            return None
    else:
        rivals = [block for block in rivals if len(block.lines) > 1 or _is_marked(block)] or rivals
        if any(map(_is_tagged, rivals)):
            rivals = [block for block in rivals if _is_tagged(block) or block.lines[0].number]
    if len(rivals) != 1:
        return None
    block = rivals[0]
    if block.section in ("unknown", "stage") or block.lines[0].quoted:
        return None
    if len(block.lines) == 1 and not _is_marked(block) and (block.inline or block.section != "players"):
        # One bare line is a list only with several names on it, or with nothing around it.
        several = block.lines[0].text.count(",") > (0 if block.inline else 1)
        if not several and (block.inline or block.after_prose or len(blocks) > 1):
            return None
    return None if block.after_prose and block.section == "none" and not _is_marked(block) else block


def _read_block(block: Block, size: int, offer: Offer | None) -> list[Candidate]:
    """With an `offer`, the block stands apart."""
    lines = [line for line in block.lines if not (offer and _is_sentence(line, size))]
    if not lines:
        return []
    found = read_people(lines) if size == 1 else read_teams(lines, size)
    membership = re.match(r"(?i)\W*(?:(premium)|freemium)", block.heading)
    colours = Counter(line.colour for line in lines)
    usual = max(colours, key=lambda colour: (colours[colour], not colour))
    odd = {line.at for line in lines if line.colour not in ("", usual) and (colours[usual] > 1 or not usual)}
    leads = {line.at: line.lead.rstrip(":") for line in lines}
    read = []
    for each in found:
        only_its_name = bool(each.team) and each.team == leads.get(each.line)
        if each.line in odd and not each.doubt and not only_its_name:
            each = each.asked("This is in another colour than the other lines. Is it a player?", "in colour")
        if membership:
            each = replace(each, members=tuple(replace(one, premium=bool(membership[1])) for one in each.members))
        if block.section == "reserves":
            each = each.as_reserve()
        if block.section == "gone":
            each = each.as_left("This stands under a heading for those who are out.")
        elif offer and (not each.doubt or (each.about_name and not each.offer)):
            said = (
                (shown(re.sub(r"[\d\W]+", " ", block.heading)),) if block.heading and block.section == "unknown" else ()
            )
            each = replace(each.offered(offer), about_name=False, said=said)
        elif offer:
            each = replace(each, about_name=False, choice=each.choice if each.offer else "out")
        elif each.about_name and not each.offer and not _is_marked(block):
            # With no marker to set them off, odd words could be a heading for the lines below.
            offer = Offer(each.line, f"Are the names under “{each.text}” players?")
        read.append(each)
    return read


def _is_tagged(block: Block) -> bool:
    return len(block.lines) > 1 and all(PLAYER_TAG.search(line.text or line.struck) for line in block.lines)


def _is_marked(block: Block) -> bool:
    return bool(block.lines[0].marker) or _is_tagged(block)


def _is_sentence(line: Line, size: int) -> bool:
    text = line.text or line.struck
    if size > 1:
        text = "".join(member_texts(labelled(text)[1])[:1])
    before_tag = PLAYER_TAG.split(text)[0]
    return person_in(line, before_tag).in_sentence


def _holds_names(block: Block, size: int) -> bool:
    sentences = sum(_is_sentence(line, size) for line in block.lines)
    return block.section in ("players", "reserves") or sentences * 2 <= len(block.lines)


def _split_blocks(lines: list[Line], size: int, title: str) -> list[Block]:
    blocks = [Block()]
    for at, line in enumerate(lines):
        block = blocks[-1]
        after = lines[at + 1] if at + 1 < len(lines) else None
        section = _heading(line, lines[at - 1] if at else None, after, size, title)
        if section:
            if not block.lines and block.section in ("reserves", "gone", "other") and section in ("group", "stage"):
                section = "unknown"
            inline = after is not None and after.at == line.at and not after.marker and ":" in line.shown
            blocks.append(Block(line.text.rstrip(": "), section, inline=inline, opened_at=line.at))
        elif not line.marker and _is_sentence(line, size):
            if block.lines:
                blocks.append(Block())
            blocks[-1].after_prose = True
        elif not block.lines or _goes_on(block, line):
            block.lines.append(line)
        else:
            blocks.append(Block(lines=[line]))
    return blocks


def _heading(line: Line, before: Line | None, after: Line | None, size: int, title: str) -> Section | None:
    """What this line opens, if it is a heading: by its words, its colon or style, or its place above a list."""
    section = section_of(line.text)
    if line.struck or PLAYER_TAG.search(line.text):
        return None
    if line.marker:
        above_members = size > 1 and after and after.marker and after.kind != line.kind and line.number
        if above_members and len(member_texts(line.text)) == 1:
            return "unknown"
        numbers = [each.number for each in (before, line, after) if each and each.number is not None]
        counted_in = len(numbers) == 3 and numbers[0] + 2 == numbers[1] + 1 == numbers[2]
        if section not in ("reserves", "gone"):
            return None
        return "unknown" if counted_in else section  # a player may be called Sub
    if section and (line.title or not re.fullmatch(r"(?i)(?:player|name|seat|seed) \d+", line.text)):
        return section
    if title and name_key(line.text).startswith(name_key(title)):
        rest = line.text[len(title) :]
        if not re.search(r"[^\W\d]", rest) or section_of(rest) == "players":
            return "none"
    neighbours = [each for each in (before, after) if each and not each.marker]
    if _GROUP.fullmatch(line.text):
        return "unknown"
    if line.title or line.text.endswith(":") or (line.styled and not any(each.styled for each in neighbours)):
        return "unknown"
    alone = line.apart or not before or bool(before.marker) or bool(section_of(before.text))
    above_list = after and (after.marker or PLAYER_TAG.match(after.text) or (after.apart and line.apart))
    if alone and above_list and not (before and before.at == line.at) and not _is_sentence(line, size):
        # Under `Reserves`, and before an empty line, one name is the whole of its block.
        last_of_block = before and after and section_of(before.text) and after.apart
        return None if last_of_block or len(member_texts(line.text)) == size > 1 else "unknown"
    return None


def _goes_on(block: Block, line: Line) -> bool:
    last = block.lines[-1]
    if line.quoted != last.quoted or line.kind != last.kind:
        return False
    if line.number is not None and last.number is not None:
        return line.number == last.number + 1 or (not line.apart and (line.number > 1 or last.number == 1))
    if block.inline and block.section not in ("players", "reserves"):
        return False
    return not line.apart


def _without_prefix(block: Block) -> Block:
    """Whatever all lines begin with is a marker. If it has words, as `Seat 1:` and `Map:` do, they are its heading."""
    texts = [line.text for line in block.lines if line.text]
    if texts and all(re.match(r"\*\*.+\*\*", text) for text in texts):  # bold, in Markdown
        return replace(block, lines=[replace(line, text=line.text.replace("**", "")) for line in block.lines])
    shared = _shared_start([re.sub(r"\d+", "0", text) for text in texts])
    prefix = re.match(r"[^\[]*?\w(?:[:.)]| [-–=]) |[^\w\[\"(]+", shared)
    if len(texts) < 2 or not prefix or all(text.endswith(prefix[0]) for text in texts):
        return block
    if not re.search(r"\s|\w", prefix[0]) and all(prefix[0] in text[1:] for text in texts):
        return block  # as in -Ann- and -Bo-
    start = re.compile("^" + re.escape(prefix[0]).replace("0", r"\d+"))
    lines = [replace(line, text=start.sub("", line.text), marker=line.marker or prefix[0]) for line in block.lines]
    if all(only_details(line.text) for line in lines):
        return block  # as in `Guest1 - 1700`, where the beginning is the name
    section = section_of(prefix[0]) or "unknown"
    if not re.search(r"[^\W\d]", prefix[0]) or (section == "players" and block.section != "none"):
        return replace(block, lines=lines, section="unknown" if prefix[0][0] == ">" else block.section)
    return replace(block, lines=lines, heading=start.findall(texts[0])[0].strip(": "), section=section)


def _shared_start(texts: list[str]) -> str:
    shared = ""
    for letters in zip(*texts, strict=False):
        if len(set(letters)) > 1:
            break
        shared += letters[0]
    return shared


def _gathered(blocks: list[Block], size: int) -> list[Block]:
    """Makes one block, of one line a team, from teams that each stand as a heading above their members."""
    found: list[Block] = []
    gathering = None
    for block in blocks:
        members = sum(len(member_texts(line.text)) for line in block.lines)
        named = block.section == "unknown" or re.fullmatch(r"(?i)team \w\w?", block.heading)
        if size == 1 or not named or members != size or any(line.struck for line in block.lines):
            found.append(block)
            gathering = None
            continue
        if not gathering:
            gathering = Block(section="unknown")
            found.append(gathering)
        text = f"{block.heading}: {' & '.join(line.text for line in block.lines)}"
        more = tuple(line.at for line in block.lines)
        gathering.lines.append(Line(block.opened_at, shown(text), text, marker="-", more_lines=more))
    return found


def _joined(blocks: list[Block]) -> list[Block]:
    """Groups that follow each other are one block, as are stages, and a numbered list that goes on after a remark."""
    found: list[Block] = []
    for block in blocks:
        series = found and block.section in ("group", "stage") and block.section == found[-1].section
        series = series or (found and block.inline and block.heading == found[-1].heading)
        if series and not re.search("(?i)mium", block.heading):
            found[-1].lines += block.lines
        elif len(found) > 1 and _counts_on(found[-2], block) and not found[-1].heading and not block.after_prose:
            found[-2].lines += block.lines
        else:
            found.append(block)
    return found


def _counts_on(earlier: Block, block: Block) -> bool:
    number = earlier.lines[-1].number
    return not block.heading and number is not None and block.lines[0].number == number + 1
