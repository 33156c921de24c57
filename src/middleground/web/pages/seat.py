"""A player's private page. It shows their games and lets a holder name a target, and allows nothing else."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from middleground.engine.bombardment import name_target
from middleground.engine.errors import AgainstRules, NotFound, Refusal
from middleground.engine.events import Events
from middleground.engine.player import PlayerId
from middleground.engine.settlement import borders
from middleground.engine.tournament import Tournament
from middleground.forecast.needs import needs
from middleground.services import tokens
from middleground.services.actions import Desk, Record
from middleground.views.chances import advice_sentence, advice_sheet, odds_note
from middleground.views.games import sections
from middleground.views.narrative import describe
from middleground.views.stage import stage
from middleground.views.targets import aims
from middleground.web.background import odds_now_or_soon
from middleground.web.pages.public import player_context


@require_http_methods(["GET", "HEAD", "POST"])
def seat(request: HttpRequest, token: str) -> HttpResponse:
    found = tokens.find("player", token)
    if not found or not found.tournament or found.player is None:
        raise NotFound("This link is not valid any more. Ask the organiser for a new one.")
    player, record = found.player, Desk(found.tournament.slug, "").load()
    t = record.t
    context = player_context(t, player)
    if request.method == "POST":
        desk = Desk(record.slug, f"{t.name_of(player)} (by their own link)")
        try:
            change = desk.act("bombard", lambda t: _name_own_target(t, player, request.POST.get("target", "")))
            messages.success(request, " ".join(describe(change.after.log, change.before.position)) or "No change.")
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect("seat", token)
    beside = {other for pair in borders(t.rules, t.board.ring) if player in pair for other in pair} - {player}
    return render(
        request,
        "seat.html",
        context
        | _prospects(record, player)
        | {
            "t": t,
            "slug": record.slug,
            "position": record.position,
            "stage": stage(t),
            "neighbours": [(t.name_of(each), land) for each, land in t.board.ring.items() if each in beside],
            "sections": sections(t, t.current, player) if t.current else [],
            "aim": next((each for each in aims(t) if each.holder == player), None),
        },
    )


def _name_own_target(t: Tournament, player: PlayerId, target: str) -> Events:
    if any(aim.holder == player and aim.imposed for aim in aims(t)):
        raise AgainstRules("The organiser has settled your bombardment. Only they can change it now.")
    return name_target(t, t.name_of(player), target)


def _prospects(record: Record, player: PlayerId) -> dict[str, Any]:
    t, odds = record.t, odds_now_or_soon(record)
    context: dict[str, Any] = {
        "need": next((each for each in needs(t) if each.player == player), None),
        "odds_due": odds.due,
    }
    if found := odds.prospects:
        context |= {
            "chance": next(each for each in found.odds.players if each.player == player),
            "odds_note": odds_note(found.odds),
        }
        for advice in found.advice:
            if advice.holder == player:
                context |= {"advice": advice_sentence(t, advice), "advice_sheet": advice_sheet(t, advice)}
    return context
