"""How each match of a round stands.

A match has one `Outcome`. Word it with a `match` statement that ends in `assert_never`, so that mypy names every
output that lacks a case.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

from middleground.engine.model.game import Game, How, Match, Result
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import score_from
from middleground.present.site.states import GameStates


@dataclass(frozen=True, slots=True)
class Won:
    winner: PlayerId


@dataclass(frozen=True, slots=True)
class Forfeited:
    """Won without play: each of its results is a forfeit to the winner."""

    winner: PlayerId
    how: How  # of the first of them


@dataclass(frozen=True, slots=True)
class Void:
    """Each of its games is void (R7)."""


@dataclass(frozen=True, slots=True)
class Level:
    """A set that ended with equal wins, so that nothing moves (R7)."""


@dataclass(frozen=True, slots=True)
class Unneeded:
    """Drop-outs let its round close without it (R9). A result that comes later counts for nothing."""


@dataclass(frozen=True, slots=True)
class BeingPlayed:
    """It has a result but isn't decided, or the site shows that one of its games has begun."""

    leader: PlayerId | None


@dataclass(frozen=True, slots=True)
class NotBegun:
    """The site shows it waiting for players."""


@dataclass(frozen=True, slots=True)
class NotCreated:
    """None of its games is ticked as created, or known to be on the site."""


@dataclass(frozen=True, slots=True)
class Awaited:
    """It has no result, and we don't know whether it has begun."""


Outcome = Won | Forfeited | Void | Level | Unneeded | BeingPlayed | NotBegun | NotCreated | Awaited
Shot = Literal["aimed", "hit", "miss", "void"]


@dataclass(frozen=True, slots=True)
class MatchReport:
    """A match's outcome, and the games behind it.

    A spare game may end after its round has closed (R6). It then joins `games` and the score, but not the outcome.
    """

    match: Match
    games: Sequence[Game]
    outcome: Outcome

    @property
    def winner(self) -> PlayerId | None:
        return self.outcome.winner if isinstance(self.outcome, Won | Forfeited) else None

    @property
    def decided(self) -> bool:
        return isinstance(self.outcome, Won | Forfeited | Void | Level)

    @property
    def unneeded(self) -> bool:
        return isinstance(self.outcome, Unneeded)

    @property
    def results(self) -> list[Result]:
        return [game.result for game in self.games if game.result]

    @property
    def played(self) -> tuple[int, ...]:
        """Each player's wins in play. Only these are shown as a score: a forfeit is told in words."""
        winners = [result.winner for result in self.results if result.how == "played"]
        return tuple(winners.count(player) for player in self.match.players)

    @property
    def any_played(self) -> bool:
        return any(self.played)

    @property
    def unplayed(self) -> list[Result]:
        """Its forfeits and voids."""
        return [result for result in self.results if result.how != "played"]

    @property
    def left_by_dropout(self) -> bool:
        """Whether a drop-out forfeited every one of its games."""
        forfeits = [result for result in self.results if result.how == "dropout"]
        return isinstance(self.outcome, Forfeited) and len(forfeits) == len(self.games)

    @property
    def shot(self) -> Shot:
        """What became of a bombardment."""
        match self.outcome:
            case Won(winner) | Forfeited(winner):
                return "hit" if winner == self.match.holder else "miss"
            case Void() | Level():
                return "void"
            case Unneeded() | BeingPlayed() | NotBegun() | NotCreated() | Awaited():
                return "aimed"
            case _:
                assert_never(self.outcome)


def outcome_of(match: Match, counted: Mapping[str, Result], needed: bool, states: GameStates) -> Outcome:
    """Judge a match by the results that count for its round. `states` may be empty, if the site isn't known."""
    results = [counted[id] for id in match.games if id in counted]
    score = score_from(match, results)
    if score.winner is not None:
        if all(result.winner == score.winner and result.how != "played" for result in results):
            return Forfeited(score.winner, results[0].how)
        return Won(score.winner)
    if score.decided:
        return Level() if any(score.wins) else Void()
    if not needed:
        return Unneeded()
    if results:
        most = max(score.wins)
        level = score.wins.count(most) > 1
        return BeingPlayed(None if level else match.players[score.wins.index(most)])
    return _before_any_result(match, states)


def _before_any_result(match: Match, states: GameStates) -> Outcome:
    seen = {states.get(id) for id in match.games}
    if seen & {"playing", "finished"}:
        return BeingPlayed(None)
    if seen == {"uncreated"}:
        return NotCreated()
    if seen <= {"waiting", "uncreated"}:
        return NotBegun()
    return Awaited()
