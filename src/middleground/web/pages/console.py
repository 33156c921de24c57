"""The organiser's console: what each of its pages shows."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from middleground.engine.events import Closed, Created, Seated
from middleground.engine.log import standing
from middleground.engine.player import PlayerId, eligibility
from middleground.engine.progress import can_close, needed_games, silent_holders
from middleground.engine.seating import is_round_one
from middleground.formats.forum.posts import KINDS, current_kind, title
from middleground.formats.tables import whole_number
from middleground.services import tokens
from middleground.services.actions import Record, now
from middleground.services.chasing import target_messages, unjoined_messages
from middleground.services.checklist import ticks
from middleground.services.posts import compose, for_others
from middleground.services.reminders import last_posted, quiet_thread
from middleground.services.sync import last_report
from middleground.views import games
from middleground.views.checklist import unticked
from middleground.views.clock import waiting_holders
from middleground.views.consequences import pending_lines, public_record
from middleground.views.entrants import by_listing, entry_words
from middleground.views.narrative import entries
from middleground.views.news import news
from middleground.views.stage import verdict_sentence
from middleground.views.status import by_place, holdups, next_step, standing_note
from middleground.views.targets import aims
from middleground.web.addresses import hosted, link, origin
from middleground.web.background import odds_now_or_soon
from middleground.web.forms.access import AddOrganiser
from middleground.web.forms.mending import Correct
from middleground.web.forms.players import Signup
from middleground.web.forms.rounds import Link, Remake, Void
from middleground.web.forms.settings import Options
from middleground.web.pages.public import page_context
from middleground.web.visit import Visit, organisers_only

Context = dict[str, Any]

OLD_SYNC = timedelta(hours=1)
RECENT = 30


def console_page(visit: Visit, name: str, context: Context, status: int = 200) -> HttpResponse:
    record = visit.record
    common = {
        **page_context(record),
        "practice": visit.row.practice,
        "tab": name,
        "tabs": PAGES,
        "with_dropouts": games.games_with_dropouts(record.t),
        "do": reverse("today", args=[record.slug]) + "do/",
        "undoable": len(standing(record.log)) > 1,
    }
    return render(visit.request, f"console/{name}.html", common | context, status=status)


def _today(visit: Visit) -> Context:
    record, t = visit.record, visit.t
    report, posted = last_report(record), last_posted(record)
    odds_now_or_soon(record)
    to_holders, to_players = (
        target_messages(record, lambda each: _own_link(visit, each)),
        unjoined_messages(record, report=report),
    )
    old = report.at is None or now() - report.at > OLD_SYNC or report.stale
    return {
        "step": next_step(t, record.log, ticks(record)),
        "verdict": verdict_sentence(t, t.board.verdict),
        "report": report,
        "sync_now": old and bool(needed_games(t)) and not visit.row.practice and visit.request.method == "GET",
        "unjoined": [(each, to_players[each.player]) for each in report.waiting.unjoined],
        "holders": [
            (t.name_of(each.player), each, to_holders[each.player]) for each in waiting_holders(t, record.log, now())
        ],
        "posted": posted,
        "unposted": t.phase in ("signup", "ready") and _last_milestone(record) > posted.position,
        "quiet": quiet_thread(record),
        "pending": pending_lines(t),
        "news": news(t, record.log, posted.position),
        "title": title(t),
        "first": compose(record, "first"),
        "update": compose(record, current_kind(t)),
        "update_label": KINDS[current_kind(t)].label,
    }


def _last_milestone(record: Record) -> int:
    """The position of the creation, the seating or the last close: each calls for a post."""
    milestones = (
        each for each in standing(record.log) if any(isinstance(e, Created | Seated | Closed) for e in each.events)
    )
    return max(each.position for each in milestones)


def _own_link(visit: Visit, player: PlayerId) -> str:
    token = tokens.player_tokens(visit.row).get(player)
    return for_others(link(origin(visit.request), token)) if token else ""


def _games(visit: Visit) -> Context:
    t, missing = visit.t, unticked(visit.t, visit.record.log, ticks(visit.record))
    labels = [game.match.label for game in missing]
    drawn = {game.match.label for game in t.games.values()}
    return {
        "sections": games.sections(t, t.current) if t.current else [],
        "settings": games.settings_lines(t),
        "site_name": t.site_name or t.name,
        "to_create": {game.id for game in missing},
        "skips": any(match.round == t.round and match.label not in drawn for match in t.past.matches),
        "open_labels": set(labels),
        "next_label": next(iter(labels), None),
        "aims": aims(t),
    }


def _results(visit: Visit) -> Context:
    t, number = visit.t, _round_asked(visit)
    rounds = games.rounds_numbered(t, number)
    return {
        "rounds": [(each, games.sections(t, each)) for each in rounds],
        "number": number,
        "numbers": [each.number for each in t.rounds if not each.stage],
        "shown": rounds[0].number if rounds else None,
        "holdups": holdups(t),
        "needed": len(needed_games(t)),
        "silent": len(silent_holders(t)),
        "can_close": can_close(t),
        "aims": aims(t),
        "report": last_report(visit.record),
    }


def _round_asked(visit: Visit) -> int | None:
    return whole_number(visit.request.GET.get("round") or visit.request.POST.get("round") or "")


def _players(visit: Visit) -> Context:
    t, links = visit.t, tokens.player_tokens(visit.row)
    return {
        "signup": Signup(visit),
        "entered": len(t.listed_as("entered")),
        "entrants": [
            (each, entry_words(t, each), eligibility(t.rules, each)) for each in by_listing(t) if each.id not in t.seats
        ],
        "seated": [
            (
                each,
                standing_note(t, each),
                link(origin(visit.request), links[each.player]) if each.player in links else "",
            )
            for each in (by_place(t) if t.seats else [])
        ],
        "replaceable": is_round_one(t),
        "hosted": hosted(),
    }


def _posts(visit: Visit) -> Context:
    record, t = visit.record, visit.t
    kinds = {name: kind.label for name, kind in KINDS.items() if kind.fits(t)}
    kind = asked if (asked := visit.request.GET.get("kind")) in kinds else current_kind(t)
    messages = [
        *target_messages(record, lambda each: _own_link(visit, each)).items(),
        *unjoined_messages(record).items(),
    ]
    return {
        "kinds": kinds,
        "kind": kind,
        "label": kinds[kind],
        "posts": kind != "title",
        "here": visit.request.get_full_path(),
        "odds_due": odds_now_or_soon(record).due and t.phase != "finished",
        "parts": compose(record, kind, _round_asked(visit)),
        "numbers": [each.number for each in t.rounds if each.closing and not each.stage] * (kind == "results"),
        "private": [(t.name_of(player), [text]) for player, text in messages],
    }


def _history(visit: Visit) -> Context:
    log = visit.record.log
    return {
        "entries": entries(log, len(log) - RECENT)[::-1],
        "more": len(log) > RECENT,
        "rulings": public_record(visit.t),
    }


def _settings(visit: Visit) -> Context:
    return {
        "options": Options(visit),
        "add_organiser": AddOrganiser(visit),
        "organisers": list(visit.row.organisers.order_by("username")) or [visit.user],
        "api_tokens": [
            (each, tokens.text_of(each) if each.user == visit.user else "")
            for each in tokens.live("api").filter(tournament=visit.row).select_related("user")
        ],
    }


PAGES: Mapping[str, Callable[[Visit], Context]] = {
    "today": _today,
    "games": _games,
    "results": _results,
    "players": _players,
    "posts": _posts,
    "history": _history,
    "settings": _settings,
}


@require_safe
@organisers_only
def page(visit: Visit, name: str) -> HttpResponse:
    return console_page(visit, name, PAGES[name](visit))


@require_safe
@organisers_only
def game(visit: Visit, id: str) -> HttpResponse:
    t = visit.t
    found = t.game(id)
    is_open = not found.result and not t.round_of(found.match).closing
    offered = {
        Correct: found.result,
        Link: not found.number,
        Remake: is_open and (found.number or found.match.is_group),
        Void: not found.result,
    }
    context = {
        "game": found,
        "versus": games.versus(t, found),
        "forfeits": []
        if found.result or found.match.is_group
        else [t.names(found.players), t.names(found.players)[::-1]],
        "forms": [form(visit, initial={"game": found.id}) for form, fits in offered.items() if fits],
    }
    return console_page(visit, "game", context)
