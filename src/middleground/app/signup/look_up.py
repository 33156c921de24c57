"""The site as the judge of names.

Besides the names that were read, every *run* of one to four words in an unsure line is looked up, so that a list of
any shape yields its real accounts. An account is only offered: being real, it may still not be signing up.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from middleground.app.signup.answers import question_of
from middleground.app.signup.rows import Row
from middleground.conquerclub.api.client import MAX_BATCH, Client
from middleground.conquerclub.api.errors import SiteError
from middleground.conquerclub.api.records import SitePlayer
from middleground.engine.model.player import Entrant
from middleground.engine.text import MAX_NAME, join_words, name_key
from middleground.readers.signups.candidates import Candidate, Offer, Text
from middleground.readers.signups.words import LONGEST_NAME

MAX_RUNS = 3 * MAX_BATCH  # with the names themselves, within what the site allows at once

Accounts = Mapping[str, SitePlayer]


class Run(NamedTuple):
    words: range
    text: str


def judged_by_the_site(
    rows: list[Row], unsure: Sequence[Text], client: Client, size: int
) -> tuple[list[Row], list[str]]:
    """The rows with the site's accounts, and notes on whatever couldn't be looked up."""
    names: dict[str, str] = {}
    texts = {}
    for row in rows:
        names |= {name_key(name): name for name in row.candidate.names if name}
        if size == 1 and not row.candidate.posted:
            texts[row.candidate.line] = row.candidate.name
    texts |= dict(unsure)
    runs = {line: _runs(text) for line, text in texts.items()}
    more = _to_ask(runs, names)
    notes = []
    if len(more) > MAX_RUNS:
        notes.append("There are too many other words to look them all up. Paste only the list, for the site to judge.")
    asked = [*names.values(), *more[:MAX_RUNS]]
    first = max(MAX_BATCH, len(names))
    try:
        found = client.players(asked[:first])
    except SiteError as error:
        return rows, [f"The names were not checked on the site. {error.message}"]
    try:
        found += client.players(asked[first:])
    except SiteError as error:
        notes.append(f"The names were checked, but not all the other words. {error.message}")
    accounts = {name_key(account.name): account for account in found}

    by_line: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        by_line[row.candidate.line].append(_judged(row, accounts))
    taken = {row.candidate.keys for row in rows}
    judged = []
    for line in sorted({*by_line, *runs}):
        as_read, real = _one_reading(by_line[line]), []
        staying = [row for row in as_read if not row.candidate.left]
        if all(row.unknown_to_site for row in staying) and (staying or not as_read):
            for row in _rows_for(Text(line, texts.get(line, "")), runs.get(line, []), accounts, size, as_read):
                if row.candidate.keys not in taken:
                    taken.add(row.candidate.keys)
                    real.append(row)
        if real:  # taking these accounts then leaves nothing more to answer
            as_read = [replace(row, candidate=row.candidate.unticked()) for row in as_read]
        judged += as_read + real
    return judged, notes


def _runs(text: str) -> list[Run]:
    """The longest first. Each is there as written, and without the punctuation at its ends."""
    text = re.sub(r"(?i)\[/?player\]", " ", text[:500])
    words = re.findall(r"[,;:|()\[\]\t]|[^\s,;:|()\[\]]+", re.sub(r"[-=._~>]{2,}|[&+<>=@#]", ",", text))
    runs = []
    for length in range(LONGEST_NAME, 0, -1):
        for start in range(len(words) - length + 1):
            run = " ".join(words[start : start + length])
            if re.search(r"[^\W\d]", run) and not re.search(r"[,;:|()\[\]\t]|(?:^| )\W+(?: |$)", run):
                for each in dict.fromkeys((run, re.sub(r"^\W+|\W+$", "", run), *re.split("[-/]", run))):
                    runs.append(Run(range(start, start + length), each.strip()))
    return [run for run in runs if 1 < len(run.text) <= MAX_NAME]


def _to_ask(runs: Mapping[int, list[Run]], names: Mapping[str, str]) -> list[str]:
    """Shorter runs first, as most names are one word."""
    texts: dict[str, str] = {}
    for of_line in runs.values():
        texts |= {name_key(run.text): run.text for run in of_line if name_key(run.text) not in names}
    return sorted(texts.values(), key=lambda text: text.count(" "))


def _judged(row: Row, accounts: Accounts) -> Row:
    members = tuple(_with_account(each, accounts.get(name_key(each.name))) for each in row.candidate.members)
    found = replace(row.candidate, members=members)
    unknown = tuple(each.name for each in members if each.site_id is None)
    if unknown and (not found.doubt or (found.about_name and not found.offer)):
        who = "of this name" if len(members) == 1 else f"called {join_words(unknown, 'or')}"
        found = found.asked(f"The site knows no player {who}.")
    elif not unknown and found.about_name:
        found = replace(found, doubt=None, offer=None)
    return replace(row, candidate=found, unknown_to_site=unknown, found_on_site=bool(found.offer and not unknown))


def _one_reading(rows: list[Row]) -> list[Row]:
    """Of one line: a reading that the site has settled stands alone, and of two real ones neither is put forward."""
    if any(row.candidate.about_name and not row.candidate.doubt for row in rows):
        return [row for row in rows if not row.candidate.offer]
    offers: set[Offer | None] = {row.candidate.offer for row in rows if row.found_on_site}
    return [replace(row, found_on_site=False) for row in rows] if len(offers) > 1 else rows


def _rows_for(line: Text, runs: list[Run], accounts: Accounts, size: int, beside: list[Row]) -> list[Row]:
    """A row for each account in the line, or one for a team if it has just enough of them."""
    real: list[Run] = []
    for run in runs:
        others = [each for each in real if set(each.words) & set(run.words)]
        overlaps = any(each.words != run.words or run.text in each.text for each in others)
        if name_key(run.text) in accounts and not overlaps:
            real.append(run)
    real.sort(key=lambda run: run.words.start)
    people = [_with_account(Entrant(run.text), accounts[name_key(run.text)]) for run in real]
    if size > 1 and len(people) != size:
        return []
    rows = []
    for start in range(0, len(people), size):
        found = Candidate(tuple(people[start : start + size]), line.line, line.text, "out")
        found = replace(found, reserve=any(row.candidate.reserve for row in beside))
        question = question_of(found.names, "found")
        rows.append(Row(found.asked("The site has an account of this name."), (question,), found_on_site=True))
    return rows


def _with_account(member: Entrant, account: SitePlayer | None) -> Entrant:
    if not account:
        return member
    score = member.score if account.score is None else account.score
    return Entrant(
        account.name, score, member.premium if account.premium is None else account.premium, site_id=account.id
    )
