"""One player's account of the tournament: where each of their territories came from and went.

It is a list of *chapters*, one for each round and one for anything that happened between two rounds. A chapter lists
*movements*, each a change of territories with its cause. The movements add up to the player's territories now.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId
from middleground.engine.model.settlement import LedgerLine
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural
from middleground.present.report import matches as m
from middleground.present.report.changes import Adjusted, Change, DroppedOut
from middleground.present.report.matches import MatchReport
from middleground.present.report.rounds import RoundReport, reports
from middleground.present.views.ledger import correction_words
from middleground.present.views.outcomes import manner, outcome_words, set_score
from middleground.present.views.rulings import ruling_words


@dataclass(frozen=True, slots=True)
class Movement:
    change: int
    text: str
    rule: str = ""
    games: Sequence[Game] = ()

    @property
    def signed(self) -> str:
        return f"{self.change:+}" if self.change else ""


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    movements: Sequence[Movement]


def explain(t: Tournament, player: PlayerId) -> list[Chapter]:
    """Give a player's chapters, in order. A player who has no seat has none."""
    if player not in t.opening.ring:
        return []
    land = t.opening.ring[player]
    if t.order == "position":
        chapters = [Chapter("Start", [Movement(land, "Held when the tournament was taken over", "R17")])]
    else:
        chapters = [Chapter("Start", [Movement(land, "Starting territories", "F2")])]

    for report in reports(t):
        between = _changes(t, player, report.before)
        in_round = _changes(t, player, report.during) + _in_round(t, player, report)
        land += sum(each.change for each in between + in_round)
        title = report.round.title
        state = f"ends with {plural(land, 'territory')}" if report.state == "closed" else "being played"
        chapters.append(Chapter(f"After {report.previous.title}" if report.previous else f"Before {title}", between))
        chapters.append(Chapter(f"{title.capitalize()}: {state}", in_round))

    elsewhere = []
    for correction in t.corrections:
        if player not in correction.game.match.players or correction.game.id not in t.games:
            elsewhere.append(Movement(0, correction_words(t, correction)))
    chapters.append(Chapter("Other corrections", elsewhere))
    return [chapter for chapter in chapters if chapter.movements]


def _changes(t: Tournament, player: PlayerId, changes: Sequence[Change]) -> list[Movement]:
    return [_change(t, change) for change in changes if change.player == player]


def _change(t: Tournament, change: Change) -> Movement:
    match change:
        case DroppedOut():
            return Movement(-change.vanished, "Dropped out", "R8")
        case Adjusted():
            return Movement(change.ruling.territories, ruling_words(change.ruling, t.name_of(change.player)))
        case _:
            assert_never(change)


def _in_round(t: Tournament, player: PlayerId, report: RoundReport) -> list[Movement]:
    line = next((each for each in report.ledger if each.player == player), None)
    movements = []
    for each in report.matches_with(player):
        movement = _in_match(t, player, report, each)
        change = movement.change if line else 0  # nothing moves until the close (R1), or in a tie-break
        movements.append(replace(movement, change=change, games=each.games))
        for correction in t.corrections:
            if correction.game.id in each.match.games:
                movements.append(Movement(0, correction_words(t, correction)))
    if line:
        movements += _at_close(t, line, report)
    return movements


def _in_match(t: Tournament, player: PlayerId, round: RoundReport, report: MatchReport) -> Movement:
    match report.match.kind:
        case "middle":
            return Movement(0, f"Middle game: {outcome_words(t, report)}", "F4")
        case "tiebreak":
            if report.match.is_group:
                return Movement(0, f"Tie-break: {outcome_words(t, report)}", "F14")
            return replace(_set(t, player, report, " in the tie-break"), rule="F14")
        case "border":
            return _set(t, player, report)
        case "bombardment":
            return _bombardment(t, player, round, report)
        case _:
            assert_never(report.match.kind)


def _set(t: Tournament, player: PlayerId, report: MatchReport, where: str = "") -> Movement:
    opponent = t.name_of(report.match.opponent(player)) + where
    score = set_score(report, player, before=", ")
    match report.outcome:
        case m.Won(winner) | m.Forfeited(winner):
            if winner == player:
                return Movement(1, f"Beat {opponent}{score}", "F3")
            return Movement(-1, f"Lost to {opponent}{score}", "F3")
        case m.Level():
            return Movement(0, f"Drew with {opponent}{score}", "F3")
        case m.BeingPlayed():
            return Movement(0, f"Playing {opponent}{score}", "F3")
        case m.Void() | m.Unneeded() | m.NotBegun() | m.NotCreated() | m.Awaited():
            return Movement(0, f"Set with {opponent}: {outcome_words(t, report)}", "F3")
        case _:
            assert_never(report.outcome)


def _bombardment(t: Tournament, player: PlayerId, round: RoundReport, report: MatchReport) -> Movement:
    match report.shot:
        case "hit" | "miss":
            how = report.outcome.how if isinstance(report.outcome, m.Forfeited) else "played"
            outcome = f"a {report.shot}{manner(how)}"
        case "void" | "aimed":
            outcome = outcome_words(t, report)
        case _:
            assert_never(report.shot)
    opponent = t.name_of(report.match.opponent(player))
    if player == report.match.holder:
        return Movement(0, f"Bombarded {opponent}: {outcome}", "F5")
    destroyed = report.shot == "hit" and round.count is not None and report.match.label in round.count.destroying
    return Movement(-1 if destroyed else 0, f"Bombarded by {opponent}: {outcome}", "F5")


def _at_close(t: Tournament, line: LedgerLine, report: RoundReport) -> list[Movement]:
    movements = []
    holds_middle = line.player in report.board.holders
    if line.created:
        movements.append(Movement(line.created, "Created, having too few to give", "F12"))
    if line.vanished:
        movements.append(Movement(-line.vanished, "Vanished with the drop-out", "R8"))
    if line.loss:
        movements.append(Movement(-line.loss, "End-of-round loss", "F7"))
    if holds_middle and t.rules.middle_spares_attrition:
        movements.append(Movement(0, "Spared the end-of-round loss by winning the middle"))
    if holds_middle and not line.end:
        movements.append(Movement(0, "Stays in with no territory, holding the middle", "F8"))
    if not line.end and report.count and line.player in report.count.out:
        movements.append(Movement(0, "Out, with no territory left", "F7"))
    return movements
