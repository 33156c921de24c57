"""The organiser's console: what each of its pages shows."""

from collections import Counter
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from middleground.app.access import tokens
from middleground.app.agenda.checklist import states, what_is_next
from middleground.app.agenda.warnings import last_posted, quiet_thread
from middleground.app.site.chasing import target_messages, unjoined_messages
from middleground.app.site.last_sync import Report, begun_on_the_site, last_report
from middleground.app.site.sync_job import current_job
from middleground.app.stored import StoredTournament, now
from middleground.app.thread.pastes import to_paste
from middleground.app.thread.posts import compose, for_others
from middleground.app.tournaments.editions import LAST_EDITION
from middleground.app.tournaments.preferences import preferences
from middleground.conquerclub.matching.labels import site_label
from middleground.engine.history.log import standing
from middleground.engine.model.player import PlayerId, eligibility
from middleground.engine.model.progress import can_close, can_replace_players, needed_games, silent_holders
from middleground.engine.text import join_words
from middleground.present.corrections import pending_lines, public_record
from middleground.present.forum.invitation import invitation
from middleground.present.forum.messages import privileges_message
from middleground.present.forum.posts import KINDS, current_kind
from middleground.present.rules import conditions
from middleground.present.site.cards import creation_order
from middleground.present.site.invitations import reinvitations
from middleground.present.site.states import AMISS, STATE_WORDS, GameStates, round_tally
from middleground.present.views import games
from middleground.present.views.clock import waiting_holders
from middleground.present.views.entrants import by_listing, entry_words
from middleground.present.views.narrative import entries
from middleground.present.views.news import news
from middleground.present.views.stage import verdict_sentence
from middleground.present.views.status import by_place, holdups, probable_dropouts, standing_note
from middleground.present.views.targets import aims
from middleground.readers.tables import whole_number
from middleground.web.addresses import hosted, link, origin
from middleground.web.background import odds_now_or_soon
from middleground.web.console_request import ConsoleRequest, organisers_only
from middleground.web.forms.access import AddOrganiser
from middleground.web.forms.corrections import Correct
from middleground.web.forms.rounds import Link, Remake, Unlink, Void
from middleground.web.forms.settings import Options
from middleground.web.forms.signups import Signup
from middleground.web.pages.cue import cue_card
from middleground.web.pages.public import page_context

Context = dict[str, Any]

OLD_SYNC = timedelta(hours=1)
RECENT = 30


def console_page(console: ConsoleRequest, name: str, context: Context, status: int = 200) -> HttpResponse:
    stored = console.stored
    common = {
        **page_context(stored),
        "practice": console.row.practice,
        "tab": name,
        "tabs": [page for page in PAGES if page != "cue"],
        "with_dropouts": games.games_with_dropouts(stored.t, begun_on_the_site(stored.slug))
        if stored.t.board.exits
        else [],
        "absent": probable_dropouts(stored.t),
        "do": reverse("today", args=[stored.slug]) + "do/",
        "undoable": len(standing(stored.log)) > 1,
    }
    return render(console.request, f"console/{name}.html", common | context, status=status)


def _today(console: ConsoleRequest) -> Context:
    stored, t = console.stored, console.t
    report, posted = last_report(stored), last_posted(stored)
    odds_now_or_soon(stored)
    to_holders, to_players = (
        target_messages(stored, lambda each: _own_link(console, each)),
        unjoined_messages(stored, report=report),
    )
    return {
        "step": what_is_next(stored, report),
        "tally": round_tally(t, states(stored, report)),
        "verdict": verdict_sentence(t, t.board.verdict),
        **_sync_box(console, report),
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


def _sync_box(console: ConsoleRequest, report: Report) -> Context:
    return {"report": report, "synced_at": report.at, "job": current_job(console.row.slug)}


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


def _own_link(console: ConsoleRequest, player: PlayerId) -> str:
    token = tokens.player_tokens(console.row).get(player)
    return for_others(link(origin(console.request), token)) if token else ""


def _games(console: ConsoleRequest) -> Context:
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


def _results(console: ConsoleRequest) -> Context:
    t, number = console.t, _round_asked(console)
    rounds = games.rounds_numbered(t, number)
    return {
        "rounds": [(each, games.sections(t, each)) for each in rounds],
        "number": number,
        "numbers": [each.number for each in t.rounds if not each.stage],
        "shown": rounds[0].number if rounds else None,
        "holdups": holdups(t),
        "needed": len(needed_games(t)),
        "silent": join_words(t.names(silent_holders(t)), most=3),
        "can_close": can_close(t),
        "aims": aims(t),
        **_sync_box(console, last_report(console.stored)),
    }


def _round_asked(console: ConsoleRequest) -> int | None:
    return whole_number(console.request.GET.get("round") or console.request.POST.get("round") or "")


def _players(console: ConsoleRequest) -> Context:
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
    }


def _posts(console: ConsoleRequest) -> Context:
    stored, t = console.stored, console.t
    kinds = {name: kind.label for name, kind in KINDS.items() if kind.fits(t)}
    kind = asked if (asked := console.request.GET.get("kind")) in kinds else current_kind(t)
    messages = [
        *target_messages(stored, lambda each: _own_link(console, each)).items(),
        *unjoined_messages(stored).items(),
    ]
    return {
        "kinds": kinds,
        "kind": kind,
        "label": kinds[kind],
        "note_rounds": sorted({*(each.number for each in t.rounds), *t.round_notes, t.round_at_hand}),
        "here": console.request.get_full_path(),
        "odds_due": odds_now_or_soon(stored).due and t.phase != "finished" and preferences(stored).post_odds,
        "parts": compose(stored, kind, _round_asked(console)),
        "numbers": [each.number for each in t.rounds if each.closing and not each.stage and kind == "results"],
        "private": [message for _, message in messages],
    }


def _history(console: ConsoleRequest) -> Context:
    log = console.stored.log
    return {
        "entries": entries(log, len(log) - RECENT)[::-1],
        "more": len(log) > RECENT,
        "rulings": public_record(console.t),
    }


def _settings(console: ConsoleRequest) -> Context:
    return {
        "options": Options(console),
        "add_organiser": AddOrganiser(console),
        "organisers": list(console.row.organisers.order_by("username")) or [console.user],
        "api_tokens": [
            (each, tokens.text_of(each) if each.user == console.user else "")
            for each in tokens.live("api").filter(tournament=console.row).select_related("user")
        ],
    }


PAGES: Mapping[str, Callable[[ConsoleRequest], Context]] = {
    "today": _today,
    "games": _games,
    "cue": cue_card,
    "results": _results,
    "players": _players,
    "posts": _posts,
    "history": _history,
    "settings": _settings,
}


@require_safe
@organisers_only
def page(console: ConsoleRequest, name: str) -> HttpResponse:
    return console_page(console, name, PAGES[name](console))


@require_safe
@organisers_only
def sync_status(console: ConsoleRequest) -> HttpResponse:
    """Only the sync's own line, so that watching it disturbs nothing else on the page."""
    slug, back = console.row.slug, console.request.GET.get("back", "")
    context = {"slug": slug, "do": reverse("today", args=[slug]) + "do/", "tab": back if back in PAGES else "today"}
    return render(
        console.request, "parts/sync_status.html", context | {"job": current_job(slug), "just_finished": True}
    )


@require_safe
@organisers_only
def game(console: ConsoleRequest, id: str) -> HttpResponse:
    t = console.t
    found = t.game(id)
    is_open = not found.result and not t.round_of(found.match).closing
    offered = {
        Correct: found.result,
        Link: not found.number,
        Unlink: found.number,
        Remake: is_open and (found.number or found.match.is_group),
        Void: not found.result,
    }
    context = {
        "game": found,
        "versus": games.versus(t, found),
        "forfeits": []
        if found.result or found.match.is_group
        else [t.names(found.players), t.names(found.players)[::-1]],
        "forms": [form(console, initial={"game": found.id}) for form, fits in offered.items() if fits],
    }
    return console_page(console, "game", context)
