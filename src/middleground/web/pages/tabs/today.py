"""Today: what the organiser has to do now."""

from typing import NamedTuple

from middleground.app.agenda.tasks import situation_of
from middleground.app.odds import odds_now_or_soon
from middleground.app.site.chasing import target_messages, unjoined_messages
from middleground.app.site.last_sync import Report, last_report
from middleground.app.stored import StoredTournament, now
from middleground.app.thread.pastes import to_paste
from middleground.app.watching.watch import sync_is_due, would_reverse_an_undo
from middleground.conquerclub.matching.snapshot import site_name
from middleground.conquerclub.pages import site_pages
from middleground.present.agenda.agenda import agenda
from middleground.present.agenda.task import Task
from middleground.present.agenda.thread import thread_address
from middleground.present.corrections import pending_lines
from middleground.present.forum.messages import Message, privileges_message
from middleground.present.rules import conditions
from middleground.present.site.states import round_tally
from middleground.present.views.stage import verdict_sentence
from middleground.web.console_request import ConsoleRequest
from middleground.web.pages.tabs import Context
from middleground.web.pages.tabs.shared import own_link, sync_box


class Place(NamedTuple):
    """A part of Today itself, which a task's button goes to."""

    anchor: str
    label: str


class Item(NamedTuple):
    task: Task
    messages: list[Message]  # to the players whom it concerns
    place: Place | None


_PLACES = {
    "finding": Place("sync", "Settle it"),
    "sync": Place("sync", "Go to the sync"),
    "paste": Place("pastes", "Go to the posts"),
}


def context(console: ConsoleRequest) -> Context:
    stored, t = console.stored, console.t
    report = last_report(stored)
    odds_now_or_soon(stored)
    situation = situation_of(stored, report)
    tasks = agenda(situation, now())
    first, *others = _items(console, tasks, report)
    return {
        "first": first,
        "also_now": [item for item in others if item.task.now],
        "later": [item for item in others if not item.task.now],
        "waiting_tab": site_pages(site_name(t)).waiting,
        "tally": round_tally(t, situation.states),
        "verdict": verdict_sentence(t, t.board.verdict),
        **sync_box(console, report),
        "sync_now": console.request.method == "GET" and _syncs_on_opening(stored, report, tasks),
        "how_to_ask": conditions.HOW_TO_ASK,
        "site_warnings": conditions.warnings(t.rules, len(t.listed_as("entered")) if t.seats else None),
        "pending": pending_lines(t),
        "pastes": to_paste(stored, situation.postings),
    }


def _items(console: ConsoleRequest, tasks: list[Task], report: Report) -> list[Item]:
    stored, t = console.stored, console.t
    to_holders = target_messages(stored, lambda each: own_link(console, each))
    to_invite = unjoined_messages(stored, report=report)
    items = []
    for task in tasks:
        messages = []
        if task.kind == "target" and not stored.practice:
            messages = [to_holders[t.player(name).id] for name in task.players]
        elif task.kind == "invite":
            messages = [to_invite[name] for name in task.players]
        elif task.kind == "privileges":
            messages = [privileges_message(t, thread_address(stored.log))]
        items.append(Item(task, messages, _PLACES.get(task.kind)))
    return items


def _syncs_on_opening(stored: StoredTournament, report: Report, tasks: list[Task]) -> bool:
    """Whether the page starts a sync itself, as when the app has just started or the computer has woken."""
    return sync_is_due(stored, report, tasks) and not would_reverse_an_undo(stored, report)
