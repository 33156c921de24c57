"""Sign-ups from a file or a paste. No entry rule and no cap is applied here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from middleground.engine.errors import BadInput
from middleground.engine.model.player import Entrant
from middleground.engine.text import join_words, name_key
from middleground.readers.lists import list_text
from middleground.readers.signups.findings import Doubt, Finding, Sighting
from middleground.readers.signups.pastes import read_paste
from middleground.readers.signups.tables import find_header, read_table, table_rows
from middleground.readers.tables import Row
from middleground.readers.workbooks import is_package, read_workbook

__all__ = ["MAX_NAMES", "Doubt", "SignupList", "read_signups"]

MAX_NAMES = 2_000
MAX_MENTIONS = 6_000  # names, repeated names and doubts together


@dataclass(frozen=True, slots=True)
class SignupList:
    entrants: tuple[Entrant, ...]
    doubts: tuple[Doubt, ...]

    @property
    def guesses(self) -> list[str]:
        return [doubt.guess for doubt in self.doubts if doubt.guess]


def read_signups(data: bytes) -> SignupList:
    """The players in the order given, and the lines that the organiser has to settle."""
    return _gather(_from_sheet(read_workbook(data, find_header)) if is_package(data) else _from_text(list_text(data)))


def _from_text(text: str) -> Iterable[Finding]:
    rows = table_rows(text)
    return read_paste(text) if rows is None else read_table(rows)


def _from_sheet(rows: list[Row]) -> Iterable[Finding]:
    if not rows or any(len(row.filled) > 1 for row in rows):
        return read_table(rows)
    # A single column is whatever was pasted into it.
    cells = {row.line: row.filled[0].replace("\n", "\t").replace("\r", "") for row in rows}
    return _from_text("\n".join(cells.get(line, "") for line in range(1, rows[-1].line + 1)))


def _gather(findings: Iterable[Finding]) -> SignupList:
    players: dict[str, Sighting] = {}
    doubts: list[Doubt] = []
    for count, finding in enumerate(findings, 1):
        if count > MAX_MENTIONS:
            raise BadInput(f"The list is too long: the limit is {MAX_MENTIONS:,} names, repeats and unclear lines.")
        if isinstance(finding, Doubt):
            doubts.append(finding)
            continue
        key = name_key(finding.entrant.name)
        first = players.setdefault(key, finding)
        if len(players) > MAX_NAMES:
            raise BadInput(f"The list is too long: the limit is {MAX_NAMES:,} names.")
        if differences := _differences(first.entrant, finding.entrant):
            reason = f"Line {first.source.line} has this player with another {join_words(differences)}, and was kept."
            doubts.append(finding.source.doubt(reason, first.entrant.name))
        elif first is not finding:
            players[key] = replace(first, entrant=_completed(first.entrant, finding.entrant))
    return SignupList(tuple(each.entrant for each in players.values()), tuple(dict.fromkeys(doubts)))


def _differences(first: Entrant, again: Entrant) -> list[str]:
    pairs = {
        "score": (first.score, again.score),
        "membership": (first.premium, again.premium),
        "place (player or reserve)": (first.reserve, again.reserve),
    }
    return [detail for detail, (one, other) in pairs.items() if None not in (one, other) and one != other]


def _completed(first: Entrant, again: Entrant) -> Entrant:
    score = again.score if first.score is None else first.score
    return replace(first, score=score, premium=again.premium if first.premium is None else first.premium)
