"""How a site game differs from the game that was called for. What the reply doesn't state is no fault."""

from dataclasses import fields

from middleground.conquerclub.api.records import SiteGame
from middleground.conquerclub.matching.findings import Fault
from middleground.conquerclub.matching.labels import label_text
from middleground.conquerclub.matching.seats import (
    Accounts,
    members_in,
    replaced_members,
    rightful_members,
    teams_are_mixed,
)
from middleground.conquerclub.matching.snapshot import site_name
from middleground.conquerclub.matching.timeline import Timeline
from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId, joined
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import join_words, name_key, plural, quoted

_TITLES = {"turn_hours": "time for a turn", "trench": "trench warfare", "armies": "armies each"}

ENDED_EARLY = "it ended before its round opened"


def unaccepted_faults(t: Tournament, known: Accounts, timeline: Timeline, game: Game, site: SiteGame) -> list[Fault]:
    """The faults of a numbered game that hold its result back."""
    if site.number in t.accepted:
        return []
    found = _origin_faults(t, timeline, game, site) + _seat_faults(t, known, game, site) + setup_faults(game, site)
    return [fault for fault in found if t.excused.isdisjoint([(fault.name, site.number), (fault.name, None)])]


def _origin_faults(t: Tournament, timeline: Timeline, game: Game, site: SiteGame) -> list[Fault]:
    """Signs that a number which the organiser gave is that of somebody else's game."""
    found = []
    if label_text(site.tournament, site_name(t)) is None:
        name = site.tournament.partition(" - ")[0] or "none"
        text = f"tournament: {quoted(name, 100)} instead of {quoted(site_name(t), 100)}"
        found.append(Fault("tournament", "tournament", "another tournament's name", text, f"tournament: {name}"))
    opened = timeline.opened.get(game.match.round)
    if site.ended and opened and site.ended < opened:
        found.append(Fault("early", "time", "too early a result", ENDED_EARLY, ENDED_EARLY))
    return found


def setup_faults(game: Game, site: SiteGame) -> list[Fault]:
    stated = {**site.settings, "armies": str(site.armies)} if site.armies > 1 else site.settings
    found = []
    for key in (each.name for each in fields(game.settings)):
        wanted = _in_words(key, game.settings.seats_each if key == "armies" else getattr(game.settings, key))
        if stated.get(key, wanted) != wanted:
            name = f"{_TITLES.get(key, key.replace('_', ' '))}: {stated[key]}"
            found.append(Fault("settings", key, "wrong settings", f"{name} instead of {wanted}", name))
    if has_wrong_map(game, site):
        text = f"map: {site.map or 'Random'} instead of {game.map}"
        # If we misread how the site shows a random map, every game has this fault, each with another title.
        name = "map: a named one instead of Random" if name_key(game.map) == "random" else text
        found.append(Fault("map", "map", "the wrong map", text, name))
    return found


def has_wrong_map(game: Game, site: SiteGame) -> bool:
    if name_key(game.map) == "random":
        return bool(site.map) and site.random_map is False
    return name_key(site.map) != name_key(game.map) if site.map else bool(site.random_map)


def must_be_seated(t: Tournament, game: Game) -> frozenset[PlayerId]:
    """A game's players. R14: a game of several may be made without its drop-outs."""
    return frozenset(each for each in game.players if not (game.match.is_group and t.board.has_withdrawn(each)))


def _seat_faults(t: Tournament, known: Accounts, game: Game, site: SiteGame) -> list[Fault]:
    rightful, members = rightful_members(t, known, game, site), members_in(known, site)
    outsiders = [name for name in site.names if members.get(name) not in rightful]
    if outsiders:
        name = f"{join_words(outsiders)} in a seat"
        text = f"{name}, where the players are {join_words(member.name for member in rightful)}"
        replaced = [each for each in replaced_members(t, known, site) if each in outsiders]
        if replaced:
            text += f"; accept it if it began before {join_words(replaced)} left the team"
        return [Fault("outsider", "seats", "an outsider", text, name)]
    if not site.seats:
        return []
    expected = must_be_seated(t, game)
    unseated = [each.name for each in rightful if each.player in expected and each not in members.values()]
    if len(unseated) > site.size - len(site.names) or site.size > len(rightful):
        without = f", without {join_words(unseated)}" if unseated else ""
        text = f"{plural(site.size, 'seat')} for {len(rightful)} players{without}"
        return [Fault("seats", "seats", "the wrong number of seats", text, plural(site.size, "seat"))]
    if teams_are_mixed(t, known, site):
        sides = _in_sides([seat.name or "an open seat" for seat in site.seats], t.rules.team_size)
        teams = _in_sides([member.name for member in rightful], t.rules.team_size)
        reason = "a team-mate in the wrong seat"
        return [Fault("seats", "seats", reason, f"{sides} instead of {teams}", reason)]
    return []


def _in_sides(names: list[str], size: int) -> str:
    """Such as `Ann & Bo v Cy & Di`."""
    return " v ".join(joined(names[first : first + size]) for first in range(0, len(names), size))


def _in_words(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if key == "turn_hours":
        return f"{value} hours"
    return "none" if value == 0 else str(value)
