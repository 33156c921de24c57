"""A match's outcome in words."""

from typing import assert_never

from middleground.engine.model.game import How
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, plural
from middleground.present.report import matches as m
from middleground.present.report.matches import MatchReport
from middleground.present.views.teams import IN_SENTENCE, short_name, verb


def outcome_words(t: Tournament, report: MatchReport) -> str:
    """Say how a match stands: `Ann wins 2–1`, `hit: won by Bo`, `void`, `no result yet`."""
    match report.outcome:
        case m.Won(winner):
            return _won(t, report, winner, "played")
        case m.Forfeited(winner, how):
            return _won(t, report, winner, how)
        case m.Void():
            return "void"
        case m.Level():
            return _level(report) if report.match.stage else f"{_level(report)}, nothing moves"
        case m.Unneeded():
            return "not needed"
        case m.BeingPlayed(leader):
            if leader is not None:
                return _ahead(t, report, leader, "lead")
            return _level(report) if report.results else "being played"
        case m.NotBegun():
            return "not begun"
        case m.NotCreated():
            return "not created yet"
        case m.Awaited():
            return "no result yet"
        case _:
            assert_never(report.outcome)


def summary(t: Tournament, report: MatchReport) -> str:
    """As `outcome_words`, but empty for a match that awaits its first result, which a list needn't remark on."""
    return outcome_words(t, report) if report.results or report.unneeded else ""


def _won(t: Tournament, report: MatchReport, winner: PlayerId, how: How) -> str:
    if len(report.games) > 1:
        return _ahead(t, report, winner, "win")
    words = f"won by {t.name_of(winner)}{manner(how)}"
    return f"{report.shot}: {words}" if report.match.kind == "bombardment" else words


def _ahead(t: Tournament, report: MatchReport, player: PlayerId, stem: str) -> str:
    return f"{short_name(t.players[player], IN_SENTENCE)} {verb(t.rules, stem)}{set_score(report, player)}"


def _level(report: MatchReport) -> str:
    return "level" + set_score(report, report.match.players[0], before=" at ")


def set_score(report: MatchReport, player: PlayerId, before: str = " ") -> str:
    """Give a set's score from one player's side, to follow a verb.

    It is `before` and the figures or, where games were forfeited or void, a phrase that says so.
    """
    played = report.played if player == report.match.players[0] else report.played[::-1]
    figures = f"{played[0]}–{played[1]}"
    if not report.unplayed:
        return before + figures
    forfeits = [result.winner for result in report.unplayed if result.winner is not None]
    voids = len(report.unplayed) - len(forfeits)
    if len(forfeits) == len(report.results) and len(set(forfeits)) == 1:
        return " by forfeit"
    details = []
    if any(played):
        details.append(f"{figures} in play")
    if forfeits:
        details.append(f"{plural(len(forfeits), 'game')} forfeited")
    if voids:
        details.append(f"{plural(voids, 'game')} void")
    return f", with {join_words(details)}"


def manner(how: How) -> str:
    """Say in brackets how a game was won, if not in play."""
    match how:
        case "forfeit":
            return " (forfeit)"
        case "dropout":
            return " (opponent dropped out)"
        case "walkover":
            return " (the only player left)"
        case "played" | "void":
            return ""
        case _:
            assert_never(how)
