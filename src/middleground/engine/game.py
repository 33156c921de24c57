"""A game on the site, and the match that it belongs to."""

from dataclasses import dataclass
from typing import Literal

from middleground.engine.player import PlayerId

Kind = Literal["border", "middle", "bombardment", "tiebreak"]
# forfeit: a no-show (R14). dropout: R8. walkover: the only player left in a remade game (R14).
How = Literal["played", "forfeit", "dropout", "walkover", "void"]
Source = Literal["hand", "site"]

MAX_NUMBER = 999_999_999_999


@dataclass(frozen=True, slots=True)
class Result:
    winner: PlayerId | None  # None: void
    how: How = "played"
    source: Source = "hand"
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Match:
    """A set, or a single game. Its label is typed on the site. A bombardment has the holder first."""

    label: str
    round: int
    stage: int  # 0 for the round itself; a tie-break after it has stages from 1
    kind: Kind
    players: tuple[PlayerId, ...]
    map: str
    games: tuple[str, ...]

    @property
    def is_group(self) -> bool:
        """A middle game, a heat or a tie-break of three or more: R14 remakes these, where a 1v1 is forfeited."""
        return self.kind == "middle" or (self.kind == "tiebreak" and len(self.games) == 1)

    def opponent(self, player: PlayerId) -> PlayerId:
        return self.players[self.players[0] == player]


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    match: Match
    map: str
    absent: tuple[PlayerId, ...] = ()  # R14: left out when it was remade
    number: int | None = None
    site_map: str | None = None  # the map that the site picked for "Random"
    result: Result | None = None

    @property
    def players(self) -> tuple[PlayerId, ...]:
        if not self.absent:
            return self.match.players
        return tuple(player for player in self.match.players if player not in self.absent)

    @property
    def winner(self) -> PlayerId | None:
        return self.result.winner if self.result else None

    @property
    def begun(self) -> bool:
        return self.number is not None or self.result is not None
