"""Reading the site's list of maps."""

from typing import NamedTuple

from middleground.conquerclub.api.errors import SiteError
from middleground.conquerclub.api.markup import check_maintenance, parse
from middleground.engine.text import MAX_TITLE, tidy


class SiteMap(NamedTuple):
    title: str
    closed: bool  # no new game can be made on it


def read_maps(data: bytes) -> list[SiteMap]:
    root = parse(data)
    maps = []
    for element in root.findall("maps/map"):
        title = tidy(element.findtext("title", "")[:MAX_TITLE])
        if title and title.isprintable():
            maps.append(SiteMap(title, closed=element.findtext("status", "").strip().upper() == "C"))
    if not maps:
        check_maintenance("".join(root.itertext()))
        raise SiteError("The reply has no list of maps.")
    return maps
