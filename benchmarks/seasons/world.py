"""The site and its players, by chance. Each draw is named, so two organisers with one seed meet the same players."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import log
from random import Random
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from middleground.conquerclub.api.client import Client
from middleground.conquerclub.api.markup import xml_of
from middleground.conquerclub.api.records import SiteGame
from middleground.engine.model.tournament import Tournament
from middleground.forecast.simulation.figures import GAME_DAYS_SPREAD, USUAL_GAME_DAYS
from tests.support.site import Site

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
BEGINNING = datetime(2030, 1, 7, 18, tzinfo=UTC)


@dataclass(frozen=True)
class Rates:
    """Guesses, since nobody has figures for the real site. docs/benchmarks.md states them."""

    game_days: float = USUAL_GAME_DAYS  # the median
    lapse: float = 0.05  # that a player lets a round's first invitations lapse
    no_show: float = 0.25  # that they then let the second ones lapse too
    slow_holder: float = 0.2  # that a holder takes one to five days to answer, and not under one
    silent_holder: float = 0.1  # that they never answer
    dropout_rounds: tuple[int, int] = (2, 4)  # one player vanishes, in one of these rounds
    absence_from: tuple[int, int] = (30, 120)  # the organiser's fortnight begins on one of these days
    absence: timedelta = 14 * DAY
    hours_to_come: tuple[int, int] = (1, 8)  # after a call


class Answer(NamedTuple):
    at: datetime
    target: str


class Due(NamedTuple):
    at: datetime
    order: int
    happen: Callable[[], object]


class World:
    def __init__(self, seed: int, rates: Rates) -> None:
        self.seed, self.rates, self.now = seed, rates, BEGINNING
        self.site = Site(clock=lambda: self.now.timestamp())
        self.numbers: dict[str, int] = {}  # by our game's id
        self.rounds: dict[int, int] = {}  # by site number
        self.invited: dict[int, list[str]] = {}  # by site number, in the order of its seats
        self.answers: dict[tuple[int, str], Answer | None] = {}  # by the bombardment's round and holder, once asked
        self.vanished: str | None = None
        self.lapses = 0
        self._vanishes_in = self.chance("drop-out").randint(*rates.dropout_rounds)
        self._leaves = BEGINNING + self.chance("absence").randint(*rates.absence_from) * DAY
        self._coming: list[Due] = []
        self._order = count()

    def chance(self, *purpose: object) -> Random:
        return Random(repr((self.seed, *purpose)))

    def organiser_is_away(self) -> bool:
        return self._leaves <= self.now < self._leaves + self.rates.absence

    def advance(self, to: datetime) -> None:
        while self._coming and self._coming[0].at <= to:
            self.now, _, happen = heappop(self._coming)
            happen()
        self.now = to

    def create(self, t: Tournament, id: str) -> None:
        if self.vanished is None and t.round >= self._vanishes_in:
            self.vanished = self.chance("who drops out").choice(t.names(t.board.contenders))
        number = self.numbers[id] = self.site.create_for(t, id, joined=False)
        self.rounds[number], self.invited[number] = t.round, list(t.accounts_of(t.games[id]))
        for name in self.invited[number]:
            self._invite(id, name, again=False)

    def delete(self, id: str) -> None:
        if id in self.numbers:
            del self.site.games[self.numbers.pop(id)]

    def invite_again(self, id: str, name: str) -> None:
        number = self.numbers[id]
        self.site.games[number].seats[self.invited[number].index(name)][:] = self.site.add_player(name), "Reserved"
        self._invite(id, name, again=True)

    def empty_seats(self, id: str) -> Iterator[str]:
        number = self.numbers[id]
        for name, (member, _) in zip(self.invited[number], self.site.games[number].seats, strict=True):
            if member is None:
                yield name

    def winner(self, id: str) -> str | None:
        game = self.site.games.get(self.numbers.get(id))
        if game is None or game.state != "F":
            return None
        return next(member.name for member, state in game.seats if state == "Won")

    def ask_for_target(self, t: Tournament, round: int, holder: str) -> None:
        """They pick anyone who is in just now, and may have to be asked again if that player goes out."""
        chance = self.chance("target", round, holder)
        kind, answer = chance.random(), None
        if kind >= self.rates.silent_holder and holder != self.vanished:
            slow = kind < self.rates.silent_holder + self.rates.slow_holder
            delay = chance.uniform(1, 5) * DAY if slow else chance.uniform(1, 24) * HOUR
            others = [name for name in t.names(t.board.contenders) if name != holder]
            answer = Answer(self.now + delay, chance.choice(others))
        self.answers[round, holder] = answer

    def answer_of(self, t: Tournament, round: int, holder: str) -> str | None:
        """The target in the organiser's inbox, if one has come that can still be named."""
        answer = self.answers.get((round, holder))
        if answer and answer.at <= self.now and answer.target in t.names(t.board.contenders):
            return answer.target
        return None

    def _at(self, delay: timedelta, happen: Callable[[], object]) -> None:
        heappush(self._coming, Due(self.now + delay, next(self._order), happen))

    def _invite(self, id: str, name: str, again: bool) -> None:
        """A player takes up all of a round's invitations together, or none."""
        number = self.numbers[id]
        chance = self.chance("join", self.rounds[number], name, again)
        misses = chance.random() < (self.rates.no_show if again else self.rates.lapse)
        if misses or name == self.vanished:
            self._at(DAY, partial(self._lapse, number, name))
        else:
            self._at(chance.uniform(0, 23) * HOUR, partial(self._join, id, number, name))

    def _lapse(self, number: int, name: str) -> None:
        if number in self.site.games:
            self.site.lapse(number, name)
            self.lapses += 1

    def _join(self, id: str, number: int, name: str) -> None:
        game = self.site.games.get(number)
        if game is None:
            return
        self.site.join(number, name)
        if game.state == "A":
            chance = self.chance("game", id)
            longest = 20 if game.settings["play_order"] == "F" else 40
            days = min(chance.lognormvariate(log(self.rates.game_days), GAME_DAYS_SPREAD), longest)
            playing = [each for each in self.invited[number] if each != self.vanished] or self.invited[number]
            self._at(days * DAY, partial(self.site.finish, number, chance.choice(playing)))


class DirectClient(Client):
    """The real client and reader, given the stand-in's text with no socket between."""

    def __init__(self, site: Site) -> None:
        super().__init__(lambda: None, "http://127.0.0.1:1/api.php")
        self.site = site
        self._finished: dict[int, SiteGame] = {}

    def tournament_games(self, name: str) -> list[SiteGame]:
        """A finished game never changes, so its text is read only once."""
        read = self.numbered_games(self.site.games.keys() - self._finished.keys())
        games = [*self._finished.values(), *read]
        self._finished |= {game.number: game for game in read if game.state == "finished"}
        return games

    def _get(self, url: str) -> bytes:
        return xml_of(self.site.reply(**dict(parse_qsl(urlsplit(url).query))).encode(), "utf-8")
