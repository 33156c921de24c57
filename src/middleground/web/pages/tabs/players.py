"""Players: the sign-up list, or who is seated."""

from middleground.app.access import tokens
from middleground.app.tournaments.editions import LAST_EDITION
from middleground.engine.model.player import eligibility
from middleground.engine.model.progress import can_replace_players
from middleground.present.forum.invitation import invitation
from middleground.present.views.entrants import by_listing, entry_words
from middleground.present.views.status import by_place, standing_note
from middleground.web.addresses import hosted, link, origin
from middleground.web.company import alone
from middleground.web.console_request import ConsoleRequest
from middleground.web.forms.signups import Signup
from middleground.web.pages.tabs import Context


def context(console: ConsoleRequest) -> Context:
    t, links = console.t, tokens.player_tokens(console.row)
    last = LAST_EDITION.get(console.row.slug)
    return {
        "last_edition": last,
        "invited": last and ["\n".join(last.accounts)],
        "invitation": last and [invitation(t, last)],
        "signup": Signup(console),
        "entered": len(t.listed_as("entered")),
        "entrants": [
            (each, entry_words(t, each), eligibility(t.rules, each)) for each in by_listing(t) if each.id not in t.seats
        ],
        "seated": [
            (
                each,
                standing_note(t, each),
                link(origin(console.request), links[each.player]) if each.player in links else "",
            )
            for each in (by_place(t) if t.seats else [])
        ],
        "replaceable": can_replace_players(t),
        "hosted": hosted(),
        "offers_links": bool(links) or "links" in console.request.GET or not alone(),
    }
