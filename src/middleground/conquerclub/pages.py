"""The site's pages that an organiser works on. They stand beside its API, so MIDDLEGROUND_SITE_URL moves them too."""

from dataclasses import dataclass
from urllib.parse import urljoin

from middleground.conquerclub.api.addresses import address, api_url


@dataclass(frozen=True, slots=True)
class SitePages:
    form: str  # creates a game
    waiting: str  # the games that have not begun, where players are invited
    finder: str  # lists a tournament's games


def site_pages(tournament: str) -> SitePages:
    page = urljoin(api_url(), "player.php")
    return SitePages(
        address(page, {"mode": "start"}),
        address(page, {"mode": "mygames2"}),
        address(page, {"submit": "Search", "to": tournament}),
    )
