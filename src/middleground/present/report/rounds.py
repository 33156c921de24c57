"""One report of each round, which posts, pages, pictures, `explain`, the spreadsheets and the JSON all read.

A *round* here is also a stage of the tie-break. It is *closed*, *open* or *coming*. A closed round's report changes
only by a correction, so what happens between two rounds belongs to the second. Whenever no round is open there is a
coming one to hold that, even in a finished tournament, where it never opens.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from middleground.engine.decisions.rounds import results_so_far
from middleground.engine.model.board import Board, Moment, Round
from middleground.engine.model.game import Match, MatchKind, Result
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import needed_games
from middleground.engine.model.settlement import LedgerLine, Settlement, settle
from middleground.engine.model.tournament import Tournament
from middleground.present.report.changes import Change, changes_at
from middleground.present.report.count import Count, Lead, count_of, lead_of
from middleground.present.report.matches import MatchReport, outcome_of
from middleground.present.site.states import GameStates

State = Literal["coming", "open", "closed"]


class RoundReport:
    """The facts of one round. Each is worked out when first read, in time linear in the number of players."""

    def __init__(self, t: Tournament, round: Round, previous: Round | None, state: State, states: GameStates) -> None:
        self.round = round
        self.previous = previous
        self.state = state
        self._t = t
        self._states = states

    @property
    def start(self) -> Board:
        """The board that the round is fought on. A drop-out keeps their seat on it until the close (R8)."""
        return self.round.closing.before if self.round.closing else self._t.board

    @property
    def board(self) -> Board:
        """The board as the round closed or, until then, as it is now. The standings and the verdict are read here."""
        return self.round.closing.after if self.round.closing else self._t.board

    @cached_property
    def before(self) -> list[Change]:
        """What happened between the last round's close and this one's opening."""
        t, previous = self._t, self.previous
        if previous and previous.closing:
            return changes_at(t, Moment(previous.number, previous.stage, closed=True), previous.closing.after.ring)
        return changes_at(t, Moment(t.first_round - 1, 0, closed=True), t.opening.ring)

    @cached_property
    def during(self) -> list[Change]:
        """What happened while it was open."""
        round = self.round
        return changes_at(self._t, Moment(round.number, round.stage, closed=False), round.opening.ring)

    @cached_property
    def matches(self) -> list[MatchReport]:
        return [self.of_match(match) for match in self.round.matches]

    def matches_of(self, kind: MatchKind) -> list[MatchReport]:
        return [each for each in self.matches if each.match.kind == kind]

    def matches_with(self, player: PlayerId) -> list[MatchReport]:
        return [self.of_match(match) for match in self.round.matches if player in match.players]

    def of_match(self, match: Match) -> MatchReport:
        outcome = outcome_of(match, self._counted, match.label in self._needed, self._states)
        return MatchReport(match, [self._t.games[id] for id in match.games], outcome)

    @property
    def ledger(self) -> tuple[LedgerLine, ...]:
        """The ledger of a closed round. It is empty until then, and for a tie-break."""
        return self.round.closing.ledger if self.round.closing else ()

    @cached_property
    def count(self) -> Count | None:
        """The count at the close, or the live count of an open round. A coming round and a tie-break have none."""
        if self.round.stage or self.state == "coming":
            return None
        board = self.board
        if self.state == "closed":
            settled = Settlement(self.ledger, tuple(board.ring.items()), board.holders, board.verdict)
        else:
            settled = settle(self._t.rules, results_so_far(self._t, self.round))
        return count_of(settled, self.matches, [player for player in board.exits if board.has_withdrawn(player)])

    @cached_property
    def live(self) -> Count | None:
        """The live count, once it is worth showing: when more than a drop-out has decided a match."""
        if self.state != "open":
            return None
        for each in self.matches:
            if each.decided and any(result.how != "dropout" for result in each.results):
                return self.count
        return None

    @cached_property
    def lead(self) -> Lead | None:
        """Who leads the standings, on `board`. The live count has a lead of its own."""
        board = self.board
        ring = {player: land for player, land in board.ring.items() if not board.has_withdrawn(player)}
        return lead_of(ring, board.holders)

    @cached_property
    def _counted(self) -> Mapping[str, Result]:
        if self.round.closing:
            return self.round.closing.results
        return {game.id: game.result for game in self._t.games_of(self.round) if game.result}

    @cached_property
    def _needed(self) -> set[str]:
        """The labels of the matches that the round waits for."""
        if self.state != "open":
            return set()
        return {game.match.label for game in needed_games(self._t)}


def reports(t: Tournament, states: GameStates | None = None) -> list[RoundReport]:
    """A report of every round, in order. The last is the open round, or else the coming one.

    With `states`, a match that has no result also says how far it has got on the site.
    """
    found = []
    previous = None
    for round in t.rounds:
        found.append(RoundReport(t, round, previous, "closed" if round.closing else "open", states or {}))
        previous = round
    if not t.current:
        found.append(RoundReport(t, _coming_round(t), previous, "coming", {}))
    return found


def report_of(t: Tournament, round: Round, states: GameStates | None = None) -> RoundReport:
    return next(each for each in reports(t, states) if each.round is round)


def report_now(t: Tournament) -> RoundReport:
    """The report of the open round, or else of the coming one."""
    return reports(t)[-1]


def left_between_rounds(t: Tournament, player: PlayerId, number: int) -> bool:
    """Whether a player whose place dates from this round (R12) was still in when it closed."""
    return any(each.number == number and each.closing and each.closing.after.is_in(player) for each in t.rounds)


def _coming_round(t: Tournament) -> Round:
    if t.board.verdict.outcome == "tiebreak":
        return Round(t.round, t.moment.stage + 1, final=True, opening=t.board)
    return Round(t.round + 1, 0, final=t.round + 1 == t.rules.round_limit, opening=t.board)
