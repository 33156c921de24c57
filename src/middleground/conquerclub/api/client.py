"""Asking the site for games and players, politely and within limits."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from middleground.conquerclub.api.addresses import address, api_url, games_query
from middleground.conquerclub.api.errors import (
    FaultyXml,
    Interrupted,
    InterruptedByPage,
    NoSuchPlayer,
    SiteError,
    TurnedAway,
)
from middleground.conquerclub.api.maps import SiteMap, read_maps
from middleground.conquerclub.api.markup import HOW_TO_MEND, check_maintenance, is_web_page, xml_of
from middleground.conquerclub.api.records import Page, SiteGame, SitePlayer
from middleground.conquerclub.api.replies import read_page, read_players
from middleground.conquerclub.api.transport import fetch
from middleground.engine.text import name_key, plural, quoted

T = TypeVar("T")

MAX_PAGES = 50
MAX_ADDRESS = 7900  # the site's request line holds about 8,000 characters
MAX_BATCH = 200
MAX_PAUSE = 30

_IGNORED = "The site ignored the request's filter and listed other games, so its list can't be trusted."


class Reply(NamedTuple):
    """What the site sent, before it is read."""

    address: str
    status: int
    content_type: str
    body: bytes

    @property
    def subject(self) -> str:
        """What was asked for, as a word for a file's name."""
        if "mode=player" in self.address:
            return "players"
        return "maps" if "mode=maplist" in self.address else "games"


@dataclass
class Client:
    wait_for_turn: Callable[[], None]  # called before every request, to keep to the rate limit
    url: str = field(default_factory=api_url)
    seconds: float = 30  # for one whole reply
    pauses: tuple[float, ...] = (1, 3)  # before each retry
    progress: Callable[[str], None] = lambda _: None
    keep: Callable[[Reply], None] = lambda _: None  # gets every reply, before it is read
    sleep: Callable[[float], None] = time.sleep

    def tournament_games(self, name: str) -> list[SiteGame]:
        """The games of the tournament called `name`, and perhaps those of tournaments with a similar name."""
        for encoding in _encodings(name):
            games = self._games(games_query(to=name), lambda page: _are_of(name, page.games), encoding)
            if games:
                return games
        return []

    def numbered_games(self, numbers: Iterable[int]) -> list[SiteGame]:
        """The games with these numbers. A number that doesn't exist is left out."""
        asked = set(numbers)

        def is_asked_for(page: Page) -> bool:
            return all(game.number in asked for game in page.games)

        games = []
        for batch in self._batches(map(str, sorted(asked))):
            games += self._games(games_query(gn=",".join(batch)), is_asked_for)
        return games

    def players(self, names: Iterable[str] = (), ids: Iterable[int] = ()) -> list[SitePlayer]:
        """The players with these names or ids. One unknown to the site is left out."""
        found = self._players("u", map(str, ids), "utf-8")
        names = [name for name in names if "," not in name]  # a comma would ask for two other players
        found += self._players("un", names, "utf-8")
        known = {name_key(player.name) for player in found}
        again = [name for name in names if name_key(name) not in known and len(_encodings(name)) > 1]
        return found + self._players("un", again, "latin-1")

    def maps(self) -> list[SiteMap]:
        self.progress("Reading the site's list of maps")
        return self._ask(address(self.url, {"mode": "maplist"}), read_maps)

    def some_finished_games(self) -> tuple[SiteGame, ...]:
        """The first page of everyone's finished games, as a sample of how the site describes a game."""
        self.progress("Reading some finished games from the site")
        return self._ask(address(self.url, games_query(gs="F")), read_page).games

    def first_games_of(self, name: str) -> tuple[SiteGame, ...]:
        """The first page of anyone's tournament, however many it has."""
        self.progress("Reading another tournament's games from the site")
        for encoding in _encodings(name):
            games = self._ask(address(self.url, games_query(to=name), encoding), read_page).games
            if not _are_of(name, games):
                raise SiteError(_IGNORED)
            if games:
                return games
        return ()

    def _games(
        self, query: Mapping[str, str], is_asked_for: Callable[[Page], bool], encoding: str = "utf-8"
    ) -> list[SiteGame]:
        games: dict[int, SiteGame] = {}
        number = pages = 1
        while number <= pages:
            self.progress("Reading games from the site" + (f", page {number} of {pages}" if number > 1 else ""))
            paged = {**query, "page": str(number)} if number > 1 else query
            url = address(self.url, paged, encoding)
            try:
                page = self._ask(url, read_page)
            except FaultyXml as error:
                raise FaultyXml(f"{error.message} Save {url} from a browser. {HOW_TO_MEND}") from None
            except TurnedAway as error:
                raise TurnedAway(
                    f"{error.message} Open {address(self.url, query, encoding)} in your browser and save what it "
                    "shows. Then choose From a saved reply in the app, or run: middleground sync --file FILE"
                ) from None
            if not is_asked_for(page):
                raise SiteError(_IGNORED)
            if page.of > MAX_PAGES:
                raise SiteError(
                    f"The site lists {page.of:,} pages of games, and the limit is {MAX_PAGES}. "
                    "It may have ignored the request's filter."
                )
            if page.games and page.number != number:
                raise SiteError(f"The site sent page {page.number} of its list when asked for page {number}.")
            games |= {game.number: game for game in page.games}
            number, pages = number + 1, page.of
        if len(games) < page.total:
            raise SiteError(f"The site's list was cut short: it has {len(games)} of {page.total} games. Try again.")
        return list(games.values())

    def _players(self, key: str, values: Iterable[str], encoding: str) -> list[SitePlayer]:
        found = []
        batches = list(self._batches(values))
        while batches:
            batch = batches.pop(0)
            self.progress(f"Looking up {plural(len(batch), 'player')} on the site")
            try:
                found += self._ask(address(self.url, {"mode": "player", key: ",".join(batch)}, encoding), read_players)
            except NoSuchPlayer:  # one unknown name must not hide the others
                half = len(batch) // 2
                if half:
                    batches += [batch[:half], batch[half:]]
            except TurnedAway as error:
                advice = "You can go on without it: look players up in your browser, and enter their scores yourself."
                raise TurnedAway(f"{error.message} {advice}") from None
        return found

    def _batches(self, values: Iterable[str]) -> Iterator[list[str]]:
        room = MAX_ADDRESS - len(self.url) - 50
        batch: list[str] = []
        length = 0
        for value in values:
            size = len(quote(value, safe="")) + 1
            if batch and (len(batch) == MAX_BATCH or length + size > room):
                yield batch
                batch, length = [], 0
            batch.append(value)
            length += size
        if batch:
            yield batch

    def _ask(self, url: str, read: Callable[[bytes], T]) -> T:
        if not url.lower().startswith(("http://", "https://")):
            raise SiteError(f"MIDDLEGROUND_SITE_URL must be a whole web address, not {quoted(self.url, 100)}.")
        for pause in self.pauses:
            try:
                return read(self._get(url))
            except Interrupted as error:
                pause = max(pause, error.pause)
                if pause > MAX_PAUSE:
                    raise
                self.progress(f"{error.message.removesuffix(' Try again later.')} Trying again in {pause:g} s")
                self.sleep(pause)
        return read(self._get(url))

    def _get(self, url: str) -> bytes:
        self.wait_for_turn()
        response, body = fetch(url, self.seconds)
        status = response.status_code
        self.keep(Reply(url, status, response.headers.get("Content-Type", ""), body))
        if status == 200:
            return xml_of(body, response.charset_encoding)
        text = body.decode("latin-1")
        check_maintenance(text)
        if response.is_redirect:
            where = quoted(response.headers.get("Location", ""), 200)
            raise SiteError(f"The site sends us on to {where}. If its API has moved, set MIDDLEGROUND_SITE_URL.")
        if status in (401, 403):
            raise TurnedAway(f"The site turned Middleground away (HTTP {status}).")
        if status not in (408, 429) and status < 500:
            raise SiteError(f"The site refused the request (HTTP {status}).")
        trouble = "is getting too many requests" if status == 429 else "has a fault"
        kind = InterruptedByPage if is_web_page(text) else Interrupted
        error = kind(f"The site {trouble} (HTTP {status}).")
        with suppress(ValueError):
            error.pause = int(response.headers.get("Retry-After", ""))
        raise error


def _encodings(text: str) -> list[str]:
    """The encodings in which to try `text` in an address, since it is not known which the site expects."""
    fits_latin_1 = all(ord(character) < 256 for character in text)
    return ["utf-8", "latin-1"] if fits_latin_1 and not text.isascii() else ["utf-8"]


def _are_of(name: str, games: Sequence[SiteGame]) -> bool:
    """Whether the site kept to the filter: most of the games are of a tournament with that name in its own."""
    named = [game for game in games if _ascii_letters(name) in _ascii_letters(game.tournament)]
    return len(named) >= len(games) / 2


def _ascii_letters(text: str) -> str:
    # The site may garble accents, which doesn't mean that it ignored the filter.
    return "".join(each for each in name_key(text) if each.isascii() and each.isalnum())
