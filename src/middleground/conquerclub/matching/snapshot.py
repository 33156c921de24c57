"""What the site showed at the last sync, and since when."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from middleground.conquerclub.api.records import SiteGame, SitePlayer
from middleground.conquerclub.matching.labels import label_text
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament


@dataclass(frozen=True, slots=True)
class FirstSeen:
    """The sync that first showed a game. It was made before that one, and after the one before."""

    at: datetime
    position: int | None = None  # of the log then; formats 1 and 2 didn't keep it
    absent_at: int = 0  # the log's position after the last sync that didn't show it; 0 if there was none


@dataclass(frozen=True, slots=True)
class Snapshot:
    at: datetime
    games: tuple[SiteGame, ...] = ()
    missing: frozenset[int] = frozenset()  # asked for by number, and not there
    partial: bool = False  # pages of the list are lacking
    first_seen: Mapping[int, FirstSeen] = field(default_factory=dict)
    uncreated: Mapping[str, datetime] = field(default_factory=dict)  # when each game was first seen not to exist
    players: tuple[SitePlayer, ...] = ()  # the latest record of each account that a sync has asked about
    position: int = 0  # of the log, after the last sync that saw the whole list

    @property
    def begun(self) -> set[int]:
        """The numbers of the games that are no longer waiting for players."""
        return {game.number for game in self.games if game.state != "waiting"}


def site_name(t: Tournament) -> str:
    return t.site_name or t.name


def take_snapshot(
    t: Tournament,
    games: Iterable[SiteGame],
    at: datetime,
    last: Snapshot | None = None,
    missing: Iterable[int] = (),
    from_file: bool = False,
    partial: bool = False,
    players: Iterable[SitePlayer] = (),
    position: int | None = None,
) -> Snapshot:
    """Add what the site shows to the `last` snapshot. `position` is the log's, before anything is recorded.

    A list fetched from the site takes the place of the old one. A file may be old or narrow, so it only adds.
    """
    last = last or Snapshot(at)
    gone = frozenset(missing) | (last.missing if from_file else frozenset())
    kept = [game for game in last.games if from_file or game.number in t.numbers]
    found = {game.number: game for game in kept if game.number not in gone}
    for game in games:
        older = found.get(game.number)
        goes_back = older is not None and older.winners and game.state != "finished"
        if not goes_back:
            found[game.number] = game
    ours = tuple(
        game
        for number, game in sorted(found.items())
        if number in t.numbers or label_text(game.tournament, site_name(t)) is not None
    )
    seen_now = FirstSeen(at, position, last.position)
    first_seen = {game.number: seen_now for game in ours} | dict(last.first_seen)
    by_id = {player.id: player for player in (*last.players, *players)}
    return Snapshot(
        at, ours, gone.difference(found), partial, first_seen, last.uncreated, tuple(by_id.values()), last.position
    )


def as_recorded(snapshot: Snapshot, t: Tournament, position: int) -> Snapshot:
    """The snapshot to keep, once its sync has brought the tournament to `t` and the log to `position`."""
    ids = [game.id for game in needed_games(t) if game.number is None]
    uncreated = {id: snapshot.uncreated.get(id, snapshot.at) for id in ids}
    return replace(snapshot, uncreated=uncreated, position=snapshot.position if snapshot.partial else position)
