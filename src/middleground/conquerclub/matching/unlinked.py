"""The two sides to be matched: the site's games that are linked to none of ours, and every match ever drawn."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.faults import has_wrong_map, must_be_seated, setup_faults
from middleground.conquerclub.matching.labels import Label, label_text, read_label, serial, typed_label
from middleground.conquerclub.matching.seats import Accounts, replaced_members, seating, teams_are_mixed, winning_player
from middleground.conquerclub.matching.snapshot import FirstSeen, Snapshot, site_name
from middleground.engine.model.game import CREATION_ORDER, Game, Match, games_for
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament


@dataclass(frozen=True, eq=False)
class UnlinkedGame:
    """A site game under our tournament's name that no game of ours has the number of."""

    site: SiteGame
    label: Label
    typed: str  # the label as the site shows it
    sides: int  # how many players it has room for
    players: frozenset[PlayerId]
    strangers: tuple[str, ...]
    misseated: bool  # team-mates are apart, or a member who was replaced has a seat
    winner: PlayerId | None
    seen: FirstSeen
    existed_by: datetime
    was: str | None  # the game of ours that had its result, until a sync was undone

    @property
    def number(self) -> int:
        return self.site.number

    @property
    def all_sides_ours(self) -> bool:
        """Whether every side is one of our players, with no stranger on it."""
        return len(self.players) == self.sides and not self.strangers


@dataclass(frozen=True, eq=False)
class DrawnMatch:
    """A match that is called for, or once was. One that an undo or a correction took away may still have site games."""

    match: Match
    games: list[Game]
    called_for: bool
    is_open: bool  # called for by the round being played
    players: frozenset[PlayerId]
    expected: frozenset[PlayerId]  # those who must have a seat

    @property
    def unnumbered(self) -> list[Game]:
        return [game for game in self.games if game.number is None]

    def has_room_for(self, players: frozenset[PlayerId], sides: int) -> bool:
        """Whether a game with these players has this match's, or will have once its open seats are filled."""
        open_seats = sides - len(players)
        return players <= self.players and len(self.expected - players) <= open_seats and sides <= len(self.players)

    def fits(self, unlinked: UnlinkedGame) -> bool:
        return not unlinked.strangers and self.has_room_for(unlinked.players, unlinked.sides)

    def resembles(self, unlinked: UnlinkedGame) -> bool:
        """Whether the site game has at least half of this match's players, and they are at least half of its own."""
        taken = min(unlinked.sides, len(unlinked.players) + len(unlinked.strangers))
        return 2 * len(self.players & unlinked.players) >= max(len(self.players), taken)

    def wrong_settings(self, unlinked: UnlinkedGame) -> set[str]:
        """What differs from the game of this match that has the site game's map, or else from the first."""
        nearest = min(self.games, key=lambda game: has_wrong_map(game, unlinked.site))
        return {fault.subject for fault in setup_faults(nearest, unlinked.site)}


def unlinked_games(t: Tournament, snapshot: Snapshot, known: Accounts) -> list[UnlinkedGame]:
    """Our tournament's site games that are neither linked, ignored nor retired, the lowest number first."""
    former_game = {number: id for id, _, number in sorted(t.remembered.results, key=str)}
    found = []
    earliest_end = snapshot.at
    for site in reversed(snapshot.games):
        # The site numbers games as it makes them, so a game existed when any with a higher number ended.
        earliest_end = min(earliest_end, site.ended or earliest_end)
        if site.number in t.numbers or site.number in t.ignored or site.number in t.retired:
            continue
        label = label_of(t, known, site)
        if label is None:
            continue
        seated = seating(t, known, site)
        seen = snapshot.first_seen.get(site.number, FirstSeen(snapshot.at))
        has_no_time = site.state == "finished" and not site.ended
        unlinked = UnlinkedGame(
            site,
            label,
            typed_label(site.tournament, site_name(t)),
            seated.sides,
            seated.players,
            seated.strangers,
            misseated=teams_are_mixed(t, known, site) or bool(replaced_members(t, known, site)),
            winner=winning_player(t, known, site),
            seen=seen,
            existed_by=min(seen.at, earliest_end if has_no_time else site.ended or seen.at),
            was=former_game.get(site.number),
        )
        found.append(unlinked)
    return found[::-1]


def label_of(t: Tournament, known: Accounts, site: SiteGame) -> Label | None:
    """Read a site game's label. None if the game is another tournament's."""
    text = label_text(site.tournament, site_name(t))
    if text is None:
        return None
    return read_label(text, list({*site.names, *t.names(seating(t, known, site).players)}))


def drawn_matches(t: Tournament) -> list[DrawnMatch]:
    """Every match ever drawn, by round, and within a round in the order in which games are created (R16)."""
    games = {**t.suspended.games, **t.games}
    matches = {match.label: match for match in sorted(t.remembered.matches, key=lambda each: (each.players, each.map))}
    matches |= {game.match.label: game.match for game in games.values()}
    open_labels = {match.label for match in t.current.matches} if t.current else set()
    found = []
    for match in sorted(matches.values(), key=creation_rank):
        own = [games.get(game.id, game) for game in games_for(match, t.rules)]
        called_for, is_open = own[0].id in t.games, match.label in open_labels
        found.append(DrawnMatch(match, own, called_for, is_open, frozenset(own[0].players), must_be_seated(t, own[0])))
    return found


class CreationRank(NamedTuple):
    """A sort key for the order in which matches are created on the site (R16)."""

    round: int
    stage: int
    kind: int
    serial: int


def creation_rank(match: Match) -> CreationRank:
    return CreationRank(match.round, match.stage, CREATION_ORDER.index(match.kind), serial(match))


def was_played(game: Game) -> bool:
    return game.result is not None and game.result.how == "played"


def never_played(game: Game) -> bool:
    """Whether it was settled without play, as by a forfeit, so that it may never have been made on the site."""
    return game.result is not None and not was_played(game)
