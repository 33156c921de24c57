"""A tournament at one position of its log."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

from middleground.engine.errors import BadInput, NotFound, WrongPhase
from middleground.engine.model.board import Board, Moment, Round, Target
from middleground.engine.model.commands import GoTo, Open, Start
from middleground.engine.model.events import Order, Ruled, Withdrew
from middleground.engine.model.game import Game, Match, Result, check_digits
from middleground.engine.model.player import Listing, Member, Player, PlayerId
from middleground.engine.model.rules import Rules
from middleground.engine.text import did_you_mean, join_words, name_key, quoted, tidy

Phase = Literal["signup", "ready", "playing", "finished"]

_NUMBER = re.compile(r"(?:#|.*[?&]game=)?([0-9]+)")


@dataclass(frozen=True, slots=True)
class Intervention:
    """A drop-out or a ruling, with the point at which it took effect."""

    moment: Moment
    event: Withdrew | Ruled
    number: int  # from 1, in the order in which the organiser made them
    original: "Intervention | None" = None  # as first made, if a correction has made it take effect again


@dataclass(frozen=True, slots=True)
class Correction:
    game: Game  # as it was
    result: Result | None
    reason: str


@dataclass(frozen=True, slots=True)
class Suspended:
    """The games, targets, drop-outs and rulings after a corrected round. Each returns if its round calls for it."""

    games: Mapping[str, Game] = field(default_factory=dict)
    # By round and holder. A holder whose target a correction put out names another; the first still in counts.
    targets: Mapping[tuple[int, PlayerId], tuple[Target, ...]] = field(default_factory=dict)
    interventions: tuple[Intervention, ...] = ()
    lapsed: tuple[Intervention, ...] = ()  # their point came and they no longer applied; a correction may revive them
    final_round: int | None = None
    # R9: middle games that were won only after drop-outs had let their round close. Settling it again leaves them out.
    uncounted: frozenset[str] = frozenset()
    # False from the first correction in a later format. Before any correction, nothing is suspended in either way.
    by_format_1: bool = True  # see `history/format_1.py`


@dataclass(frozen=True, slots=True)
class Remembered:
    """What undoing doesn't forget: so no draw is re-rolled, no id reused, and no undone result fetched again."""

    seed: str | None = None
    last_player: PlayerId = 0
    seated_as: Mapping[PlayerId, str] = field(default_factory=dict)
    matches: Set[Match] = frozenset()
    results: Set[tuple[str, PlayerId | None, int | None]] = frozenset()  # game, winner, site number
    unlinked: Set[tuple[str, int]] = frozenset()  # a game, and a site number that the organiser took off it


@dataclass(frozen=True, slots=True)
class Tournament:
    """A tournament at one moment, never changed in place. `Tournament()` is the empty one that `create` begins."""

    name: str = ""
    rules: Rules = field(default_factory=Rules)
    site_name: str | None = None  # where the site knows it by another name
    players: Mapping[PlayerId, Player] = field(default_factory=dict)  # in sign-up order
    opening: Board = field(default_factory=Board)  # as seated
    order: Order = "drawn"
    first_round: int = 1
    board: Board = field(default_factory=Board)
    rounds: tuple[Round, ...] = ()
    games: Mapping[str, Game] = field(default_factory=dict)
    numbers: Mapping[int, str] = field(default_factory=dict)  # site number to game id, suspended games included
    retired: frozenset[int] = frozenset()
    accepted: frozenset[int] = frozenset()
    excused: frozenset[tuple[str, int | None]] = frozenset()  # a fault, and its site game or None for every game
    ignored: frozenset[int] = frozenset()
    interventions: tuple[Intervention, ...] = ()
    corrections: tuple[Correction, ...] = ()
    suspended: Suspended = field(default_factory=Suspended)
    remembered: Remembered = field(default_factory=Remembered)
    intro: str = ""  # the organiser's own BBCode, as are the notes
    round_notes: Mapping[int, str] = field(default_factory=dict)

    @property
    def seats(self) -> tuple[PlayerId, ...]:
        return tuple(self.opening.ring)

    @property
    def phase(self) -> Phase:
        if not self.opening.ring:
            return "signup"
        if self.current:
            return "playing"
        return "finished" if self.board.verdict.over else "ready"

    @property
    def current(self) -> Round | None:
        """The round or tie-break stage being played."""
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closing else None

    @property
    def round(self) -> int:
        """The round being played, or the last one closed."""
        return self.rounds[-1].number if self.rounds else self.first_round - 1

    @property
    def round_at_hand(self) -> int:
        """The round being played or about to open; with none to come, the last."""
        return max(self.round, 1) if self.current or self.board.verdict.outcome != "continue" else self.round + 1

    @property
    def moment(self) -> Moment:
        return Moment(self.round, self.rounds[-1].stage if self.rounds else 0, not self.current)

    @property
    def seed(self) -> str:
        return self.remembered.seed or ""

    @property
    def winner(self) -> PlayerId | None:
        verdict = self.board.verdict
        return verdict.leaders[0] if verdict.outcome == "winner" else None

    @property
    def has_room(self) -> bool:
        """Whether another player can be entered."""
        return len(self.listed_as("entered")) < self.rules.max_players

    def listed_as(self, listing: Listing) -> list[Player]:
        return [player for player in self.players.values() if player.listing == listing]

    def name_of(self, player: PlayerId) -> str:
        return self.players[player].name

    def names(self, players: Iterable[PlayerId]) -> list[str]:
        return [self.players[player].name for player in players]

    def members(self, players: Iterable[PlayerId]) -> list[Member]:
        """These players' present members, team-mates side by side."""
        members: list[Member] = []
        for player in players:
            members += self.players[player].members
        return members

    def accounts(self, players: Iterable[PlayerId]) -> list[str]:
        """The site accounts of these players' present members. For the seats of a game, see `accounts_of`."""
        return [member.name for member in self.members(players)]

    def sides(self, game: Game) -> dict[PlayerId, list[Member]]:
        """Who sits in a game for each of its players. A member who was replaced after it began stays in it (R20)."""
        sides = {player: list(self.players[player].members) for player in game.players}
        for player, number, seat in game.former_members:
            if player in sides:
                sides[player][seat] = self.players[player].member(number)
        return sides

    def accounts_of(self, game: Game) -> list[str]:
        """The site accounts to invite to a game, each once, in seat order with team-mates side by side (R19)."""
        return [member.name for member in chain.from_iterable(self.sides(game).values())]

    def by_present_name(self) -> dict[str, Player]:
        """Players by the key of their name and of each member's. Of two with the same, the one still listed counts."""
        found = {}
        for player in sorted(self.players.values(), key=lambda player: player.is_listed):
            for name in player.names:
                found[name_key(name)] = player
        return found

    def by_name(self) -> dict[str, Player]:
        """As `by_present_name`, and by any former name that nobody has now."""
        former = {}
        for player in self.players.values():
            for name in player.earlier_names:
                former[name_key(name)] = player
        return former | self.by_present_name()

    def now_called(self, name: str) -> Player | None:
        """The player with this name, or with a member of this name."""
        for player in self.players.values():  # the usual case, without making a table of every name
            if player.name == name and player.is_listed:
                return player
        return self.by_present_name().get(name_key(name))

    def player(self, name: str) -> Player:
        """Find a player by its name or any member's, present or former."""
        player = self.now_called(name) or self.by_name().get(name_key(name))
        if player:
            return player
        nearest = did_you_mean(name, [*self.names(self.players), *self.accounts(self.players)])
        raise NotFound(f"There is no player called {quoted(name)}.{nearest}")

    def member(self, name: str) -> Member:
        player = self.player(name)
        member = player.member_called(name)
        if member:
            return member
        members = join_words(self.accounts([player.id]), "or")
        raise BadInput(f"{player.name} is a team. Name one of its members: {members}.")

    def game(self, reference: str | int, or_suspended: bool = False) -> Game:
        """Find a game by its id, by the label of a single game, or by its site number or address."""
        text = tidy(str(reference))
        number = site_number(text)
        id = text.upper() if number is None else self.numbers.get(number, "")
        if id in self.games:
            return self.games[id]
        if id in self.suspended.games:
            if or_suspended:
                return self.suspended.games[id]
            raise NotFound(f"{id} was set aside by a correction. It comes back only if its round calls for it again.")
        in_match = self.games_labelled(id)
        if len(in_match) == 1:
            return in_match[0]
        if in_match:
            raise NotFound(f"{id} is a set. Name one of its games: {join_words((game.id for game in in_match), 'or')}.")
        if number is not None:
            raise NotFound(f"No game has the site number {number}. Name it by its id.", GoTo("games"))
        raise NotFound(f"There is no game {quoted(text)}.", GoTo("games"))

    def games_labelled(self, label: str) -> list[Game]:
        """The games of the match with this label, however it is typed. Empty if there is no such match."""
        label = tidy(label).upper()
        return [game for game in self.games.values() if game.match.label == label]

    def round_of(self, match: Match) -> Round:
        return next(each for each in reversed(self.rounds) if (each.number, each.stage) == (match.round, match.stage))

    def games_of(self, round: Round) -> list[Game]:
        ids = chain.from_iterable(match.games for match in round.matches)
        return [self.games[id] for id in ids]

    def require(self, *phases: Phase) -> None:
        """Refuse, saying where the tournament stands, unless it is in one of these phases."""
        phase = self.phase
        if phase in phases:
            return
        if phase == "signup":
            raise WrongPhase("The ring has not been seated yet.", Start())
        if phases == ("signup",):
            raise WrongPhase("Sign-up is over: the ring has been seated.", GoTo("status"))
        if phase == "finished":
            raise WrongPhase("The tournament is finished.", GoTo("status"))
        if self.current:
            raise WrongPhase(f"{self.current.title.capitalize()} is still being played.", GoTo("status"))
        closed = f": {self.rounds[-1].title} is already closed" if self.rounds else " yet"
        raise WrongPhase(f"No round is open{closed}.", Open())


def site_number(text: str) -> int | None:
    """The number in `14412345`, `#14412345` or a game's address. None for any other text."""
    found = _NUMBER.fullmatch(text[:200])
    if not found:
        return None
    check_digits(found[1])
    return int(found[1])
