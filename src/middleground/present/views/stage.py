"""Where a tournament stands, and how it was decided, in words."""

from middleground.engine.model.board import Board
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.model.verdict import Verdict
from middleground.engine.text import join_words, plural
from middleground.present.views.teams import IN_TITLE, short_name, verb


def stage(t: Tournament) -> str:
    """A few words, for lists and headings."""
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


def verdict_sentence(t: Tournament, verdict: Verdict) -> str:
    """With the rule that decided it. Empty while play goes on."""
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


def final_count(t: Tournament, board: Board) -> list[tuple[PlayerId, str]]:
    """Each count spelled out, the highest first: `4 + the middle = 5`."""
    counts = sorted(board.verdict.counts, key=lambda each: -each[1])
    if not board.ring:
        return [(player, f"{count} before the end-of-round loss") for player, count in counts]
    return [
        (player, f"{count - 1} + the middle = {count}" if player in board.holders else plural(count, "territory"))
        for player, count in counts
        if not board.has_withdrawn(player)
    ]


def count_lines(t: Tournament, board: Board) -> list[str]:
    counts = "; ".join(f"{t.name_of(player)} {count}" for player, count in final_count(t, board))
    return [f"Final count: {counts}."] if counts else []
