"""A player's private page. It shows their games and lets a holder name a target, and allows nothing else."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from middleground.app.access import tokens
from middleground.app.agenda.checklist import ticked_games
from middleground.app.agenda.targets import early_targets
from middleground.app.commands import execute
from middleground.app.stored import BY_OWN_LINK, load
from middleground.engine.errors import NotFound, Refusal
from middleground.engine.model.commands import ChooseOwnTarget
from middleground.present.views.targets import aims, early_aims
from middleground.readers.tables import whole_number
from middleground.web.pages.player import player_context
from middleground.web.pages.public import page_context


@require_http_methods(["GET", "HEAD", "POST"])
def private(request: HttpRequest, token: str) -> HttpResponse:
    found = tokens.find("player", token)
    if not found or not found.tournament or found.player is None:
        raise NotFound("This link is not valid any more. Ask the organiser for a new one.")
    player, stored = found.player, load(found.tournament.slug)
    context = page_context(stored) | player_context(stored, player)
    if request.method != "POST":
        own = [*aims(stored.t, ticked_games(stored)), *early_aims(stored.t, early_targets(stored))]
        return render(request, "private.html", context | {"aims": [aim for aim in own if aim.holder == player]})
    by = stored.t.name_of(player) + BY_OWN_LINK
    target, round = request.POST.get("target", ""), whole_number(request.POST.get("round", ""))
    try:
        outcome = execute(stored.slug, ChooseOwnTarget(player, target, round), by)
        messages.success(request, " ".join(outcome.summary) or "No change.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("private", token)
