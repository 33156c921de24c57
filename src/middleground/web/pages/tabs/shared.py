"""What more than one tab needs."""

from middleground.app.access import tokens
from middleground.app.site.last_sync import Report
from middleground.app.site.sync_job import current_job
from middleground.app.thread.posts import for_others
from middleground.engine.model.player import PlayerId
from middleground.readers.tables import whole_number
from middleground.web.addresses import link, origin
from middleground.web.console_request import ConsoleRequest
from middleground.web.pages.tabs import Context


def sync_box(console: ConsoleRequest, report: Report) -> Context:
    return {"report": report, "synced_at": report.at, "job": current_job(console.row.slug)}


def own_link(console: ConsoleRequest, player: PlayerId) -> str:
    token = tokens.player_tokens(console.row).get(player)
    return for_others(link(origin(console.request), token)) if token else ""


def round_asked(console: ConsoleRequest) -> int | None:
    """The round to show. It is read from the address alone: a form's `round` is the one that its action is about."""
    return whole_number(console.request.GET.get("round", ""))
