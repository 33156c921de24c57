"""The page for "I'm away until…"."""

from middleground.app.thread.away import MAX_CO_HOST, prepare
from middleground.engine.errors import Refusal
from middleground.present.agenda.away import HANDING_OVER
from middleground.web.console_request import ConsoleRequest
from middleground.web.pages.tabs import Context


def context(console: ConsoleRequest) -> Context:
    until, co_host = console.request.GET.get("until", ""), console.request.GET.get("co_host", "")
    asked = {"until": until, "co_host": co_host, "longest_name": MAX_CO_HOST}
    if not until:
        return asked
    try:
        absence, notice = prepare(console.stored, until, co_host)
    except Refusal as refusal:
        return asked | {"refusal": refusal.message}
    return asked | {"absence": absence, "notice": [notice], "handing_over": HANDING_OVER}
