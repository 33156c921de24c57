"""Posts, pages and pictures read back into facts, as a player would read them. Players are given by id."""

import re
from html import unescape
from typing import NamedTuple

from bs4 import BeautifulSoup

from middleground.present.forum.posts import Extras, write_post
from middleground.present.views.teams import IN_SENTENCE, IN_TABLE, short_name
from middleground.web.pages.public import PAGES, page_html


class Line(NamedTuple):
    """A line of the standings, for a player who is still in."""

    place: int
    land: int
    live: str  # empty if the table has no live count
    middle: bool


def ids_by_name(t):
    """Each player by their whole name, and by the short ones that a team gets in a table or a sentence."""
    ids = {}
    for player in t.seats:
        for longest in (IN_TABLE, IN_SENTENCE, 1000):
            ids[short_name(t.players[player], longest)] = player
    return ids


def post(t, kind, **extras):
    return re.sub(r"\[/?(b|player)\]", "", "\n".join(write_post(t, kind, Extras(**extras))))


def post_standings(t, text):
    """The first table of standings. None if a sentence stands in its place, since everyone is alike."""
    below = text.partition("\nStandings\n")[2]
    if below.startswith("Each of the"):
        return None
    table = re.match(r"\[code\](.*?)\[/code\]", below, re.DOTALL)
    if not table:
        return {}
    heading, *rows = table[1].splitlines()
    lines = {}
    for row in rows:
        place, name, land, *rest = re.split(r"\s{2,}", row.strip())
        live = rest.pop(0) if "Live" in heading else ""
        lines[ids_by_name(t)[name]] = Line(int(place), int(land), live, rest == ["middle"])
    return lines


def page(stored, name, **parts):
    return BeautifulSoup(page_html(stored, name, PAGES[name](stored, **parts)), "html.parser").main


def words(element):
    return " ".join(element.get_text().split())


def linked_player(element):
    return int(element.find("a", class_="name")["href"].split("/")[-2])


def page_standings(main):
    table = main.find("table", class_="standings")
    lines = {}
    for row in table.find_all("tr", class_="alive"):
        place, name, land, *rest = map(words, row.find_all("td"))
        live = rest[0] if "Live" in words(table.thead) else ""
        lines[linked_player(row)] = Line(int(place), int(land), live, "holds the middle" in name)
    return lines


def page_departures(main):
    """How and when each player left, such as `dropped out after round 2`."""
    departures = {}
    for row in main.find("table", class_="standings").find_all("tr", class_=["eliminated", "withdrawn"]):
        found = re.search(r"(dropped )?out (in|after|before) round \d+", words(row))
        if found:  # or else they lost the tie-break
            departures[linked_player(row)] = found[0]
    return departures


def page_ledger(main):
    """Each player's territories at the end of the round."""
    rows = main.find("h3", string="Ledger").find_next("tbody").find_all("tr")
    return {linked_player(row): int(words(row.find_all(["th", "td"])[7])) for row in rows}


def page_fixtures(main):
    """Each match's entry, by its label."""
    return {words(label): label.find_parent("li") for label in main.find_all("span", class_="label")}


def description(svg):
    return unescape(re.search("<desc>(.*)</desc>", svg)[1])
