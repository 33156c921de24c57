"""Lists of maps as an organiser would type them."""

import re
from collections.abc import Iterable
from typing import Any

from middleground.engine.errors import BadRules
from middleground.engine.model.rules import MapList
from middleground.engine.text import quoted, tidy

_LIST = re.compile(r"(\d{1,3})(?: ?(?:to|or|[-–]) ?(\d{1,3}))?(?: players| seats)? ?:(.*)", re.I)


def read_maps(text: str) -> list[str]:
    """One a line, or with commas between them."""
    titles = map(tidy, re.split(r"[,;\r\n]", text))
    return [title for title in titles if title]


def read_map_lists(text: str) -> list[dict[str, Any]]:
    """Lines such as `4 to 6: Eurasia Mini, Dust Bowl`, as a rules file's `middle_maps`."""
    lists = []
    for line in filter(None, map(tidy, text.splitlines())):
        found = _LIST.fullmatch(line)
        if not found:
            raise BadRules(f"{quoted(line)} should be seats and their maps, as in: 4 to 6: Eurasia Mini, Dust Bowl")
        lists.append({"fewest": int(found[1]), "most": int(found[2] or found[1]), "maps": read_maps(found[3])})
    return lists


def write_map_lists(lists: Iterable[MapList]) -> str:
    return "\n".join(f"{each.fewest} to {each.most}: {', '.join(each.maps)}" for each in lists)
