"""Changing a past result, and playing forward again with every game that still counts."""

from middleground.engine.decisions.dropouts import forfeit_for_dropouts
from middleground.engine.decisions.results import find_game, player_of
from middleground.engine.decisions.rounds import close_round, open_round
from middleground.engine.errors import AgainstRules, BadInput, Conflict, WrongPhase
from middleground.engine.history.apply import Decision
from middleground.engine.model.board import Round
from middleground.engine.model.commands import BLANK, RecordResult
from middleground.engine.model.events import Corrected, Events
from middleground.engine.model.game import Result
from middleground.engine.model.progress import can_close
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import clean_reason


def correct(
    t: Tournament, game: str | int, winner: str | None, reason: str, forfeit: bool = False, clear: bool = False
) -> Events:
    """Change a recorded result, in any round, and settle the later rounds again as far as their games still count.

    The game goes to `winner`, or is void if that is None. With `clear` it is left without a result.
    """
    return play_forward(t, correction(t, game, winner, reason, forfeit, clear))


def correction(
    t: Tournament, game: str | int, winner: str | None, reason: str, forfeit: bool, clear: bool
) -> Corrected:
    """The first event of `correct`, or its refusal."""
    found, reason = find_game(t, game), clean_reason(reason)
    if not found.result:
        raise WrongPhase(f"{found.id} has no result to correct.", RecordResult(found.id, BLANK))
    if forfeit and (clear or winner is None):
        raise BadInput("Only a game that has a winner can be a forfeit.")
    if clear and found.result.how == "dropout":
        raise AgainstRules(f"A drop-out forfeits {found.id} (R8). If it had finished before that, name its winner.")
    result = None
    if not clear:
        if winner is None:
            result = Result(None, "void", reason=reason)
        else:
            result = Result(player_of(t, found, winner), "forfeit" if forfeit else "played", reason=reason)
        if (result.winner, result.how) == (found.winner, found.result.how):
            raise Conflict(f"{found.id} already has that result.")
    return Corrected(found.id, result, reason, exact=True)


def play_forward(t: Tournament, corrected: Corrected) -> Events:
    """Make a correction, then close and open the rounds again for as long as they call for the same games."""
    decision = Decision(t, corrected)
    forfeit_for_dropouts(decision)
    if not corrected.by_format_1 and not corrected.result and t.games[corrected.game].match.kind == "middle":
        return decision.events  # R9 could close the round without it, and its new result would come too late
    for old in t.rounds[len(decision.t.rounds) - 1 :]:
        if not decision.t.current:
            if not _opens_next(decision.t, old):
                break
            decision.add(*open_round(decision.t))
        if not old.closing or _labels(old) != _labels(decision.t.rounds[-1]) or not can_close(decision.t):
            break
        decision.add(*close_round(decision.t))
    return decision.events


def _opens_next(t: Tournament, round: Round) -> bool:
    """Whether the next round or tie-break stage to open has the same numbers as this one."""
    if t.phase == "finished":
        return False
    if t.board.verdict.outcome == "tiebreak":
        return round.number == t.round and round.stage == t.moment.stage + 1
    return round.number == t.round + 1 and round.stage == 0


def _labels(round: Round) -> set[str]:
    return {match.label for match in round.matches}
