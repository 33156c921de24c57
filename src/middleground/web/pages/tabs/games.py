"""Games: the open round's games, and which of them are still to be created."""

from collections import Counter

from middleground.app.agenda.checklist import states
from middleground.conquerclub.matching.labels import site_label
from middleground.present.site.cards import creation_order
from middleground.present.site.states import AMISS, STATE_WORDS, GameStates, round_tally
from middleground.present.views import games
from middleground.present.views.targets import aims
from middleground.web.console_request import ConsoleRequest
from middleground.web.pages.tabs import Context


def context(console: ConsoleRequest) -> Context:
    t = console.t
    to_remake = {game.id for game, _ in games.games_with_dropouts(t)}
    state_of = states(console.stored)
    in_order = [] if console.row.practice else [game for game in creation_order(t) if game.id not in to_remake]
    to_create = [game for game in in_order if state_of[game.id] == "uncreated"]
    drawn = {game.match.label for game in t.games.values()}

    def row(view: games.MatchView) -> Context:
        sides = games.sides_of(t, view.to_seat)
        return {
            "view": view,
            "id": view.match.label,
            "label": site_label(t, view.match),
            "sides": sides,
            "seats": sum(map(len, sides)),
            "to_create": [game for game in view.games if game in to_create],
            "states": _state_chips(view, state_of),
            "amiss": any(state_of[game.id] in AMISS for game in view.games),
            "to_remake": view.games[0].id in to_remake,
        }

    sections = games.sections(t, t.current) if t.current else []
    return {
        "sections": [(section.heading, list(map(row, section.matches))) for section in sections],
        "settings": games.settings_lines(t),
        "site_name": t.site_name or t.name,
        "to_create": to_create,
        "amiss": AMISS,
        "counts": Counter(state_of.values()),
        "tally": round_tally(t, state_of),
        "skips": any(match.round == t.round and match.label not in drawn for match in t.remembered.matches),
        "aims": aims(t),
    }


def _state_chips(view: games.MatchView, state_of: GameStates) -> list[Context]:
    """One for each state that a match's needed games are in. It names its games unless they are the whole match."""
    chips = []
    for state, words in STATE_WORDS.items():
        ids = [game.id for game in view.needed if state_of[game.id] == state]
        if ids:
            chips.append({"state": state, "words": words, "ids": ids if len(ids) < len(view.games) else []})
    return chips
