"""Today: what the organiser has to do now."""

from datetime import timedelta

from middleground.app.agenda.checklist import states, what_is_next
from middleground.app.agenda.warnings import last_posted, quiet_thread
from middleground.app.odds import odds_now_or_soon
from middleground.app.site.chasing import target_messages, unjoined_messages
from middleground.app.site.last_sync import Report, last_report
from middleground.app.site.sync_job import current_job
from middleground.app.stored import StoredTournament, now
from middleground.app.thread.pastes import to_paste
from middleground.engine.model.progress import needed_games
from middleground.present.corrections import pending_lines
from middleground.present.forum.messages import privileges_message
from middleground.present.rules import conditions
from middleground.present.site.invitations import reinvitations
from middleground.present.site.states import round_tally
from middleground.present.views.clock import waiting_holders
from middleground.present.views.news import news
from middleground.present.views.stage import verdict_sentence
from middleground.web.console_request import ConsoleRequest
from middleground.web.pages.tabs import Context
from middleground.web.pages.tabs.shared import own_link, sync_box

OLD_SYNC = timedelta(hours=1)


def context(console: ConsoleRequest) -> Context:
    stored, t = console.stored, console.t
    report, posted = last_report(stored), last_posted(stored)
    odds_now_or_soon(stored)
    to_holders = target_messages(stored, lambda each: own_link(console, each))
    to_players = unjoined_messages(stored, report=report)
    return {
        "step": what_is_next(stored, report),
        "tally": round_tally(t, states(stored, report)),
        "verdict": verdict_sentence(t, t.board.verdict),
        **sync_box(console, report),
        "sync_now": console.request.method == "GET" and _sync_is_due(stored, report),
        "unjoined": [(each, to_players[each.name]) for each in report.waiting.unjoined],
        "holders": [
            (t.name_of(each.player), each, to_holders[each.player]) for each in waiting_holders(t, stored.log, now())
        ],
        "reinvitations": reinvitations(report.waiting.unjoined, report.at or now()),
        "how_to_ask": conditions.HOW_TO_ASK,
        "site_warnings": conditions.warnings(t.rules, len(t.listed_as("entered")) if t.seats else None),
        "privileges": privileges_message(t),
        "posted": posted,
        "quiet": quiet_thread(stored),
        "pending": pending_lines(t),
        "news": news(t, stored.log, posted.position),
        **_ready_to_paste(stored),
    }


def _sync_is_due(stored: StoredTournament, report: Report) -> bool:
    """Never straight after an undo, which it would reverse; nor again soon after a try that failed or was held."""
    if stored.practice or not needed_games(stored.t) or stored.log[-1].undoes:
        return False
    job = current_job(stored.slug)
    if job and not job.recorded and now() - job.at < OLD_SYNC:
        return False
    return report.at is None or now() - report.at > OLD_SYNC or report.stale


def _ready_to_paste(stored: StoredTournament) -> Context:
    pastes = to_paste(stored)
    return {"pastes": pastes, "unposted": any(each.state == "due" and each.kind != "title" for each in pastes)}
