"""The lines of one block as candidates, one person to a line.

Dashes, brackets and commas cut a line into *parts*. The first is the name, and each of the others is a detail or a
*note*. A note is not understood, so it is asked about. Where most lines can be read in the same two ways, that is a
*pattern*, and it is asked about once.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from middleground.engine.model.player import Entrant
from middleground.readers.signups.candidates import Candidate, Offer, shown
from middleground.readers.signups.lines import PLAYER_TAG, Line
from middleground.readers.signups.words import NUMBER, RANK, Details, is_empty_slot, is_plain_name, pattern
from middleground.readers.tables import unguard, unquote

LONGEST_NAME = 4  # words; with more, a part is a sentence

_BETWEEN_PARTS = re.compile(
    r"[()\[\]{};|\t–—…→←]|(?<!\d),|,(?!\d{3}(?!\d))|(?<![-=])[-=]++>|<-| [-=~/]++(?: |$)|: | -(?=\w)"
    r"|(?<![-._=])(?:[-._=]{2,}+(?= |\d)|[-._=]{4,}+)| ?(?=[✓✔✅❌✗✘])"
)
_LAST_WORDS = pattern(
    rf" (?:(?P<score>(?=[1-9][\d,.]{{2}}){NUMBER})(?: [PF])?|premium|freemium|reserve|confirmed|paid)$"
)


@dataclass(slots=True)
class Person:
    """One person's place on a line. `name` is empty for an empty slot."""

    line: Line
    name: str
    tagged: bool = False
    notes: list[str] = field(default_factory=list)
    details: Details = field(default_factory=Details)

    @property
    def in_sentence(self) -> bool:
        words = len(self.name.split())
        return not self.tagged and (words > LONGEST_NAME or (words > 2 and self.name.endswith(".")))

    def candidate(self, name: str) -> Candidate:
        entrant = Entrant(name, self.details.score, self.details.premium)
        found = Candidate((entrant,), self.line.at, self.line.shown, more_lines=self.line.more_lines)
        return found.as_reserve() if self.details.reserve else found


def person_in(line: Line, text: str) -> Person:
    tag = PLAYER_TAG.search(text)
    if tag:
        around = f"{re.sub(rf'(?i)^(?:{RANK}|me|myself) ', '', text[: tag.start()])}\t{text[tag.end() :]}"
        person, parts = Person(line, tag[1].strip(), tagged=True), _parts(PLAYER_TAG.sub(r"\t\1\t", around))
    elif unquote(text) != text or re.fullmatch(r"(?!\[player)[<=\[]\S*[()\]]\S*", text):
        person, parts = Person(line, unguard(unquote(text)), tagged=True), []
    else:
        name, *parts = _parts(re.sub(r"(?i)\[/?player\]", "", text)) or [""]
        person = Person(line, name.removeprefix("@"))
        if person.name.startswith("-") and f"{name}-" in text:
            person.name += "-"  # the last hyphen of -Maximus- is no part of a row of them
    if is_empty_slot(person.name) and not parts:
        person.name = ""
    person.notes = [part for part in parts if not person.details.read(part)]
    return person


def _parts(text: str) -> list[str]:
    return [part.strip() for part in _BETWEEN_PARTS.split(text[:1000]) if part.strip()]


def take_last_words(people: list[Person]) -> None:
    """Read the end of `Ann 1712` or `Ann paid` as a detail, if most lines end so. Not in `Guest 101, Guest 102`."""
    for _ in range(2):
        endings = [(each, _LAST_WORDS.search(each.name)) for each in people if not each.tagged]
        stems = {each.name[: ending.start()] for each, ending in endings if ending}
        if len(stems) < 2 or len(stems) * 2 <= len(endings):
            return
        for each, ending in endings:
            if ending and each.details.read(ending[0]):
                each.name = each.name[: ending.start()]


def read_people(lines: list[Line]) -> list[Candidate]:
    people = [person_in(line, line.text) for line in _one_name_each(lines)]
    people = [each for each in people if each.name]
    take_last_words(people)
    _drop_usual_notes(people)
    tagged = sum(each.tagged for each in people)
    noted = [each for each in people if each.notes]
    if len(noted) > 1 and len(noted) * 2 > len(people):
        found = _by_parts(people)
    elif len(people) > 2 and not tagged and _all_have_two_words(people):
        found = _by_words(people)
    else:
        numbered = Counter(each.name.rpartition(" ")[0] for each in people)
        found = [alone(each, numbered, among_tags=tagged * 2 > len(people)) for each in people]
    for line in lines:
        if line.struck:
            beside = "Part of this line is struck out."
            found = [each.asked(beside, line.struck) if each.line == line.at else each for each in found]
            struck = person_in(line, line.struck)
            found.append(struck.candidate(struck.name).as_left("This name is struck out."))
    return sorted(found, key=lambda each: each.line)


def alone(person: Person, stems: Counter[str], among_tags: bool = False) -> Candidate:
    """The candidate of a line that is in no pattern. `stems` counts the list's names without their last word."""
    found = person.candidate(person.name)
    words = person.name.split()
    ending = _LAST_WORDS.search(person.name)
    in_series = words[-1].isdigit() and stems[" ".join(words[:-1])] > 1
    if person.in_sentence:
        found = person.candidate(words[0]).asked("This line reads as a sentence.", shown(person.name))
        return replace(found, choice="out")
    if not (person.tagged or in_series) and (ending or not is_plain_name(person.name)):
        shorter = [" ".join(words[:-1]), words[0].rstrip("?"), *re.split(r" (?:and|vs?\.?|[&+]) ", person.name)]
        others = tuple(dict.fromkeys(name for name in shorter if is_plain_name(name) and name != person.name))
        found = replace(found, doubt="This may be more than a name.", about_name=True, others=others)
    elif among_tags and not person.tagged and not person.line.marker:
        found = replace(found, doubt="This line has no [player] tag, as the others have.", about_name=True)
    if person.notes:
        note = shown(", ".join(person.notes))
        found = found.asked(f"Beside the name stands “{note}”. Is this a player?", note)
        found = replace(found, others=(*found.others, *filter(_could_be_another, person.notes)))
    return found


def _could_be_another(note: str) -> bool:
    return is_plain_name(note) and note[0].isupper() and not note.isupper()


def _one_name_each(lines: list[Line]) -> list[Line]:
    """Parts a running list, `Ann, Bo and Cy`. That is not `Ann, Canada` above `Bo, Spain`, or after a marker."""
    if lines[0].marker or not all(line.text.endswith(",") for line in lines[:-1]):
        return lines
    found = []
    for line in lines:
        pieces = re.split(r"(?:[,;](?!\d{3})| [|/•] | (?=@)|(?<=\]) (?=\[player))(?![^()]{0,40}\))", line.text)
        if len(pieces) > 1:
            pieces[-1:] = re.split(r" (?:and|&) ", re.sub(r"(?<=\w{3})\.$", "", pieces[-1]), maxsplit=1)
        people = [person_in(line, piece.strip()) for piece in pieces if piece.strip()]
        if not all(each.tagged or (is_plain_name(each.name) and not Details().read(each.name)) for each in people):
            return lines
        found += [replace(line, text=piece.strip()) for piece in pieces]
    return found


def _drop_usual_notes(people: list[Person]) -> None:
    """A tally on every line, as in `2 wins so far`, says nothing against any one player."""
    vocabularies = [set(re.findall(r"[^\W\d]+", " ".join(each.notes).lower())) for each in people]
    uses: Counter[str] = Counter()
    for words in vocabularies:
        uses.update(words)
    if len(people) > 2 and len(people) in uses.values() and all(each.tagged for each in people):
        for each, words in zip(people, vocabularies, strict=True):
            if all(uses[word] > 1 for word in words) and all(re.search(r"\d", note) for note in each.notes):
                each.notes = []


def _by_parts(people: list[Person]) -> list[Candidate]:
    """An offer for each part of the lines that could be the name."""
    tagged = all(each.tagged for each in people)
    question = "Each line has more than a name. Which are the players?"
    found = []
    for each in people:
        parts = [each.name] if tagged else [each.name, *each.notes[:3]]
        for reading, part in enumerate(parts):
            if reading == 0 or (len(part.split()) <= LONGEST_NAME and re.search(r"[^\W\d]", part)):
                candidate = replace(each.candidate(part), said=(shown(", ".join(each.notes)),) if each.notes else ())
                found.append(candidate.offered(Offer(people[0].line.at, question, reading)))
    return found


def _all_have_two_words(people: list[Person]) -> bool:
    """Whether the lines could be `Ann Canada`, `Bo Spain`. Not so `Guest 1`, `Guest 2`."""
    stems = {re.sub(r" \d+$", "", each.name) for each in people}
    return len(stems) > 1 and all(" " in each.name for each in people)


def _by_words(people: list[Person]) -> list[Candidate]:
    question = "Each line has several words. Which are the players?"
    found = []
    for each in people:
        if each.notes or each.in_sentence:
            found.append(alone(each, Counter()))
            continue
        for reading, name in enumerate([each.name, each.name.rpartition(" ")[0], each.name.partition(" ")[2]]):
            if re.search(r"[^\W\d]", name):
                candidate = each.candidate(name).offered(Offer(people[0].line.at, question, reading))
                found.append(replace(candidate, about_name=reading == 0))
    return found
