"""The two sides to be matched: the site's games that are linked to none of ours, and every match ever drawn."""

from collections import Counter
from dataclasses import dataclass, field

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.faults import Fault, has_wrong_map, must_be_seated, setup_faults
from middleground.conquerclub.matching.findings import FindingKind
from middleground.conquerclub.matching.labels import Label
from middleground.conquerclub.matching.snapshot import Stage, stage_of
from middleground.engine.model.game import Game, Match, games_for
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament

_CREATION_ORDER = ("border", "bombardment", "middle", "tiebreak")  # R16


@dataclass(frozen=True, eq=False)
class UnlinkedGame:
    """A site game that no game of ours has the number of."""

    site: SiteGame
    label: Label
    typed: str  # the label as the site shows it
    sides: int  # how many players it has room for
    players: frozenset[PlayerId]
    strangers: tuple[str, ...]
    misseated: bool  # team-mates are apart, or a member who was replaced has a seat
    winner: PlayerId | None
    latest_stage: Stage | None  # the latest stage that it can have been made for

    @property
    def number(self) -> int:
        return self.site.number

    @property
    def all_sides_ours(self) -> bool:
        """Whether every side is one of our players, with no stranger on it."""
        return len(self.players) == self.sides and not self.strangers


@dataclass(eq=False)
class DrawnMatch:
    """A match, and the site games assigned to it."""

    match: Match
    games: list[Game]
    called_for: (
        bool  # False once undone or corrected away: it still takes its site games, to keep them from other matches
    )
    players: frozenset[PlayerId]
    expected: frozenset[PlayerId]  # those who must have a seat
    assigned: list[UnlinkedGame] = field(default_factory=list)

    @property
    def stage(self) -> Stage:
        return stage_of(self.match)

    @property
    def unnumbered(self) -> list[Game]:
        return [game for game in self.games if game.number is None]

    @property
    def vacancies(self) -> int:
        return max(0, len(self.unnumbered) - len(self.assigned))

    @property
    def winners_to_find(self) -> Counter[PlayerId | None]:
        """The winners of results entered by hand whose site games are yet to be found."""
        by_hand = Counter(game.winner for game in self.unnumbered if was_played(game))
        return by_hand - Counter(one.winner for one in self.assigned)

    def fits(self, unlinked: UnlinkedGame) -> bool:
        """Whether the site game has this match's players, or will have once its open seats are filled."""
        return (
            not unlinked.strangers
            and unlinked.players <= self.players
            and len(self.expected - unlinked.players) <= unlinked.sides - len(unlinked.players)
            and unlinked.sides <= len(self.players)
        )

    def resembles(self, unlinked: UnlinkedGame) -> bool:
        """Whether the site game has at least half of this match's players, and they are at least half of its own."""
        taken = min(unlinked.sides, len(unlinked.players) + len(unlinked.strangers))
        return 2 * len(self.players & unlinked.players) >= max(len(self.players), taken)

    def setup_faults(self, unlinked: UnlinkedGame) -> list[Fault]:
        """How the site game differs from the game of this match that has its map, or else from the first."""
        return setup_faults(min(self.games, key=lambda game: has_wrong_map(game, unlinked.site)), unlinked.site)

    def suits_label(self, label: Label) -> bool:
        return label.round in (None, self.match.round) and label.kind in (None, self.match.kind)


@dataclass(frozen=True)
class Unassigned:
    """A site game that is left to the organiser. `why` is what is said of it, such as "has an open seat"."""

    unlinked: UnlinkedGame
    kind: FindingKind
    why: str
    candidates: list[DrawnMatch]


def drawn_matches(t: Tournament) -> list[DrawnMatch]:
    """Every match ever drawn, by stage, and within a stage in the order in which games are created (R16)."""
    games = {**t.suspended.games, **t.games}
    matches = {match.label: match for match in sorted(t.remembered.matches, key=lambda each: (each.players, each.map))}
    matches |= {game.match.label: game.match for game in games.values()}
    found = []
    for match in matches.values():
        own = [games.get(game.id, game) for game in games_for(match, t.rules)]
        found.append(DrawnMatch(match, own, own[0].id in t.games, frozenset(own[0].players), must_be_seated(t, own[0])))
    return sorted(
        found,
        key=lambda each: (each.stage, _CREATION_ORDER.index(each.match.kind), len(each.match.label), each.match.label),
    )


def was_played(game: Game) -> bool:
    return game.result is not None and game.result.how == "played"


def never_played(game: Game) -> bool:
    """Whether it was settled without play, as by a forfeit, so that it may never have been made on the site."""
    return game.result is not None and not was_played(game)
