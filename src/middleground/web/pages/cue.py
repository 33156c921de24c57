"""The cue card: a narrow page that sits beside the site's form and shows one game to create at a time."""

from dataclasses import asdict
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from middleground.app.agenda.checklist import states
from middleground.app.site.last_sync import last_report
from middleground.app.site.sync_job import current_job
from middleground.app.stored import StoredTournament
from middleground.conquerclub.matching.snapshot import site_name
from middleground.conquerclub.pages import site_pages
from middleground.engine.model.progress import silent_holders
from middleground.present.site.cards import Card, cards
from middleground.present.site.states import CONFIRMED, is_created
from middleground.web.console_request import ConsoleRequest

_SCRIPT = files("middleground.web") / "static/middleground/bookmark.js"


def cue_card(console: ConsoleRequest) -> dict[str, Any]:
    stored, t = console.stored, console.t
    if stored.practice or not t.current:
        return {}
    report = last_report(stored)
    deck = cards(t, states(stored, report))
    return {
        "cards": deck,
        "data": [asdict(card) for card in deck],
        "created": sum(is_created(t.games[card.id], card.state) for card in deck),
        "to_create": sum(card.state == "uncreated" for card in deck),
        "confirmed": sum(card.state in CONFIRMED for card in deck),
        "missing": [card for card in deck if card.state == "missing" and card.number is None],
        "first": _first_made(stored, deck),
        "report": report,
        "synced_at": report.at,
        "job": current_job(stored.slug),
        "silent": t.names(silent_holders(t)),
        "site": site_pages(site_name(t)),
        "bookmark": "javascript:" + quote(_SCRIPT.read_text(encoding="utf-8"), safe="()[]{}=,;:.!?&|*+/$"),
    }


def _first_made(stored: StoredTournament, deck: list[Card]) -> Card | None:
    """The game to check before the rest are made the same way: the tournament's first, until a second match is made."""
    made = [card for card in deck if card.state != "uncreated"]
    if len(stored.t.rounds) > 1 or len(made) == len(deck) or len({card.match for card in made}) != 1:
        return None
    return made[0]
