"""Lists of games that were saved from a browser."""

from collections.abc import Sequence
from typing import NamedTuple

from middleground.conquerclub.api.addresses import games_address
from middleground.conquerclub.api.errors import FaultyXml, SiteError
from middleground.conquerclub.api.markup import HOW_TO_MEND
from middleground.conquerclub.api.records import Page, SiteGame
from middleground.conquerclub.api.replies import read_page
from middleground.conquerclub.matching.snapshot import site_name
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import quoted


class SavedFile(NamedTuple):
    name: str
    data: bytes


class SavedGames(NamedTuple):
    games: list[SiteGame]
    partial: bool  # some of the list's pages or games are missing


def read_saved(t: Tournament, files: Sequence[SavedFile]) -> SavedGames:
    pages: list[Page] = []
    games: list[SiteGame] = []
    for name, data in files:
        try:
            page = read_page(data)
            _check_names(t, page)
        except FaultyXml as error:
            raise FaultyXml(f"{quoted(name, 200)}: {error.message} {HOW_TO_MEND}") from None
        except SiteError as error:
            advice = f"Open {games_address(site_name(t))} and save what it shows."
            raise SiteError(f"{quoted(name, 200)}: {error.message} {advice}") from None
        pages.append(page)
        games += page.games
    lacking = len({page.number for page in pages}) < max((page.of for page in pages), default=0)
    short = len({game.number for game in games}) < max((page.total for page in pages), default=0)
    return SavedGames(games, partial=lacking or short)


def _check_names(t: Tournament, page: Page) -> None:
    names: set[str] = set()
    for game in page.games:
        names.update(game.names)
    if names and all(name.isdecimal() for name in names) and names.isdisjoint(t.by_name()):
        raise SiteError("The reply gives players' ids in place of their names.")
