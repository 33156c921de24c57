"""Results: a round's games, for recording who won."""

from middleground.app.agenda.checklist import states
from middleground.app.agenda.targets import early_targets
from middleground.app.site.last_sync import last_report
from middleground.engine.model.progress import can_close, needed_games, silent_holders
from middleground.engine.text import join_words
from middleground.present.views import games
from middleground.present.views.status import holdups
from middleground.present.views.targets import aims, early_aims
from middleground.web.console_request import ConsoleRequest
from middleground.web.pages.tabs import Context
from middleground.web.pages.tabs.shared import round_asked, sync_box


def context(console: ConsoleRequest) -> Context:
    t, number = console.t, round_asked(console)
    rounds = games.rounds_numbered(t, number)
    report = last_report(console.stored)
    state_of = states(console.stored, report)
    return {
        "rounds": [(each, games.sections(t, each, states=state_of)) for each in rounds],
        "number": number,
        "numbers": [each.number for each in t.rounds if not each.stage],
        "shown": rounds[0].number if rounds else None,
        "holdups": holdups(t),
        "needed": len(needed_games(t)),
        "silent": join_words(t.names(silent_holders(t)), most=3),
        "can_close": can_close(t),
        "aims": [*aims(t), *early_aims(t, early_targets(console.stored))],
        **sync_box(console, report),
    }
