"""The two sides to be matched: every match ever drawn, and the site's games that have no place yet."""

from collections import Counter
from dataclasses import dataclass, field

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.faults import Known, expected, player_called
from middleground.conquerclub.matching.findings import FindingKind
from middleground.conquerclub.matching.labels import Label
from middleground.conquerclub.matching.snapshot import Stage
from middleground.engine.model.game import Game, Match, games_for
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament

_R16 = ("border", "bombardment", "middle", "tiebreak")


@dataclass(frozen=True, eq=False)
class Sighting:
    """A site game that no game of ours has the number of."""

    site: SiteGame
    label: Label
    players: frozenset[PlayerId]
    strangers: tuple[str, ...]
    winner: PlayerId | None
    latest: Stage | None  # the latest stage that it can have been made for

    @classmethod
    def of(cls, site: SiteGame, label: Label, known: Known, latest: Stage | None) -> "Sighting":
        ids = {name: player_called(known, name) for name in site.names}
        players = frozenset(id for id in ids.values() if id is not None)
        strangers = tuple(name for name, id in ids.items() if id is None)
        return cls(site, label, players, strangers, player_called(known, site.winner), latest)

    @property
    def number(self) -> int:
        return self.site.number

    @property
    def full(self) -> bool:
        """Every seat has one of our players."""
        return len(self.players) == len(self.site.seats)


@dataclass(eq=False)
class Fixture:
    """A match, and the sightings placed in it. One that isn't live still claims its games, to keep them from others."""

    match: Match
    games: list[Game]
    live: bool
    players: frozenset[PlayerId]
    expected: frozenset[PlayerId]
    placed: list[Sighting] = field(default_factory=list)

    @property
    def stage(self) -> Stage:
        return self.match.round, self.match.stage

    @property
    def free(self) -> list[Game]:
        return [game for game in self.games if game.number is None]

    @property
    def room(self) -> int:
        return max(0, len(self.free) - len(self.placed))

    @property
    def owed(self) -> Counter[PlayerId | None]:
        """The winners of results entered by hand whose site games are yet to be found."""
        return Counter(game.winner for game in self.free if was_played(game)) - Counter(s.winner for s in self.placed)

    def fits(self, sighting: Sighting) -> bool:
        """Its players are this match's, or will be once its open seats are filled."""
        seats = len(sighting.site.seats)
        return (
            not sighting.strangers
            and sighting.players <= self.players
            and len(self.expected - sighting.players) <= seats - len(sighting.players)
            and seats <= len(self.players)
        )

    def resembles(self, sighting: Sighting) -> bool:
        """It has at least half of this match's players, and they are at least half of those in it."""
        return 2 * len(self.players & sighting.players) >= max(len(self.players), len(sighting.site.names))

    def suits(self, label: Label) -> bool:
        return label.round in (None, self.match.round) and label.kind in (None, self.match.kind)


@dataclass(frozen=True)
class Unplaced:
    """A sighting that is left to the organiser. `why` ends a sentence about it."""

    sighting: Sighting
    kind: FindingKind
    why: str
    candidates: list[Fixture]


def all_fixtures(t: Tournament) -> list[Fixture]:
    """By stage, and within one in the order of R16."""
    games = {**t.suspended.games, **t.games}
    matches = {match.label: match for match in sorted(t.remembered.matches, key=lambda each: (each.players, each.map))}
    matches |= {game.match.label: game.match for game in games.values()}
    found = []
    for match in matches.values():
        own = [games.get(drawn.id, drawn) for drawn in games_for(match, t.rules)]
        found.append(Fixture(match, own, own[0].id in t.games, frozenset(own[0].players), expected(t, own[0])))
    return sorted(found, key=lambda f: (f.stage, _R16.index(f.match.kind), len(f.match.label), f.match.label))


def was_played(game: Game) -> bool:
    return game.result is not None and game.result.how == "played"
