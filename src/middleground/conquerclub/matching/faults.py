"""How a site game differs from the game that was called for. What the reply doesn't state is no fault."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.findings import FindingKind
from middleground.engine.model.game import Game
from middleground.engine.model.player import Player, PlayerId
from middleground.engine.model.rules import GameSettings
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, plural

PlayersByName = Mapping[str, Player]  # by the key of a name, present or former

_TITLES = {"turn_hours": "time for a turn", "trench": "trench warfare"}


@dataclass(frozen=True, slots=True)
class Fault:
    kind: FindingKind
    subject: str  # a setting's name, "map" or "seats"
    text: str


def setup_faults(game: Game, site: SiteGame) -> list[Fault]:
    found = []
    for key in (each.name for each in fields(GameSettings)):
        wanted = _in_words(key, getattr(game.settings, key))
        if site.settings.get(key, wanted) != wanted:
            title = _TITLES.get(key, key.replace("_", " "))
            found.append(Fault("settings", key, f"{title}: {site.settings[key]} instead of {wanted}"))
    if name_key(game.map) == "random":
        wrong = bool(site.map) and site.random_map is False
    else:
        wrong = name_key(site.map) != name_key(game.map) if site.map else bool(site.random_map)
    if wrong:
        found.append(Fault("map", "map", f"map: {site.map or 'Random'} instead of {game.map}"))
    return found


def must_be_seated(t: Tournament, game: Game) -> frozenset[PlayerId]:
    """A game's players. R14: a game of several may be made without its drop-outs."""
    return frozenset(each for each in game.players if not (game.match.is_group and t.board.has_withdrawn(each)))


def player_called(known: PlayersByName, name: str | None) -> PlayerId | None:
    player = known.get(name_key(name)) if name else None
    return player.id if player else None


def who_is_seated(known: PlayersByName, site: SiteGame) -> tuple[frozenset[PlayerId], tuple[str, ...]]:
    """Our players in a site game, and the names in it that we don't know."""
    players = frozenset(known[name_key(name)].id for name in site.names if name_key(name) in known)
    return players, tuple(name for name in dict.fromkeys(site.names) if name_key(name) not in known)


def seat_faults(t: Tournament, known: PlayersByName, game: Game, site: SiteGame) -> list[Fault]:
    if outsiders := [name for name in site.names if player_called(known, name) not in game.players]:
        text = f"{join_words(outsiders, most=4)} in a seat, where the players are {join_words(t.names(game.players))}"
        return [Fault("outsider", "seats", text)]
    if not site.seats:
        return []
    seated, _ = who_is_seated(known, site)
    unseated = [player for player in game.players if player in must_be_seated(t, game) and player not in seated]
    if len(unseated) > len(site.seats) - len(site.names) or len(site.seats) > len(game.players):
        without = f", without {join_words(t.names(unseated))}" if unseated else ""
        return [Fault("seats", "seats", f"{plural(len(site.seats), 'seat')} for {len(game.players)} players{without}")]
    return []


def _in_words(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if key == "turn_hours":
        return f"{value} hours"
    return "none" if value == 0 else str(value)
