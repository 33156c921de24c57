"""History: the latest actions, and the rulings."""

from middleground.present.corrections import public_record
from middleground.present.views.narrative import entries
from middleground.web.console_request import ConsoleRequest
from middleground.web.pages.tabs import Context

RECENT = 30


def context(console: ConsoleRequest) -> Context:
    log = console.stored.log
    return {
        "entries": entries(log, len(log) - RECENT)[::-1],
        "more": len(log) > RECENT,
        "rulings": public_record(console.t),
    }
