"""A sync's findings, grouped by cause: one misread setting is one thing to settle, however many games have it.

A *cause* is settled in one of two ways. Most have *remedies*, each a command that settles all of their findings. A
doubt about which match a site game is of has a table of those games, with a *choice* of matches for each.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.findings import Finding
from middleground.conquerclub.matching.labels import typed_label
from middleground.conquerclub.matching.snapshot import Snapshot, site_name
from middleground.engine.model.commands import Accept, Command, Ignore, Placing, Settle
from middleground.engine.model.game import Match
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a doubt, with the words that offer it."""

    placing: Placing
    words: str


@dataclass(frozen=True, slots=True)
class Row:
    """One site game among those concerned."""

    number: int
    players: str
    label: str
    map: str
    state: str
    counted_as: str = ""  # the match that it already counts for
    choices: tuple[Choice, ...] = ()  # the proposal first


@dataclass(frozen=True, slots=True)
class Cause:
    title: str
    findings: tuple[Finding, ...]
    remedies: tuple[Command, ...] = ()  # each settles all of the findings
    rows: tuple[Row, ...] = ()  # for a doubt: its games, side by side

    @property
    def headline(self) -> str:
        """The title for the agenda. It says what to do about a doubt, since the table isn't beside it there."""
        if self.rows and not self.remedies:
            return f"Say which game is which. {self.title}"
        return self.title

    @property
    def sheet(self) -> Sheet:
        rows = []
        for row in self.rows:
            answer = f"proposed: {row.choices[0].words}" if row.choices else f"counted: {row.counted_as}"
            rows.append((str(row.number), row.players, row.label, row.map, row.state, answer))
        return Sheet(("Site game", "Players", "Label", "Map", "On the site", "Match"), rows)


def by_cause(t: Tournament, snapshot: Snapshot, findings: Sequence[Finding]) -> tuple[Cause, ...]:
    """Group the findings that share a cause. One that names none is a group by itself."""
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.cause or finding.message, []).append(finding)
    on_site = {site.number: site for site in snapshot.games}
    return tuple(_cause(t, on_site, tuple(group)) for group in groups.values())


def proposals(findings: Iterable[Finding]) -> Settle:
    """The command that answers every doubt as proposed."""
    return Settle(tuple(finding.question.proposal for finding in findings if finding.question))


def _cause(t: Tournament, on_site: dict[int, SiteGame], findings: tuple[Finding, ...]) -> Cause:
    first, games = findings[0], plural(len(findings), "game")
    numbers = tuple(finding.number for finding in findings if finding.number)
    if first.kind == "early" and first.question:
        title = f"{games} ended before the round opened, as last season's would. Until you decide, none is counted."
        return Cause(title, findings, (Ignore(numbers), Accept(numbers)), _rows(t, on_site, findings))
    if first.question:
        return Cause(first.cause, findings, rows=_rows(t, on_site, findings))
    always = []
    if first.faults and all(each.can_recur for each in first.faults):
        always.append(Accept(numbers[:1], always=True))  # one game is enough to name the fault
    if len(findings) == 1:
        return Cause(first.message, findings, (*first.remedies, *always))
    if first.faults:
        return Cause(f"{games} have {first.cause}. Their results are held back.", findings, (Accept(numbers), *always))
    together = (Ignore(numbers),) if first.kind == "stray" else ()
    return Cause(f"{games} {first.cause}.", findings, together)


def _rows(t: Tournament, on_site: dict[int, SiteGame], findings: Sequence[Finding]) -> tuple[Row, ...]:
    """The games in doubt, and beside them those that already count for the same matches, in order of number."""
    rows = {}
    questions = [finding.question for finding in findings if finding.question]
    for question in questions:
        number = question.proposal.number
        choices = tuple(Choice(each, _placing_words(t, each)) for each in question.choices)
        rows[number] = replace(_row(t, on_site[number]), choices=choices)
        for other in question.beside:
            if other in on_site:
                rows[other] = replace(_row(t, on_site[other]), counted_as=_match_words(t, t.game(other).match))
    return tuple(rows[number] for number in sorted(rows))


def _row(t: Tournament, site: SiteGame) -> Row:
    players = " v ".join(site.names) if len(site.names) == 2 else join_words(site.names, most=4)
    state = {"waiting": "not begun", "active": "being played", "finished": "finished"}[site.state]
    if site.winners:
        state = f"won by {join_words(site.winners)}"
    if site.ended:
        state += f", {site.ended:%d %b %Y}"
    return Row(site.number, players, typed_label(site.tournament, site_name(t)) or "none", site.map or "Random", state)


def _placing_words(t: Tournament, placing: Placing) -> str:
    if placing.match is None:
        return "ignore it"
    words = _match_words(t, t.games_labelled(placing.match)[0].match)
    return f"{words}, in place of {placing.replaces}" if placing.replaces else words


def _match_words(t: Tournament, match: Match) -> str:
    if match.holder is not None:
        return f"{t.name_of(match.holder)}’s bombardment ({match.label})"
    kind = {"middle": "the middle game", "tiebreak": "the tie-break"}.get(match.kind, "the border")
    between = "" if match.is_group else f" {'–'.join(t.names(match.players))}"
    return f"{kind}{between} ({match.label})"
