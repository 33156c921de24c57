"""Where the site's API is, and how it is asked."""

import os
from collections.abc import Mapping
from urllib.parse import quote, urlencode

_SITE = "https://www.conquerclub.com"
SITE_URL = f"{_SITE}/api.php"
GAME_PAGE = f"{_SITE}/game.php?game="  # other people follow it, so MIDDLEGROUND_SITE_URL doesn't move it


def api_url() -> str:
    return os.environ.get("MIDDLEGROUND_SITE_URL", "").strip() or SITE_URL


def address(url: str, query: Mapping[str, str], encoding: str = "utf-8") -> str:
    return f"{url}{'&' if '?' in url else '?'}{urlencode(query, safe=',', encoding=encoding, quote_via=quote)}"


def games_query(**filters: str) -> dict[str, str]:
    return {"mode": "gamelist", **filters, "names": "Y", "events": "Y"}


def games_address(name: str) -> str:
    """To open in a browser and save, for `sync --file`."""
    return address(api_url(), games_query(to=name))
