"""The round being played, split into what is settled and what is still open."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from middleground.engine.decisions.rounds import close_round, open_round, results_so_far
from middleground.engine.history.apply import apply
from middleground.engine.model.game import Match, MatchKind
from middleground.engine.model.player import PlayerId
from middleground.engine.model.progress import score, silent_holders
from middleground.engine.model.rules import Rules
from middleground.engine.model.tournament import Tournament


@dataclass(frozen=True, slots=True)
class OpenSet:
    label: str
    first: PlayerId
    second: PlayerId
    lead: int  # the first player's wins less the second's
    open: int

    def swing(self, wins: int) -> int:
        """The first player's gain if they win this many of the open games. R7: a void can leave a set level."""
        lead = self.lead + wins - (self.open - wins)
        return max(-1, min(1, lead))

    def swings(self, player: PlayerId) -> list[int]:
        """What the set can still bring this player, worst first."""
        side = 1 if player == self.first else -1
        return sorted({side * self.swing(wins) for wins in range(self.open + 1)})

    def opponent(self, player: PlayerId) -> PlayerId:
        return self.second if player == self.first else self.first


class Aim(NamedTuple):
    holder: PlayerId
    target: PlayerId


@dataclass(frozen=True, slots=True)
class Outlook:
    rules: Rules
    final: bool
    # Everyone who has not dropped out, in seat order: their territories after the decided sets and hits, even below 0.
    land: Mapping[PlayerId, int]
    sets: tuple[OpenSet, ...]
    aimed: tuple[Aim, ...]  # each bombardment that has a target and no result
    silent: tuple[PlayerId, ...]  # holders with no target yet
    middle_winners: frozenset[PlayerId]
    middles: tuple[tuple[PlayerId, ...], ...]  # the players of each open middle game, drop-outs included


def in_play(t: Tournament) -> Tournament:
    """The tournament with rounds opened and closed until a game can change something, or it is finished."""
    while t.phase == "ready" or (t.current and len(t.board.contenders) < 2):
        t = apply(t, close_round(t) if t.current else open_round(t))
    return t


def outlook(t: Tournament) -> Outlook:
    """What is settled and what is open in the round being played, which must not be a tie-break."""
    current = t.rounds[-1]
    decided = results_so_far(t, current)
    land = dict(decided.ring)
    for winner, loser in decided.sets:
        land[winner] += 1
        land[loser] -= 1
    for target in decided.hits:
        land[target] -= 1

    def undecided(kind: MatchKind) -> list[Match]:
        return [match for match in current.matches_of(kind) if not score(t, match).decided]

    return Outlook(
        rules=t.rules,
        final=current.final,
        land={player: held for player, held in land.items() if player not in decided.withdrawn},
        sets=tuple(open_set(t, match) for match in undecided("border")),
        aimed=tuple(Aim(*match.players) for match in undecided("bombardment")),
        silent=tuple(silent_holders(t)),
        middle_winners=frozenset(decided.middle).difference(decided.withdrawn),
        middles=tuple(t.games[match.games[0]].players for match in undecided("middle")),
    )


def open_set(t: Tournament, match: Match) -> OpenSet:
    so_far = score(t, match)
    return OpenSet(match.label, match.players[0], match.players[1], so_far.wins[0] - so_far.wins[1], so_far.open)


def still_in_heat(t: Tournament, heat: Match) -> list[PlayerId]:
    """Who can still come through a tie-break game. R7: one that no contender wins is played again by them all."""
    game, contenders = t.games[heat.games[0]], t.board.contenders
    if game.winner is not None and game.winner in contenders:
        return [game.winner]
    playing = [] if game.result else [player for player in game.players if player in contenders]
    return playing or [player for player in heat.players if player in contenders]
