"""Which block of a paste is the list of players.

A block is *the list* if the paste has no other that it could be. Only the list and its reserves are entered unasked.
Any other block of names *stands apart*, and is one offer.
"""

import re
from dataclasses import replace
from itertools import product
from statistics import mode

from middleground.engine.model.player import Entrant
from middleground.readers.signups.blocks import Block, split_blocks
from middleground.readers.signups.candidates import Candidate, Offer, SignupList, Text, shown
from middleground.readers.signups.entries import is_sentence, read_people
from middleground.readers.signups.lines import Line, marker_kind
from middleground.readers.signups.teams import TEAM_IN_A_BLOCK, read_teams
from middleground.readers.signups.words import LONGEST_NAME, pattern

_OWN_POST = pattern(r".+: how it works:?|BEGIN MIDDLEGROUND RECORD.*")
_OWN_HEADING = re.compile(r"(?:Players|Teams) \(\d+\)|Reserves")


def read_list(pasted: list[Line], size: int, title: str, in_thread: bool = False) -> SignupList:
    """`title` is the tournament's. `in_thread`, bare lines under no known heading are menus and signatures."""
    blocks = [block for block in split_blocks(pasted, size, title) if block.section != "other"]
    if all(any(known.fullmatch(line.text.rstrip(":")) for line in pasted) for known in (_OWN_POST, _OWN_HEADING)):
        found = _read_blocks([block for block in blocks if _OWN_HEADING.fullmatch(block.heading)], size)
        return SignupList(candidates=found, why_nobody="It is the first post, and nobody is on its list yet.")
    if in_thread:
        blocks = [block for block in blocks if block.section in ("players", "reserves") or block.is_marked]
    found = _read_blocks([block for block in blocks if _holds_names(block, size)], size)
    sure = {each.line for each in found if not each.doubt}
    if sure and not in_thread:
        first = min(sure)
        below = [line for line in pasted if line.at > first and line.at not in sure]
        found = _with_mentions(found, below, size)
    rest_of_blocks = [line for block in blocks for line in block.lines if line.at not in sure]
    unsure = rest_of_blocks if found or in_thread else pasted  # with nothing read, the site may judge every line
    return SignupList(candidates=found, unsure=tuple(Text(line.at, line.text) for line in unsure))


def _with_mentions(found: tuple[Candidate, ...], below: list[Line], size: int) -> tuple[Candidate, ...]:
    """A sentence below the list that names a player may be news of them, such as that they have left."""
    naming: dict[tuple[str, ...], Line] = {}  # by each run of words that could be a name
    for line in below:
        text = re.sub(r"^\w+: |\[/?player\]", "", line.text)
        if is_sentence(replace(line, text=text), size):
            words = _words(text)
            for at, length in product(range(len(words)), range(1, LONGEST_NAME + 1)):
                naming.setdefault(words[at : at + length], line)
    checked = []
    for each in found:
        news = next((naming[words] for words in map(_words, (*each.names, each.team)) if words in naming), None)
        if news and not each.doubt:
            each = each.asked(f"Line {news.at} says “{news.shown}”. Are they playing?", news.shown)
        checked.append(each)
    return tuple(checked)


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))


def _holds_names(block: Block, size: int) -> bool:
    sentences = sum(is_sentence(line, size) for line in block.lines)
    return block.section in ("players", "reserves") or sentences * 2 <= len(block.lines)


def _read_blocks(blocks: list[Block], size: int) -> tuple[Candidate, ...]:
    the_list = _the_list([block for block in blocks if block.section not in ("reserves", "out")])
    found: list[Candidate] = []
    offer = None
    for block in blocks:
        reserves = block.section == "reserves" and not block.lines[0].quoted
        if block is the_list or (reserves and the_list):
            offer = None
        elif not reserves:  # reserves go with the offer above them
            offer = _offer(block.lines[0].at, block.heading)
        found += _read_block(block, size, offer)
    gathered = next((each.offer for each in found if each.doubt == TEAM_IN_A_BLOCK), None)
    return tuple(replace(each, offer=gathered) if each.doubt == TEAM_IN_A_BLOCK else each for each in found)


def _offer(at: int, heading: str) -> Offer:
    return Offer(at, f"Are the names under “{shown(heading)}” players?" if heading else "Are these players?")


def _the_list(blocks: list[Block]) -> Block | None:
    if any(block.section == "players" for block in blocks):
        # A heading doesn't tell this season's numbered list from the last one's.
        rivals = [block for block in blocks if block.section == "players" or _counts_from_one(block)]
    else:
        rivals = [block for block in blocks if len(block.lines) > 1 or block.lines[0].marker] or blocks
    if len(rivals) != 1 or rivals[0].section == "unclear" or rivals[0].lines[0].quoted:
        return None
    (block,) = rivals
    return None if block.after_prose and not (block.section or block.is_marked) else block


def _counts_from_one(block: Block) -> bool:
    """With plain numbers. `R1.` below the list is no rival to it."""
    return block.lines[0].number == 1 and marker_kind(block.lines[0].marker) == "1"


def _read_block(block: Block, size: int, offer: Offer | None) -> list[Candidate]:
    """With an `offer`, the block stands apart."""
    lines = [line for line in block.lines if not (offer and is_sentence(line, size))]
    usual = mode(sorted(line.style for line in block.lines))
    odd = {line.at for line in lines if line.style != usual}
    struck = {line.at for line in lines if line.struck}
    said = (shown(re.sub(r"[\d\W]+", " ", block.heading)),) if block.section == "unclear" else ()
    found = []
    for each in read_people(lines) if size == 1 else read_teams(lines, size, block.heading):
        if each.line in struck:
            each = each.as_left("This line is struck out, or part of it is.")
            if size == 1 and each.said:  # a replacement is often written beside the name
                beside = Candidate((Entrant(each.said[0]),), each.line, each.text, "out")
                found.append(beside.asked("Part of this line is struck out. Is this a player?"))
        elif block.section == "out":
            each = each.as_left(f"This is under “{shown(block.heading)}”.")
        elif each.line in odd and not each.doubt:
            other_style = Offer(min(odd), "Are the names in another colour or style players?")
            each = replace(each.offered(other_style), said=("in another style",))
        elif offer and not each.offer and (each.about_name or not each.doubt):
            each = replace(each.offered(offer), about_name=False, said=said)
        elif offer:
            each = replace(each if each.offer else each.unticked(), about_name=False)
        elif each.about_name and not each.offer and not block.is_marked:
            offer = _offer(each.line, each.text)  # with no marker to set it off, it could head the lines below
        found.append(each)
    return [each.as_reserve() for each in found] if block.section == "reserves" else found
