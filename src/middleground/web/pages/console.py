"""The organiser's console: the frame around its pages, and their routes."""

from collections.abc import Callable, Mapping

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from middleground.app.site.last_sync import begun_on_the_site
from middleground.app.site.sync_job import current_job
from middleground.engine.history.log import standing
from middleground.present.agenda.thread import thread_address
from middleground.present.views.games import games_with_dropouts, versus
from middleground.web.console_request import ConsoleRequest, organisers_only
from middleground.web.forms.corrections import Correct
from middleground.web.forms.rounds import Link, Remake, Unlink, Void
from middleground.web.pages import away
from middleground.web.pages.cue import cue_card
from middleground.web.pages.public import page_context
from middleground.web.pages.tabs import Context, games, history, players, posts, results, settings, today


def console_page(console: ConsoleRequest, name: str, context: Context, status: int = 200) -> HttpResponse:
    stored = console.stored
    with_dropouts = games_with_dropouts(stored.t, begun_on_the_site(stored.slug)) if stored.t.board.exits else []
    common = {
        **page_context(stored),
        "practice": console.row.practice,
        "tab": name,
        "tabs": [page for page in PAGES if page not in ("cue", "away")],
        "with_dropouts": with_dropouts,
        "do": reverse("today", args=[stored.slug]) + "do/",
        "thread": thread_address(stored.log),
        "undoable": len(standing(stored.log)) > 1,
    }
    return render(console.request, f"console/{name}.html", common | context, status=status)


PAGES: Mapping[str, Callable[[ConsoleRequest], Context]] = {
    "today": today.context,
    "games": games.context,
    "cue": cue_card,
    "results": results.context,
    "players": players.context,
    "posts": posts.context,
    "history": history.context,
    "settings": settings.context,
    "away": away.context,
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
    names = t.names(found.players)
    can_forfeit = not found.result and not found.match.is_group
    context = {
        "game": found,
        "versus": versus(t, found),
        "forfeits": [names, names[::-1]] if can_forfeit else [],
        "forms": [form(console, initial={"game": found.id}) for form, fits in offered.items() if fits],
    }
    return console_page(console, "game", context)
