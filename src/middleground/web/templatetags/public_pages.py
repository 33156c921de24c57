"""Pieces of the pages that players read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from middleground.engine.model.game import Game
from middleground.engine.model.player import PlayerId
from middleground.engine.text import plural
from middleground.present.sheet import Sheet
from middleground.web.templatetags.words import table

register = template.Library()

_NOT_PLAYED = {
    "forfeit": "forfeited",
    "dropout": "forfeited by a drop-out",
    "walkover": "won as the only player left",
    "void": "void",
}


@register.simple_tag(takes_context=True)
def player_link(context: template.Context, player: PlayerId) -> SafeString:
    t = context["t"]
    if player not in t.seats:
        return format_html("{}", t.name_of(player))
    page = reverse("player", args=[context["slug"], player])
    return format_html('<a class="name" href="{}">{}</a>', page, t.name_of(player))


@register.simple_tag(takes_context=True)
def players_table(context: template.Context, sheet: Sheet, label: str) -> SafeString:
    """A table whose first column holds players' names, which become links."""
    players = {context["t"].name_of(player): player for player in context["t"].seats}
    rows = [(player_link(context, players[name]), *figures) for name, *figures in sheet.rows]
    return table(replace(sheet, rows=rows), label)


@register.filter
def any_played(games: Sequence[Game]) -> bool:
    return any(game.result and game.result.how == "played" for game in games)


@register.filter
def not_played(games: Sequence[Game]) -> str:
    """A mark for the results that were not won on the board. Empty if there is none."""
    counts = Counter(game.result.how for game in games if game.result and game.result.how != "played")
    words = ", ".join(f"{plural(count, 'game')} {_NOT_PLAYED[how]}" for how, count in counts.items())
    return format_html('<span class="not-played">{}</span>', words) if words else ""
