"""How far a round has got: the score of each match, and what is still needed."""

from collections.abc import Sequence
from dataclasses import dataclass

from middleground.engine.model.board import Moment
from middleground.engine.model.game import Game, Match, Result
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament


@dataclass(frozen=True, slots=True)
class Score:
    wins: tuple[int, ...]  # in the order of the match's players
    open: int  # games with no result
    decided: bool
    winner: PlayerId | None  # None until it is decided, and when it is level or void (R7)


def score(t: Tournament, match: Match) -> Score:
    """How a match stands now."""
    results = [t.games[id].result for id in match.games]
    return score_from(match, [result for result in results if result])


def score_from(match: Match, results: Sequence[Result]) -> Score:
    """Score a match. It is decided as soon as its unplayed games can't change who has more wins (R6)."""
    winners = [result.winner for result in results]
    wins = tuple(winners.count(player) for player in match.players)
    open = len(match.games) - len(winners)
    first, second = sorted((*wins, 0), reverse=True)[:2]
    decided = not open or first - second > open
    winner = match.players[wins.index(first)] if decided and first > second else None
    return Score(wins, open, decided, winner)


def allows_score(t: Tournament, match: Match, player: PlayerId, won: int, lost: int) -> bool:
    """Whether a set's open games could bring it to this score, as `player` counts it."""
    state = score(t, match)
    own, other = state.wins if player == match.players[0] else state.wins[::-1]
    return own <= won and other <= lost and won + lost <= own + other + state.open


def needed_games(t: Tournament) -> list[Game]:
    """The games whose results the open round still needs. None, once drop-outs have left one player (R9, R11)."""
    if not t.current or len(t.board.contenders) < 2:
        return []
    games: list[Game] = []
    for match in t.current.matches:
        if not score(t, match).decided:
            games += [t.games[id] for id in match.games]
    return [game for game in games if not game.result and not all(map(t.board.has_withdrawn, game.players))]


def possible_targets(t: Tournament, holder: PlayerId) -> list[PlayerId]:
    """Whom a holder may bombard: any other player still in (R5)."""
    return [player for player in t.board.contenders if player != holder]


def silent_holders(t: Tournament) -> list[PlayerId]:
    """The ids of the holders of the middle who may bombard and have not yet named a target."""
    board = t.board
    if board.verdict.outcome != "continue" or len(board.contenders) < 2:
        return []
    return [holder for holder in board.holders if holder not in board.targets]


def choosing_holders(t: Tournament) -> list[PlayerId]:
    """Silent holders who have a choice to make: an only target is named for them when the round opens."""
    return silent_holders(t) if len(t.board.contenders) > 2 else []


def middle_winners_to_aim(t: Tournament) -> list[PlayerId]:
    """Those who have won a middle of the open round, and will have a target to choose once it closes (R24)."""
    if not t.current or t.current.final or len(t.board.contenders) < 3:
        return []
    winners = [score(t, match).winner for match in t.current.matches_of("middle")]
    return [player for player in winners if player is not None and t.board.is_in(player)]


def can_close(t: Tournament) -> bool:
    return t.current is not None and not needed_games(t) and not silent_holders(t)


def can_replace_players(t: Tournament) -> bool:
    """Whether round 1 has yet to close, which is as long as a player can be replaced (R15)."""
    return t.moment <= Moment(round=1, stage=0, closed=False) and t.phase != "finished"
