"""A stand-in for Conquer Club. Its replies are reconstructions: none was taken from the live site."""

import gzip
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

import pytest

from middleground.conquerclub.matching.labels import site_label

SETTINGS = {
    "private": "Y",
    "speed_game": "N",
    "map": "Luxembourg",
    "random_map": "Y",
    "game_type": "S",
    "initial_troops": "E",
    "play_order": "S",
    "bonus_cards": "1",
    "fortifications": "C",
    "war_fog": "Y",
    "trench_warfare": "N",
    "round_limit": "20",
}
GAME_TYPES = {"standard": "S", "doubles": "D", "triples": "T", "quadruples": "Q", "polymorphic": "P"}
HELP = "<api><help><mode>player</mode><mode>gamelist</mode>Give one of these modes.</help></api>"
MAINTENANCE = "The API is temporarily closed for maintenance."
HTML = "<!DOCTYPE html><html><head><title>Just a moment</title></head><body><p>Checking your browser</p></body></html>"


@dataclass
class Member:
    id: int
    name: str
    score: int
    membership: str | None


@dataclass
class Game:
    number: int
    tournament: str
    seats: list  # of [member or None, state]
    settings: dict
    state: str = "W"
    ended: float | None = None
    round: int = 0


@dataclass
class Site:
    """What the site holds, and the text of its replies."""

    tournament: str = "Winter Ring"
    page_size: int = 200
    ignores_filters: bool = False
    members: dict = field(default_factory=dict)
    games: dict = field(default_factory=dict)
    last_number: int = 14_000_000
    clock: object = None  # gives Unix seconds, where a test keeps its own time

    def add_player(self, name, score=1700, membership="P"):
        return self.members.setdefault(name.lower(), Member(4711 + len(self.members), name, score, membership))

    def rename(self, name, new_name):
        member = self.members[new_name.lower()] = self.members.pop(name.lower())
        member.name = new_name

    def create(self, names, label="", tournament=None, joined=True, **settings):
        """Its number. A name of None is an open seat, and a setting of None is left out of replies."""
        self.last_number += 1
        title = " - ".join(filter(None, [self.tournament if tournament is None else tournament, label]))
        seats = [[self.add_player(name), "Reserved"] if name else [None, "Open"] for name in names]
        self.games[self.last_number] = Game(self.last_number, title, seats, SETTINGS | settings)
        if joined:
            self.join(self.last_number, *filter(None, names))
        return self.last_number

    def create_for(self, t, id, label=None, names=None, **options):
        """One of our games, as the checklist describes it unless told otherwise."""
        game = t.games[id]
        label = site_label(t, game.match) if label is None else label
        settings = {"game_type": GAME_TYPES[game.settings.game_type], "play_order": game.settings.play_order[0].upper()}
        if game.map != "Random":
            settings |= {"map": game.map, "random_map": "N"}
        return self.create(names or t.accounts_of(game) * game.settings.seats_each, label, **settings | options)

    def join(self, number, *names):
        """Someone who wasn't invited takes an open seat. A full game begins."""
        game = self.games[number]
        for member in map(self.add_player, names):
            own = [seat for seat in game.seats if seat[0] is member]
            for seat in own or [next(seat for seat in game.seats if not seat[0])]:
                seat[:] = member, "Ready"
        if all(state == "Ready" for _, state in game.seats):
            game.state = "A"

    def lapse(self, number, name):
        for seat in self.games[number].seats:
            if seat[0] is self.members[name.lower()]:
                seat[:] = None, "Open"

    def finish(self, number, winner):
        """The account's whole side wins: all its armies, or the run of seats that makes its team."""
        game = self.games[number]
        game.state, game.ended = "F", (self.clock or time.time)()
        size = {"D": 2, "T": 3, "Q": 4}.get(game.settings["game_type"], 1)
        sides = {at // size for at, (member, _) in enumerate(game.seats) if member.name == winner}
        for at, seat in enumerate(game.seats):
            seat[1] = "Won" if at // size in sides else "Lost"
        return number

    def reply(self, **query):
        if query.get("mode") == "player":
            ids, names = query.get("u", "").split(","), query.get("un", "").lower().split(",")
            members = [each for key, each in self.members.items() if key in names or str(each.id) in ids]
            return f"<api>{''.join(map(_member_xml, reversed(members)))}</api>"
        if query.get("mode") != "gamelist":
            return HELP
        games = list(reversed(self.games.values()))
        if "to" in query and not self.ignores_filters:
            games = [game for game in games if query["to"].lower() in game.tournament.lower()]
        if "gn" in query and not self.ignores_filters:
            games = [game for game in games if str(game.number) in query["gn"].split(",")]
        page, pages = int(query.get("page", 1)), -(-len(games) // self.page_size)
        shown = games[(page - 1) * self.page_size : page * self.page_size]
        listing = "".join(_game_xml(game, query.get("names") == "Y", query.get("events") == "Y") for game in shown)
        return f'<api>\n<page>{page} of {pages}</page>\n<games total="{len(games)}">\n{listing}</games>\n</api>\n'

    def finder_text(self):
        """Every game, the newest first, as it is copied from the game finder's page."""
        return "Game Finder\nGame\tType\tMap\tPlayers\n" + "".join(map(_finder_row, reversed(self.games.values())))

    def saved(self, page=1):
        """The tournament's games, as a browser would save them."""
        return self.reply(mode="gamelist", to=self.tournament, names="Y", events="Y", page=page).encode()


class ServedSite(Site):
    """On loopback, over real HTTP. `requests` holds the time, the query and the request line of each."""

    def __init__(self):
        super().__init__()
        self.encoding = "utf-8"
        self.requests = []
        self.mischief = []
        self.pages = None  # see forms.py
        self.stopped = Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/api.php"
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def misbehave(self, *ways):
        """Each of the next requests is answered in one of these ways, from `WAYS` or `answer`; None is properly."""
        self.mischief += [WAYS.get(way, way) for way in ways]

    def stop(self):
        self.stopped.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.site.pages.answer(self)

    def do_GET(self):
        site = self.server.site
        if site.pages and self.path.startswith("/player.php"):
            site.pages.answer(self)
            return
        query = dict(parse_qsl(urlsplit(self.path).query, encoding=site.encoding))
        site.requests.append((time.time(), query, self.requestline))
        way = site.mischief.pop(0) if site.mischief else None
        with suppress(OSError):  # the client may have given up
            xml = f'<?xml version="1.0" encoding="{site.encoding}"?>\n{site.reply(**query)}'
            (way or _Handler.send)(self, xml.encode(site.encoding, "xmlcharrefreplace"))

    def send(self, body, status=200, **headers):
        self.send_response(status)
        for key, value in ({"Content_Type": "text/xml", "Content_Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(key.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def drip(self, data):
        for byte in data:
            self.wfile.write(bytes([byte]))
            if self.server.site.stopped.wait(0.05):
                return

    def flood(self, _):
        self.send(b"<api>", Content_Length=None)
        while not self.server.site.stopped.is_set():
            self.wfile.write(b" " * 65536)

    def log_message(self, *_):
        pass


def answer(body, status=200, **headers):
    """A way to misbehave. Headers are spelled with underscores."""
    return lambda handler, _: handler.send(body if isinstance(body, bytes) else body.encode(), status, **headers)


WAYS = {
    "maintenance": answer(MAINTENANCE),
    "help": answer(HELP),
    "html": answer(HTML, Content_Type="text/html"),
    "fault": answer("Internal error", 500),
    "cut": lambda handler, body: handler.send(body[:-30]),
    "broken": lambda handler, body: handler.send(body[:-30], Content_Length=len(body)),
    "hang up": lambda handler, _: None,
    "silence": lambda handler, _: handler.server.site.stopped.wait(),
    "drip": lambda handler, _: (handler.send(b"", Content_Length=10_000), handler.drip(b" " * 10_000)),
    "drip headers": lambda handler, _: handler.drip(b"HTTP/1.0 200 OK\r\nServer: " + b"x" * 10_000),
    "flood": _Handler.flood,
    "gzip": lambda handler, body: handler.send(gzip.compress(body), Content_Encoding="gzip"),
}


@pytest.fixture
def site(monkeypatch):
    """The stand-in, in MIDDLEGROUND_SITE_URL. In this process it may be asked as often as a test likes."""
    served = ServedSite()
    monkeypatch.setenv("MIDDLEGROUND_SITE_URL", served.url)
    monkeypatch.setattr("middleground.app.site.sync.RATE", (1000, 1))
    yield served
    served.stop()


def _elements(**values):
    return "".join(f"<{tag}>{escape(str(value))}</{tag}>\n" for tag, value in values.items() if value is not None)


def _member_xml(member):
    details = _elements(userid=member.id, username=member.name, membership=member.membership, score=member.score)
    return f"<player>{details}</player>"


def _finder_row(game):
    order = "Freestyle" if game.settings["play_order"] == "F" else "Sequential"
    kind = next((word for word, code in GAME_TYPES.items() if code == game.settings["game_type"]), "standard")
    players = "\n".join(f"{member.name} 4.8" for member, _ in game.seats if member)
    return (
        f"Tournament Game: {game.tournament}\n{game.number} Enter Game\t{kind.title()}\nAutomatic\n"
        f"{order}\t{game.settings['map']}\tNo Spoils\nChained\nFog\tRound 3\t{players}\n"
    )


def _game_xml(game, names, events):
    seats = "".join(
        f'<player state="{state}">{escape(str(member.name if names else member.id)) if member else ""}</player>\n'
        for member, state in game.seats
    )
    details = _elements(game_number=game.number, game_state=game.state, tournament=game.tournament, **game.settings)
    details += _elements(round=game.round)
    if events and game.ended:
        details += f'<events><event timestamp="{game.ended:.0f}">1 won the game</event></events>\n'
    return f"<game>\n{details}<players>\n{seats}</players>\n</game>\n"
