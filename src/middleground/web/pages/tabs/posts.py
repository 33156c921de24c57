"""Posts: every post and private message that fits the moment."""

from middleground.app.odds import odds_now_or_soon
from middleground.app.publishing.post_links import links
from middleground.app.site.chasing import target_messages, unjoined_messages
from middleground.app.thread.posts import compose
from middleground.app.tournaments.preferences import preferences
from middleground.present.forum.posts import KINDS, current_kind
from middleground.web.console_request import ConsoleRequest
from middleground.web.pages.tabs import Context
from middleground.web.pages.tabs.shared import own_link, round_asked


def context(console: ConsoleRequest) -> Context:
    stored, t = console.stored, console.t
    kinds = {name: kind.label for name, kind in KINDS.items() if kind.fits(t)}
    asked = console.request.GET.get("kind", "")
    kind = asked if asked in kinds else current_kind(t)
    to_holders = target_messages(stored, lambda each: own_link(console, each))
    return {
        "kinds": kinds,
        "kind": kind,
        "label": kinds[kind],
        "note_rounds": sorted({*(each.number for each in t.rounds), *t.round_notes, t.round_at_hand}),
        "here": console.request.get_full_path(),
        "odds_due": odds_now_or_soon(stored).due and t.phase != "finished" and preferences(stored).post_odds,
        "parts": compose(stored, kind, round_asked(console)),
        "round_shown": round_asked(console),
        "numbers": [each.number for each in t.rounds if each.closing and not each.stage and kind == "results"],
        "posts_have_picture": bool(links(stored).picture),
        "private": [*to_holders.values(), *unjoined_messages(stored).values()],
    }
