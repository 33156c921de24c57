"""How a site game differs from the game that was called for. What the reply doesn't state is no fault."""

from dataclasses import dataclass, fields

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.findings import FindingKind
from middleground.conquerclub.matching.seats import (
    Accounts,
    members_in,
    replaced_members,
    rightful_members,
    teams_are_mixed,
)
from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId, joined
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, plural

_TITLES = {"turn_hours": "time for a turn", "trench": "trench warfare", "armies": "armies each"}


@dataclass(frozen=True, slots=True)
class Fault:
    kind: FindingKind
    subject: str  # a setting's name, "map" or "seats"
    reason: str  # what the game has, such as "the wrong map"
    text: str


def setup_faults(game: Game, site: SiteGame) -> list[Fault]:
    stated = {**site.settings, "armies": str(site.armies)} if site.armies > 1 else site.settings
    found = []
    for key in (each.name for each in fields(game.settings)):
        wanted = _in_words(key, game.settings.seats_each if key == "armies" else getattr(game.settings, key))
        if stated.get(key, wanted) != wanted:
            title = _TITLES.get(key, key.replace("_", " "))
            found.append(Fault("settings", key, "wrong settings", f"{title}: {stated[key]} instead of {wanted}"))
    if has_wrong_map(game, site):
        found.append(Fault("map", "map", "the wrong map", f"map: {site.map or 'Random'} instead of {game.map}"))
    return found


def has_wrong_map(game: Game, site: SiteGame) -> bool:
    if name_key(game.map) == "random":
        return bool(site.map) and site.random_map is False
    return name_key(site.map) != name_key(game.map) if site.map else bool(site.random_map)


def must_be_seated(t: Tournament, game: Game) -> frozenset[PlayerId]:
    """A game's players. R14: a game of several may be made without its drop-outs."""
    return frozenset(each for each in game.players if not (game.match.is_group and t.board.has_withdrawn(each)))


def seat_faults(t: Tournament, known: Accounts, game: Game, site: SiteGame) -> list[Fault]:
    rightful, members = rightful_members(t, known, game, site), members_in(known, site)
    if outsiders := [name for name in site.names if members.get(name) not in rightful]:
        players = join_words(member.name for member in rightful)
        text = f"{join_words(outsiders, most=4)} in a seat, where the players are {players}"
        if replaced := [name for name in replaced_members(t, known, site) if name in outsiders]:
            text += f"; accept it if it began before {join_words(replaced)} left the team"
        return [Fault("outsider", "seats", "an outsider", text)]
    if not site.seats:
        return []
    expected = must_be_seated(t, game)
    unseated = [each.name for each in rightful if each.player in expected and each not in members.values()]
    if len(unseated) > site.size - len(site.names) or site.size > len(rightful):
        without = f", without {join_words(unseated)}" if unseated else ""
        text = f"{plural(site.size, 'seat')} for {len(rightful)} players{without}"
        return [Fault("seats", "seats", "the wrong number of seats", text)]
    if teams_are_mixed(t, known, site):
        names, size = [seat.name or "an open seat" for seat in site.seats], t.rules.team_size
        sides = " v ".join(joined(names[first : first + size]) for first in range(0, len(names), size))
        teams = " v ".join(joined(each.name for each in rightful if each.player == player) for player in game.players)
        return [Fault("seats", "seats", "a team-mate in the wrong seat", f"{sides} instead of {teams}")]
    return []


def _in_words(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if key == "turn_hours":
        return f"{value} hours"
    return "none" if value == 0 else str(value)
