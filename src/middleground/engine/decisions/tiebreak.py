"""Who comes through a tie-break (F14, R7, R11).

A tie-break is played in *stages*, until one player is left. A *replay* is a game of several that had no winner who is
still in, so that the next stage has it again.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from middleground.engine.model.board import Board, Round
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import score
from middleground.engine.model.tournament import Tournament
from middleground.engine.model.verdict import Ground, Verdict, by_count


def after_stage(t: Tournament, stage: Round) -> Verdict:
    contenders = t.board.contenders
    if len(contenders) < 2:
        return after_dropout(t.board)
    beaten: set[PlayerId] = set()
    replays = []
    for match in stage.matches:
        winner = score(t, match).winner
        if winner in contenders:
            beaten.update(player for player in match.players if player != winner)
        elif match.is_group:  # R7; a set with no winner is played again too, as the two are still tied
            # R14: a no-show stays out of it, unless nobody else is left.
            again = [player for player in t.games[match.label].players if player in contenders] or list(match.players)
            beaten.update(player for player in match.players if player not in again)
            replays.append(again)
    return _among(t.board, [player for player in contenders if player not in beaten], replays, "tiebreak")


def after_dropout(board: Board) -> Verdict:
    return _among(board, board.contenders, board.verdict.replays, "dropouts")


def _among(board: Board, tied: Collection[PlayerId], replays: Iterable[Iterable[PlayerId]], alone: Ground) -> Verdict:
    """The verdict when these players are still tied. If there is only one, they win on the ground `alone`."""
    verdict = board.verdict
    if not tied:  # R11: the count is taken again among the other survivors
        others = {player: count for player, count in verdict.counts if not board.has_withdrawn(player)}
        return by_count(others, verdict.ground or "count")
    if len(tied) == 1:
        return replace(verdict, outcome="winner", leaders=tuple(tied), ground=alone, replays=())
    groups = []
    for group in replays:
        left = tuple(player for player in group if player in tied)
        if len(left) > 1:
            groups.append(left)
    return replace(verdict, leaders=tuple(tied), replays=tuple(groups))
