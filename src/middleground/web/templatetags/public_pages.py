"""Pieces of the pages that players read."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from middleground.engine.model.game import Match
from middleground.engine.model.player import PlayerId
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural
from middleground.present.report.matches import MatchReport
from middleground.present.rules.clauses import CLAUSES
from middleground.present.sheet import Sheet
from middleground.present.views.draws import links_for
from middleground.present.views.teams import IN_SENTENCE, IN_TABLE, for_teams, in_short, noun, short_name
from middleground.web.templatetags.words import table

register = template.Library()

_CODE = "|".join(CLAUSES)
_CITATION = re.compile(rf"\((?P<codes>(?:{_CODE})(?:, (?:{_CODE}))*)\)")
_NOT_PLAYED = {
    "forfeit": "forfeited",
    "dropout": "forfeited by a drop-out",
    "walkover": "won as the only player left",
    "void": "void",
}


@register.simple_tag(takes_context=True)
def player_link(context: template.Context, player: PlayerId, words: str = "") -> SafeString:
    """A link to a player's page, in `words` if not by their name."""
    t = context["t"]
    if player not in t.seats:
        return format_html("{}", t.name_of(player))
    page = _player_page(context["slug"], player)
    return format_html('<a class="name" href="{}">{}</a>', page, words or t.name_of(player))


@register.simple_tag(takes_context=True)
def short_link(context: template.Context, player: PlayerId) -> SafeString:
    """As `player_link`, where a team's every member would crowd out the rest of a phone's screen."""
    return player_link(context, player, short_name(context["t"].players[player], IN_SENTENCE))


@register.simple_tag(takes_context=True)
def draw_links(context: template.Context, match: Match) -> str:
    """Links to the working of each draw that made a match. Empty if nothing of it was drawn."""
    links = links_for(context["t"], match)
    if not links:
        return ""
    page = reverse("draws", args=[context["slug"]])
    listed = format_html_join(", ", '<a href="{}#{}">{}</a>', ((page, *link) for link in links))
    return format_html('<span class="quiet">Drawn: {}</span>', listed)


@register.filter
def with_short_names(sentence: str, t: Tournament) -> str:
    return in_short(t, sentence)


@register.filter
def seat_noun(t: Tournament) -> str:
    return noun(t.rules)


@register.simple_tag(takes_context=True)
def players_table(context: template.Context, sheet: Sheet, label: str) -> SafeString:
    """A table whose first column holds players' names, which become links."""
    t = context["t"]
    players = {t.name_of(player): t.players[player] for player in t.seats}
    links = {name: player_link(context, each.id, short_name(each, IN_TABLE)) for name, each in players.items()}
    rows = [(links[name], *figures) for name, *figures in sheet.rows]
    return table(replace(for_teams(t, sheet), rows=rows), label)


@register.simple_tag(takes_context=True)
def with_rules(context: template.Context, sentence: str, code: str = "") -> SafeString:
    """A sentence with each citation, such as (F13), put into words that link to the rules page. `code` adds one."""
    lookalikes = [player.name for player in context["t"].players.values() if _CITATION.search(player.name)]

    def link(code: str) -> SafeString:
        words = CLAUSES[code].words
        already_said = words.removeprefix("the ") in sentence.lower()
        rules = reverse("rules", args=[context["slug"]])
        return format_html('<a href="{}#{}">{}</a>', rules, code, "the rule" if already_said else words)

    def in_words(found: re.Match[str]) -> str:
        if not found["codes"]:
            return found[0]
        links = " and ".join(map(link, found["codes"].split(", ")))
        return f'<span class="citation">(see {links})</span>'

    pattern = "|".join([*(re.escape(escape(name)) for name in lookalikes), _CITATION.pattern])
    return mark_safe(re.sub(pattern, in_words, escape(f"{sentence} ({code})" if code else sentence)))


@register.filter
def not_played(report: MatchReport) -> str:
    """A mark for the results that were not won on the board. Empty if there is none."""
    counts = Counter(result.how for result in report.unplayed)
    words = ", ".join(f"{plural(count, 'game')} {_NOT_PLAYED[how]}" for how, count in counts.items())
    return format_html('<span class="not-played">{}</span>', words) if words else ""


@lru_cache(maxsize=2048)  # a page names each player many times
def _player_page(slug: str, player: PlayerId) -> str:
    return reverse("player", args=[slug, player])
