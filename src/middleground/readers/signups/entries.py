"""The lines of one block, parted into names and notes. What most of the lines share is read as a pattern."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from middleground.engine.text import MAX_NAME
from middleground.readers.signups import teams, words
from middleground.readers.signups.candidates import Entry
from middleground.readers.signups.lines import PLAYER_TAG, PastedLine
from middleground.readers.signups.words import NUMBER, RANK, TALK, is_empty_slot, is_name, only_details, pattern
from middleground.readers.tables import unguard, unquote

VERSUS = pattern(r" vs?\.? ")
# Up to a mark that parts two names, outside any brackets or number.
_PIECE = pattern(
    r"((?:\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|(?<=[\s(:,-]\d),\d{3}(?!\d)|(?! [|/•] | vs?\.? | @)[^,;\t])++)"
    r"(?: [|/•] | vs?\.? | (?=@))?"
)
_NOTE = pattern(
    r" [-–—=~]+(?: |$)|(?<=\w)- (?!\W)| -(?=\w)| ?(?:[–—…]|(?<!-)-++>|<-|→|←)|: | [(\[{]| //| ?[✓✔✅❌✗✘]| [:;]-?[)D]"
    r"|(?<![-._=])(?:[-._=]{2,}+(?= |\d+\b)|[-._=]{4,}+(?=\w)| [.]{2,}+)|(?<=\w)\((?=[^()]{1,60}\)(?:$| ))"
    rf"| (?=(?:{NUMBER} )?(?:(?:not |non-?)?premium|freemium|reserve)\b|{NUMBER} ?(?:points|pts|[PF]$)|score:? \d)"
    r"| (?=\d,\d{3}$)"
)
_SCORE = re.compile(r"[1-9][.,]?\d{3}$")
_REMARK = re.compile(r".+ (?i:(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day)$|[A-Z]\w+ (?:\w+ )?[a-z]{4,} \w+")
_SECOND = "This could be a note or another player."
_UNLIKE = "This line is not written like the rest of the list."


def read_entries(lines: list[PastedLine], size: int = 1) -> list[Entry]:
    """An entry for each player: each name, or where teams have a `size` above 1, each line."""
    split = _split if size == 1 else _members
    rows = [(line, split(line, line.text)) for line in lines]
    if size == 1:
        _question_rows([(line, row) for line, row in rows if row])
    entries = [entry for _, row in rows for entry in row]
    plain = [entry for entry in entries if not entry.tagged]
    mentions = sum(entry.names[0].startswith("@") for entry in plain) * 2 > len(plain)
    labels = sum(entry.note.startswith(": ") and only_details(entry.note) for entry in plain) > max(1, len(plain) / 2)
    tags = sum(bool(PLAYER_TAG.search(line.text)) for line in lines) * 2 > len(lines)
    for entry in plain:
        written = entry.names[0]
        entry.names = list(dict.fromkeys([written.removeprefix("@"), *([] if mentions else [written])]))
        if written.startswith("@") != mentions or (tags and len(lines) > 1):
            entry.question(_UNLIKE)
        if not lines[0].mark and _REMARK.match(written):
            entry.question("This could be a name or a remark.", likely=False).as_written = written
        if entry.note.startswith(": ") and not labels and not lines[0].mark:
            entry.question("This could be a name or a label.", likely=only_details(entry.note))
    leading = [entry for entry in plain if re.match(r"\d+ \S", entry.names[0])]
    for entry in leading if len(leading) > max(2, len(plain) / 2) else ():
        number, entry.names[0] = entry.names[0].split(" ", 1)
        entry.note = f"{number}, {entry.note}"
    _take_endings(plain)
    for entry in plain:
        if not is_name(written := entry.names[0]):
            entry.names = words.likely_names(written)
            entry.note = f"{written.removeprefix(''.join(entry.names[:1]))}, {entry.note}"
            entry.question("This does not read as just a name.", likely=False).as_written = written[:MAX_NAME]
        elif re.match(r" ?[(\[{]\w{1,12}[)\]}] ?[A-Z]", entry.note) and not only_details(entry.note):
            entry.names.insert(0, written + entry.note)
            entry.question("The brackets could hold a note or be part of the name.")
    struck = [(line, split(line, line.struck.replace("@", ""))) for line in lines]
    if size > 1:
        for entry in (entry for line, row in rows if line.struck for entry in row):
            entry.question_intent("Part of this line is struck out.")
        entries = teams.as_teams([(line, row) for line, row in rows if row])
        struck = [(line, [Entry.team(row)]) for line, row in struck if row]
    gone = [replace(entry, doubt="This name is struck out.", left=True) for _, row in struck for entry in row]
    return sorted(gone + entries, key=lambda entry: entry.line)


def _members(line: PastedLine, text: str) -> list[Entry]:
    parts = teams.member_texts(text)
    people = [entry for part in parts for entry in _split(line, part)]
    return [entry.question_intent("These could be opponents.") for entry in people] if VERSUS.search(text) else people


def _split(line: PastedLine, text: str) -> list[Entry]:
    if PLAYER_TAG.search(text):
        return list(_tagged(line, text))
    if unquote(text) != text:
        return [Entry(line.at, line.raw, [unguard(unquote(text))], tagged=True)]
    if line.struck:
        text = re.sub(r"(?i)^[-–—>→,; ]*(?:replaced by |now |\(.*)?", "", text) if text is line.text else text
    return _untagged(line, re.sub(r"(?i)\[/?player\]", "", text))


def _tagged(line: PastedLine, text: str) -> Iterator[Entry]:
    before, *rest = PLAYER_TAG.split(text)
    in_sentence = not line.mark and any(map(TALK.match, rest[-1].split()[:1]))
    listing = bool(re.fullmatch(rf"(?i)(?:{RANK})?[\W\d_]*+", before)) and not in_sentence
    for name, note in zip(rest[::2], rest[1::2], strict=True):
        entry = Entry(line.at, line.raw, [name.strip()], note, tagged=True)
        if not is_empty_slot(name):
            yield entry if listing else entry.question("This player is mentioned, but may not be signing up.", False)
        # After a comma may come names whose tags were forgotten.
        others = _untagged(line, re.sub(r"&|\band\b", ",", note)) if re.match(r" ?(?:[,;&]|and )", note) else []
        others = [other for other in others if is_name(other.names[0]) and not only_details(other.names[0])]
        yield from (Entry(line.at, line.raw, other.names, "", True).question(_SECOND, False) for other in others)
        listing &= bool(others) or only_details(re.sub(r"[&+]|\b(?:and|vs?)\b", "", note))


def _untagged(line: PastedLine, text: str) -> list[Entry]:
    pieces = list(filter(None, map(str.strip, _PIECE.findall(text))))
    if len(pieces) > 1:  # the end of "Ann, Bob and Cy."
        pieces[-1:] = re.split(r" (?:and|&) ", re.sub(r"(?<=\w{3})\.$", "", pieces[-1]), maxsplit=1)
    entries: list[Entry] = []
    in_note = False
    for piece in pieces:
        # In a long row of names, a lone F or Major is as likely a name as a detail.
        detail = only_details(piece) and not (len(entries) > 1 and len(pieces) > 3 and piece.isalpha())
        if entries and (in_note or detail or piece[0] == "(" or (len(pieces) == 2 and TALK.match(piece.split()[0]))):
            entries[-1].note = f"{entries[-1].note[:1000]}, {piece}"
            continue
        mark = None if re.match(r"=\w+\(", piece) else _NOTE.search(piece, 1)
        cut = mark.start() if mark else len(piece)
        cut += piece.lstrip("@")[:1] == piece[cut : cut + 1] == "-"  # the last hyphen of -Maximus- is no dash
        entry = Entry(line.at, line.raw, [unquote(piece[:cut].strip())], piece[cut:])
        # After "Ann - away, back soon" the note goes on; after "Ann (1712), Bob" it is over.
        in_note = not (only_details(entry.note) or entry.note.endswith((")", "]")))
        if not is_empty_slot(entry.names[0]) or (piece.isalpha() and not line.mark):
            entries.append(entry.question(_SECOND, False) if len(pieces) > 1 and only_details(piece) else entry)
    return entries


def _question_rows(rows: list[tuple[PastedLine, list[Entry]]]) -> None:
    """Names that share a line are all players in a running list, but not in `Ann, Canada` above `Bob, Spain`."""
    running = len({len(row) for _, row in rows}) > 1 and all(len(row) > 2 for _, row in rows[:-1])
    running |= all(line.text.endswith(",") for line, _ in rows[:-1])
    for line, row in rows:
        talk = len(row) > 1 and sum(entry.tagged or is_name(entry.names[0]) for entry in row) * 3 <= len(row) * 2
        for at, entry in enumerate(row):
            if talk or (line.struck and not entry.tagged):
                entry.question("What stands beside this leaves it unclear whether it is a player.", likely=False)
            elif at and (line.mark or not (running or entry.tagged)) and not VERSUS.search(line.text):
                entry.question(_SECOND, likely=False)


def _take_endings(entries: list[Entry]) -> None:
    """The end of `Ann 1712` or `Ann paid` is a note if most lines have the like, but not in `Guest 1, Guest 2`."""
    parted = [(each, *each.names[0].rpartition(" ")[::2]) for each in entries if not re.search(r"\d{3}", each.note)]
    stems = Counter(stem for stem, _ in {(stem, last) for _, stem, last in parted})
    parted = [(entry, stem, last) for entry, stem, last in parted if stem and stems[stem] == 1]
    kinds = [re.sub(r"^\d[\d.,/-]*$", "0", last.lower()) for _, _, last in parted]
    counts, scores = Counter(kinds), sum(bool(_SCORE.match(last)) for _, _, last in parted)
    for (entry, stem, last), kind in zip(parted, kinds, strict=True):
        most = counts[kind] > max(1, len(entries) / 2)
        alike = scores if _SCORE.match(last) else counts[kind] - scores
        unlike = kind == "0" and (alike * 2 < counts[kind] or bool(scores and alike <= scores and len(last) < 3))
        if most and not unlike and (TALK.match(last) or ((scores or counts[kind] > 2) and only_details(kind))):
            entry.names, entry.note = [stem], f"{last}, {entry.note}"
        elif _SCORE.match(last) or (kind == "0" and counts[kind] > 1) or (most and counts[kind] > 2):
            entry.names, entry.note = [stem, entry.names[0]], f"{last}, {entry.note}"
            entry.question("The last word could be a score, a note or part of the name.")
