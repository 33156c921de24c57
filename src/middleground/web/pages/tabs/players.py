"""Players: the sign-up list, or who is seated."""

from typing import NamedTuple

from middleground.app.access import tokens
from middleground.app.tournaments.editions import LAST_EDITION
from middleground.engine.model.places import Standing
from middleground.engine.model.player import Eligibility, Player, eligibility
from middleground.engine.model.progress import can_replace_players
from middleground.engine.model.tournament import Tournament
from middleground.present.forum.invitation import invitation
from middleground.present.views.entrants import by_listing, entry_words
from middleground.present.views.status import by_place, standing_note
from middleground.web.addresses import hosted, link, origin
from middleground.web.company import alone
from middleground.web.console_request import ConsoleRequest
from middleground.web.forms.signups import Signup
from middleground.web.pages.tabs import Context


class Unseated(NamedTuple):
    player: Player
    words: str
    eligibility: Eligibility


class Seated(NamedTuple):
    standing: Standing
    note: str
    link: str  # their private one, if they have it


def context(console: ConsoleRequest) -> Context:
    t = console.t
    links = {
        player: link(origin(console.request), token) for player, token in tokens.player_tokens(console.row).items()
    }
    standings = by_place(t) if t.seats else []
    last = LAST_EDITION.get(console.row.slug)
    return {
        "last_edition": last,
        "invited": last and ["\n".join(last.accounts)],
        "invitation": last and [invitation(t, last)],
        "signup": Signup(console),
        "entered": len(t.listed_as("entered")),
        "entrants": [_unseated(t, each) for each in by_listing(t) if each.id not in t.seats],
        "seated": [Seated(each, standing_note(t, each), links.get(each.player, "")) for each in standings],
        "replaceable": can_replace_players(t),
        "hosted": hosted(),
        "offers_links": bool(links) or "links" in console.request.GET or not alone(),
    }


def _unseated(t: Tournament, player: Player) -> Unseated:
    return Unseated(player, entry_words(t, player), eligibility(t.rules, player))
