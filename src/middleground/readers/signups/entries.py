"""The lines of one block as candidates, one person to a line.

Dashes, brackets and commas cut a line into *parts*. The first is the name, and each of the others is a detail or a
*note*. A note is not understood, so it is asked about. A *reading* is one thing that the name could be. Where most
lines have several readings, that is a *pattern*, and it is asked about once.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from middleground.engine.model.player import Entrant
from middleground.readers.signups.candidates import Candidate, Offer, shown
from middleground.readers.signups.lines import PLAYER_TAG, Line
from middleground.readers.signups.words import (
    LAST_DETAILS,
    LONGEST_NAME,
    Details,
    could_be_name,
    is_empty_slot,
    is_plain_name,
    section_of,
)
from middleground.readers.tables import unguard, unquote

_BETWEEN_PARTS = re.compile(
    r"""(?x) [()\[\]{};|\t–—…→←] | :[ ] | [ ]?(?=[✓✔✅❌✗✘])
    | (?<!\d), | ,(?!\d{3}(?!\d))                                # a comma, but not that of 1,712
    | [ ][-=~/]++(?:[ ]|$) | [ ]-(?=\w) | (?<![-=])[-=]++> | <-  # dashes and arrows
    | (?<![-._=])(?:[-._=]{2,}+(?=[ \d])|[-._=]{4,}+)            # a row of dots"""
)
_ONE_ODD_WORD = re.compile(r"\[\w\w+\]\w+|[=<][^\s,;]+")  # its brackets hold no note, as in [TSM]Bob
_BETWEEN_NAMES = re.compile(r"(?:[,;](?!\d{3})| [|/•] | (?=@)|(?<=\]) (?=\[player))(?![^()]{0,40}\))")


@dataclass(slots=True)
class Entry:
    """One person's place on a line. It is `tagged` if there is no doubt where the name ends."""

    line: Line
    name: str
    tagged: bool = False
    notes: list[str] = field(default_factory=list)
    details: Details = field(default_factory=Details)

    @property
    def is_plain(self) -> bool:
        return self.tagged or (is_plain_name(self.name) and not LAST_DETAILS.search(self.name))

    @property
    def readings(self) -> list[str]:
        shorter = [self.name.rpartition(" ")[0], self.name.partition(" ")[2]]
        return [self.name] if self.tagged else [self.name, *(self.notes[:3] or shorter)]

    def candidate(self, name: str) -> Candidate:
        entrant = Entrant(name, self.details.score, self.details.premium)
        said = (shown(", ".join(self.notes)),) if self.notes else ()
        found = Candidate((entrant,), self.line.at, self.line.shown, said=said, more_lines=self.line.more_lines)
        return found.as_reserve() if self.details.reserve else found

    def alone(self) -> Candidate:
        """The candidate of a line that is in no pattern."""
        found = self.candidate(self.name)
        if self.notes:
            found = found.asked(f"Beside the name stands “{found.said[0]}”. Is this a player?")
        elif not self.is_plain:
            found = replace(found, doubt="This may be more than a name.", about_name=True)
        else:
            return found
        others = dict.fromkeys(
            [*self.notes[:3], *self.readings, self.name.split()[0].rstrip("?"), self.name.rstrip(".*†")]
        )
        likely = [name for name in others if could_be_name(name) and is_plain_name(name) and not section_of(name)]
        return replace(found, others=tuple(name for name in likely if name != self.name))


def entry_in(line: Line, text: str) -> Entry:
    """With no name, for an empty slot."""
    tag = PLAYER_TAG.search(text)
    unquoted, text = unguard(unquote(text)), text.removeprefix("@")
    if tag:
        name, parts = tag[1].strip(), _parts(PLAYER_TAG.sub(r"\t\1\t", text.replace(tag[0], "\t", 1)))
    elif unquoted.removeprefix("@") != text or _ONE_ODD_WORD.fullmatch(text):
        return Entry(line, unquoted, tagged=True)
    else:
        name, *parts = _parts(text) or [""]
        if name.startswith("-") and f"{name}-" in text:
            name += "-"  # -Ann- before a row of hyphens
    entry = Entry(line, "" if is_empty_slot(name) and not parts else name, bool(tag))
    entry.notes = [part for part in parts if not entry.details.read(part)]
    return entry


def _parts(text: str) -> list[str]:
    return [part.strip() for part in _BETWEEN_PARTS.split(text[:1000]) if part.strip()]


def is_sentence(line: Line, size: int) -> bool:
    """Whether the line begins with more words than `size` names have. With a full stop, fewer words will do."""
    if PLAYER_TAG.search(line.text):
        return False
    first, *others = [len(part.split()) for part in _parts(line.text)] or [0]
    if line.text.endswith(".") and first > size:
        return first > 2 * size or max(others, default=0) > LONGEST_NAME * size
    return first >= (LONGEST_NAME + 1) * size


def read_people(lines: list[Line]) -> list[Candidate]:
    entries = [entry_in(line, line.text) for line in _one_name_each(lines)]
    entries = [each for each in entries if each.name]
    read_endings(entries)
    noted = sum(bool(each.notes) for each in entries)
    several_words = len(entries) > 2 and all(" " in each.name and not each.tagged for each in entries)
    if noted <= max(1, len(entries) / 2) and not several_words:
        return [each.alone() for each in entries]
    found = []
    for each in entries:
        for reading, name in enumerate(each.readings):
            offer = Offer(lines[0].at, "These lines may hold more than names. Which are the players?", reading)
            if reading == 0 or could_be_name(name):
                found.append(replace(each.candidate(name).offered(offer), about_name=not (reading or each.notes)))
    return found


def read_endings(entries: list[Entry]) -> None:
    """Take off what ends the lines: a full stop, a score as in `Ann 1712`, or a tally after every tag."""
    if all(each.name.endswith(".") for each in entries) and len(entries) > 2:
        for each in entries:
            each.name = each.name.removesuffix(".")
    stems = Counter(each.name.rpartition(" ")[0] for each in entries)
    for each in entries:  # in `Guest 101` and `Guest 102`, the number is the name's
        each.tagged |= " " in each.name and each.name[-1].isdigit() and stems[each.name.rpartition(" ")[0]] > 1
    ended = [each for each in entries if not each.tagged and LAST_DETAILS.search(each.name)]
    for each in ended if len(ended) > max(1, len(entries) / 2) else ():
        name = LAST_DETAILS.sub("", each.name)
        if each.details.read(each.name.removeprefix(name)):
            each.name = name
    if len(entries) > 2 and all(each.tagged and re.search(r"\d", "".join(each.notes)) for each in entries):
        _drop_tallies(entries)


def _drop_tallies(entries: list[Entry]) -> None:
    """A tally is counts, as in `2 wins and 1 loss`, and words that every line has. Any other word keeps it a note."""
    notes = [", ".join(each.notes).lower() for each in entries]
    words = [set(re.findall("[a-z]+", note)) for note in notes]
    uses = Counter(word.removesuffix("s") for of_line in words for word in of_line)
    on_every_line = set.intersection(*words)
    for each, note, of_line in zip(entries, notes, words, strict=True):
        counted = {word for word in re.findall(r"\d ([a-z]+)", note) if uses[word.removesuffix("s")] > 1}
        if of_line and of_line <= counted | on_every_line | {"and", "plus"}:
            each.notes = []


def _one_name_each(lines: list[Line]) -> list[Line]:
    """Parts a running list, `Ann, Bo and Cy`. That is not `Ann, Canada` above `Bo, Spain`, or after a marker."""
    if any(line.marker for line in lines) or not all(line.text.endswith(",") for line in lines[:-1]):
        return lines
    found = []
    for line in lines:
        *pieces, last = _BETWEEN_NAMES.split(line.text)
        pieces += re.split(r" (?:and|&) ", re.sub(r"(?<=\w{3})\.$", "", last), maxsplit=1) if pieces else [last]
        found += [replace(line, text=piece.strip()) for piece in pieces if piece.strip()]
    entries = [entry_in(line, line.text) for line in found]
    return found if all(each.is_plain and could_be_name(each.name) for each in entries) else lines
