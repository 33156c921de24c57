"""What the site showed at the last sync, and since when."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.labels import label_text
from middleground.engine.model.game import Match
from middleground.engine.model.progress import needed_games
from middleground.engine.model.tournament import Tournament

Stage = tuple[int, int]  # round, and stage of the tie-break


@dataclass(frozen=True, slots=True)
class FirstSeen:
    at: datetime
    drawn: Stage  # the latest stage drawn by then: the game wasn't made for a later one


@dataclass(frozen=True, slots=True)
class Snapshot:
    at: datetime
    games: tuple[SiteGame, ...] = ()
    missing: frozenset[int] = frozenset()  # asked for by number, and not there
    partial: bool = False  # pages are lacking, so the order of the games can't be relied on
    first_seen: Mapping[int, FirstSeen] = field(default_factory=dict)
    uncreated: Mapping[str, datetime] = field(default_factory=dict)  # when each game was first seen not to exist


def stage_of(match: Match) -> Stage:
    return match.round, match.stage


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
) -> Snapshot:
    """A list fetched from the site replaces the `last` snapshot. A file may be old or narrow, so it only adds."""
    last = last or Snapshot(at)
    before = {game.number: game for game in last.games}
    found = {number: game for number, game in before.items() if from_file or number in t.numbers}
    gone = frozenset(missing) | (last.missing if from_file else frozenset())
    found = {number: game for number, game in found.items() if number not in gone}
    for game in games:
        older = found.get(game.number)
        if not (older and older.winners and game.state != "finished"):
            found[game.number] = game
    ours = tuple(
        game
        for number, game in sorted(found.items())
        if number in t.numbers or label_text(game.tournament, site_name(t)) is not None
    )
    before_any = (max(t.first_round - 1, 1), 0)
    now = FirstSeen(at, max(map(stage_of, t.remembered.matches), default=before_any))
    first_seen = {game.number: now for game in ours} | dict(last.first_seen)
    return Snapshot(at, ours, gone.difference(found), partial, first_seen, last.uncreated)


def note_uncreated(snapshot: Snapshot, t: Tournament) -> Snapshot:
    """Note since when each needed game has had no site game. `t` is the tournament after the sync."""
    ids = [game.id for game in needed_games(t) if game.number is None]
    return replace(snapshot, uncreated={id: snapshot.uncreated.get(id, snapshot.at) for id in ids})
