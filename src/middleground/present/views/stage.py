"""Where a tournament stands, and how it was decided, in words."""

from typing import NamedTuple

from middleground.engine.model.board import Board
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.model.verdict import Verdict
from middleground.engine.text import join_words, plural
from middleground.present.report.rounds import left_between_rounds
from middleground.present.views.teams import IN_TITLE, short_name, verb


def stage(t: Tournament) -> str:
    """Say in a few words where a tournament stands, for lists and headings: `Round 3 to open`."""
    return f"{period(t)} to open" if t.phase == "ready" else period(t)


def period(t: Tournament) -> str:
    """As `stage`, whether or not the round has opened."""
    if t.phase == "signup":
        return "Sign-ups"
    if t.winner is not None:
        return f"Winner: {short_name(t.players[t.winner], IN_TITLE)}"
    if t.phase == "finished":
        return "Abandoned"
    if t.board.verdict.outcome == "tiebreak":
        return "Tie-break"
    return f"Round {t.round if t.current else t.round + 1}"


def when_left(t: Tournament, player: PlayerId, number: int) -> str:
    """Say when a player left, given the round that their place dates from: `in round 2`, `after round 2`."""
    if number < t.first_round:
        return f"before round {t.first_round}"
    return f"after round {number}" if left_between_rounds(t, player, number) else f"in round {number}"


def verdict_sentence(t: Tournament, verdict: Verdict) -> str:
    """Say who has won or is tied, and by what rule. It is empty while play goes on."""
    who = join_words(t.names(verdict.leaders))
    if verdict.outcome == "continue":
        return ""
    if verdict.outcome == "abandoned":
        return "Drop-outs have left nobody, so the tournament is abandoned."
    wipeout = "The end-of-round loss put out everyone left. " if verdict.ground == "wipeout" else ""
    if verdict.outcome == "tiebreak":
        if verdict.replays:
            return f"A tie-break game has no winner who is still in, so it is played again. Still tied: {who}."
        return f"{wipeout}{who} are tied at the top and play a tie-break."
    how = {
        "survival": "as the last survivor",
        "count": "with the most territories after the final round, the middle counting as one",
        "wipeout": "with the most territories just before that loss",
        "tiebreak": "in the tie-break",
        "dropouts": "as the only one left after drop-outs",
    }
    return f"{wipeout}{who} {verb(t.rules, 'win')} {how[verdict.ground or 'survival']}."


def verdict_clause(verdict: Verdict) -> str:
    """The code of the rule behind `verdict_sentence`, for a page to link."""
    if verdict.outcome == "tiebreak":
        return "R7" if verdict.replays else "F14"
    return {"wipeout": "F15", "tiebreak": "F14", "dropouts": "R9"}.get(verdict.ground or "", "F13")


class FinalCount(NamedTuple):
    player: PlayerId
    words: str


def final_count(t: Tournament, board: Board) -> list[FinalCount]:
    """Each count spelled out, the highest first: `4 + the middle = 5`."""
    counts = dict(board.verdict.counts)
    found = []
    for player in sorted(counts, key=lambda player: -counts[player]):
        count = counts[player]
        if not board.ring:
            found.append(FinalCount(player, f"{count} before the end-of-round loss"))
        elif player in board.holders:
            found.append(FinalCount(player, f"{count - 1} + the middle = {count}"))
        elif not board.has_withdrawn(player):
            found.append(FinalCount(player, plural(count, "territory")))
    return found


def count_lines(t: Tournament, board: Board) -> list[str]:
    counts = "; ".join(f"{t.name_of(player)} {count}" for player, count in final_count(t, board))
    return [f"Final count: {counts}."] if counts else []
