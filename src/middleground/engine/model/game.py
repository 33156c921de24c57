"""A game on the site, and the match that it belongs to."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from middleground.engine.errors import BadInput
from middleground.engine.model.player import PlayerId
from middleground.engine.model.rules import GameSettings, Rules
from middleground.engine.text import quoted

MatchKind = Literal["border", "middle", "bombardment", "tiebreak"]
CREATION_ORDER: tuple[MatchKind, ...] = ("border", "bombardment", "middle", "tiebreak")  # on the site (R16)
# forfeit: a no-show (R14). dropout: R8. walkover: the only player left in a remade game (R14).
How = Literal["played", "forfeit", "dropout", "walkover", "void"]
# score: by hand, as part of a set's score, so the win may belong to another game of the set.
Source = Literal["hand", "site", "score"]

MAX_DIGITS = 12  # of a site game number
MAX_NUMBER = 999_999_999_999


@dataclass(frozen=True, slots=True)
class Result:
    winner: PlayerId | None  # None: void
    how: How = "played"
    source: Source = "hand"
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Match:
    """A set, or a single game. Its label is its id, such as R2-B1. A bombardment has the holder first."""

    label: str
    round: int
    stage: int  # 0 for the round itself; a tie-break after it has stages from 1
    kind: MatchKind
    players: tuple[PlayerId, ...]
    map: str  # of its first game
    games: tuple[str, ...]
    maps: tuple[str, ...] = ()  # of each game, if they were drawn from a pool (R21)

    @property
    def is_group(self) -> bool:
        """A middle game, a heat or a tie-break of three or more: R14 remakes these, where a 1v1 is forfeited."""
        return self.kind == "middle" or (self.kind == "tiebreak" and len(self.games) == 1)

    @property
    def is_set(self) -> bool:
        return self.kind != "bombardment" and not self.is_group

    @property
    def holder(self) -> PlayerId | None:
        """Who bombards, if this is a bombardment."""
        return self.players[0] if self.kind == "bombardment" else None

    def opponent(self, player: PlayerId) -> PlayerId:
        first, second = self.players
        return second if player == first else first


class KeptSeat(NamedTuple):
    """R20: a member who was replaced after a game began, and so stays in it. See `Tournament.sides`."""

    player: PlayerId
    member: int  # their number in the team
    seat: int  # within the team's side


@dataclass(frozen=True, slots=True)
class Game:
    """One game to be played on the site. It carries what is needed to create it, from the moment it is drawn."""

    id: str
    match: Match
    players: tuple[PlayerId, ...]  # its seats: the match's players, less any left out when it was remade (R14)
    map: str
    settings: GameSettings
    number: int | None = None
    site_map: str | None = None  # the map that the site picked for "Random"
    result: Result | None = None
    former_members: tuple[KeptSeat, ...] = ()

    @property
    def absent(self) -> tuple[PlayerId, ...]:
        """R14: those left out when it was remade."""
        return without(self.match.players, self.players)

    @property
    def winner(self) -> PlayerId | None:
        return self.result.winner if self.result else None

    @property
    def begun(self) -> bool:
        return self.number is not None or self.result is not None


def games_for(match: Match, rules: Rules) -> list[Game]:
    """A match's games as they are drawn."""
    settings = rules.settings_for(match.kind == "middle", match.is_group)
    maps = match.maps or [match.map] * len(match.games)
    return [Game(id, match, match.players, map, settings) for id, map in zip(match.games, maps, strict=True)]


def without(players: tuple[PlayerId, ...], absent: Collection[PlayerId]) -> tuple[PlayerId, ...]:
    return tuple(player for player in players if player not in absent)


def check_digits(text: str, where: str = "") -> None:
    """Refuse text with a number too long to be a site game's. `where` begins the message."""
    for digits in re.findall("[0-9]+", text):
        if len(digits) > MAX_DIGITS:
            raise BadInput(f"{where}{quoted(digits)} is too long for a game number: the limit is {MAX_DIGITS} digits.")
