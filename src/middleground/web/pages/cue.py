"""The cue card: a narrow page that sits beside the site's form and shows one game to create at a time."""

from collections import Counter
from dataclasses import asdict
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from middleground.app.checklist import ticked_by, ticked_games
from middleground.app.site.last_sync import last_report
from middleground.app.site.sync_job import current_job
from middleground.conquerclub.matching.snapshot import site_name
from middleground.conquerclub.pages import site_pages
from middleground.engine.model.progress import silent_holders
from middleground.present.site.cards import cards
from middleground.web.console_request import ConsoleRequest

_SCRIPT = files("middleground.web") / "static/middleground/bookmark.js"


def cue_card(console: ConsoleRequest) -> dict[str, Any]:
    stored, t = console.stored, console.t
    if stored.practice or not t.current:
        return {}
    report = last_report(stored)
    looked_for = ticked_by(stored, report.at) if report.at else set()
    missing = looked_for & {wait.game for wait in report.waiting.uncreated}
    deck = cards(t, ticked_games(stored), missing, report.findings)
    counts = Counter(card.state for card in deck)
    return {
        "cards": deck,
        "data": [asdict(card) for card in deck],
        "counts": counts,
        "created": len(deck) - counts["todo"] - counts["missing"],
        "missing": [card for card in deck if card.state == "missing"],
        "report": report,
        "synced_at": report.at,
        "job": current_job(stored.slug),
        "silent": t.names(silent_holders(t)),
        "site": site_pages(site_name(t)),
        "bookmark": "javascript:" + quote(_SCRIPT.read_text(encoding="utf-8"), safe="()[]{}=,;:.!?&|*+/$"),
    }
