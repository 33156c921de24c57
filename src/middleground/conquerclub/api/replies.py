"""Reading the site's replies: lists of games, and players."""

import re
from datetime import UTC, datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element

from middleground.conquerclub.api.errors import NoSuchPlayer, SiteError
from middleground.conquerclub.api.markup import check_maintenance, parse
from middleground.conquerclub.api.records import Page, Seat, SiteGame, SitePlayer, State
from middleground.engine.model.player import MAX_SCORE
from middleground.engine.text import MAX_NAME, MAX_TITLE, quoted, tidy

MAX_SEATS = 100
MAX_TEXT = 300

_UNKNOWN_PLAYER = re.compile(rb"not found|no such|(?:unknown|invalid|no) (?:user|player)|not exist", re.IGNORECASE)
_STATES: dict[str, State] = {"W": "waiting", "A": "active", "F": "finished"}
_YES_NO = {"Y": "yes", "N": "no"}
_TYPES = ("standard", "terminator", "assassin", "doubles", "triples", "quadruples", "polymorphic")
# Element: our name for the setting, and our words for its codes.
_SETTINGS = {
    "game_type": ("game_type", dict(zip("SCADTQP", _TYPES, strict=True))),
    "initial_troops": ("initial_troops", {"E": "automatic", "M": "manual"}),
    "play_order": ("play_order", {"S": "sequential", "F": "freestyle"}),
    "bonus_cards": ("spoils", {"1": "none", "2": "escalating", "3": "flat rate", "4": "nuclear", "5": "zombie"}),
    "fortifications": (
        "reinforcements",
        {"C": "chained", "O": "adjacent", "M": "unlimited", "P": "parachute", "N": "none"},
    ),
    "war_fog": ("fog", _YES_NO),
    "trench_warfare": ("trench", _YES_NO),
    "round_limit": ("round_limit", {"0": "none"}),
    "speed_game": ("turn_hours", {"N": "24 hours", **dict.fromkeys("12345Y", "a speed game")}),
}


class _Map(NamedTuple):
    title: str | None
    random: bool | None  # None if the reply doesn't say


def read_players(data: bytes) -> list[SitePlayer]:
    root = parse(data)
    records = [*root.findall("player"), *root.findall("players/player")]
    if any(each.find("userid") is not None for each in records):
        return [player for player in map(_player, records) if player]
    if all(each.tag in ("api", "players", "player") and not (each.text or "").strip() for each in root.iter()):
        return []
    if len(data) < 500 and _UNKNOWN_PLAYER.search(data):
        raise NoSuchPlayer("The site doesn't know a player that it was asked for.")
    raise _no_list(root, "players")


def read_page(data: bytes) -> Page:
    root = parse(data)
    games = root.find("games")
    if games is None or (games.find("game") is None and _number(games.get("total", "")) is None):
        raise _no_list(root, "games")
    found = tuple(map(_game, games.findall("game")))
    pages = re.fullmatch(r"([0-9]{1,9}) of ([0-9]{1,9})", _field(root, "page").lower())
    number, of = map(int, pages.groups()) if pages else (1, 1)
    return Page(number, max(of, 1), _number(games.get("total", "")) or 0, found)


def _game(game: Element) -> SiteGame:
    number, state = _number(_field(game, "game_number")), _field(game, "game_state").upper()
    if not number:
        raise SiteError(f"A game in the reply has no proper number: {quoted(_field(game, 'game_number'))}.")
    if state not in _STATES:
        raise SiteError(f"Game {number} in the reply has a state that we don't know: {quoted(state)}.")
    players = game.findall("players/player")
    if len(players) > MAX_SEATS:
        raise SiteError(f"Game {number} in the reply has more than {MAX_SEATS} seats.")
    settings = {}
    for element, (setting, words) in _SETTINGS.items():
        code = _field(game, element, 20).upper()
        if code:
            settings[setting] = words.get(code, code)
    title, random = _map(_field(game, "map", MAX_TITLE), _field(game, "random_map").upper())
    seats = tuple(map(_seat, players))
    ended = _last_event(game) if state == "F" else None
    round = _number(_field(game, "round")) or 0
    return SiteGame(number, _STATES[state], _field(game, "tournament"), seats, title, random, settings, ended, round)


def _last_event(game: Element) -> datetime | None:
    stamps = [event.get("timestamp") or _field(event, "timestamp") for event in game.findall("events/event")]
    seconds = [int(stamp) for stamp in stamps if re.fullmatch(r"[1-9][0-9]{0,9}", stamp)]
    return datetime.fromtimestamp(max(seconds), UTC) if seconds else None


def _seat(player: Element) -> Seat:
    state = _tidy(player.get("state"), 20).lower()
    return Seat("" if state == "open" else _tidy(player.text, MAX_NAME), state)


def _map(text: str, flag: str) -> _Map:
    """A map's title and whether it is random, which shows as `Random`, as `Title (Random)` or by a flag."""
    title = _tidy(re.sub(r"^random$|\(random\)$", "", text, flags=re.IGNORECASE), MAX_TITLE)
    if title != text:
        return _Map(title or None, True)
    return _Map(title or None, {"Y": True, "N": False}.get(flag))


def _player(player: Element) -> SitePlayer | None:
    id, name = _number(_field(player, "userid")), _field(player, "username", MAX_NAME)
    score = _number(_field(player, "score"))
    premium = {"P": True, "F": False}.get(_field(player, "membership").upper())
    if not id or not name:
        return None
    if score is not None and score > MAX_SCORE:
        score = None
    return SitePlayer(id, name, score, premium)


def _no_list(root: Element, wanted: str) -> SiteError:
    check_maintenance("".join(root.itertext()))
    error = _field(root, "error")
    if error:
        return SiteError(f"The site answered with an error: {quoted(error, 200)}.")
    if root.find("player/userid") is not None:
        return SiteError("The reply describes players, and has no list of games.")
    return SiteError(f"The reply has no list of {wanted}. It looks like the help document, sent for a wrong request.")


def _field(parent: Element, tag: str, limit: int = MAX_TEXT) -> str:
    return _tidy(parent.findtext(tag), limit)


def _tidy(text: str | None, limit: int) -> str:
    """Text from a reply, cut to `limit` characters and made fit to be stored and shown."""
    printable = re.sub("[\x7f-\x9f]", "", text or "")  # the control characters that XML allows
    short = tidy(tidy(printable.strip()[: 2 * MAX_TEXT])[:limit])
    return short if short.strip("\u200c\u200d") else ""


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,12}", text.strip()) else None
