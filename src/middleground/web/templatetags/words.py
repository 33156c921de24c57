"""Small pieces of HTML that the templates share."""

from collections.abc import Mapping
from datetime import datetime

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from middleground.conquerclub.api.addresses import GAME_PAGE
from middleground.engine.errors import Suggestion
from middleground.engine.model.game import Game
from middleground.engine.model.player import Member
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural
from middleground.present.forum.emoji import emoji_warning
from middleground.present.forum.markup import as_html, self_contained
from middleground.present.sheet import Sheet
from middleground.present.views.chances import percent
from middleground.present.views.clock import duration
from middleground.present.views.games import result_words

MOST_PIECES = 12

register = template.Library()
register.filter(plural)
register.filter(duration)
register.filter(percent)
register.filter(emoji_warning)


@register.filter
def as_forum(bbcode: str) -> SafeString:
    return mark_safe(as_html(bbcode))


@register.filter
def own_words(bbcode: str) -> SafeString:
    return format_html('<div class="own-words">{}</div>', as_forum(self_contained(bbcode))) if bbcode else mark_safe("")


@register.filter
def when(at: datetime) -> SafeString:
    """In UTC, until the script puts it in the reader's zone."""
    return format_html('<time datetime="{}">{}</time>', at.isoformat(), f"{at:%d %b %Y, %H:%M} UTC")


@register.filter
def site_link(number: int | None) -> str:
    return format_html('<a class="number" href="{}{}">#{}</a>', GAME_PAGE, number, number) if number else ""


@register.filter
def outcome(game: Game, t: Tournament) -> str:
    return result_words(t, game.result)


@register.filter
def pieces(territories: int) -> SafeString:
    return mark_safe(f'<span class="pieces" aria-hidden="true">{"<i></i>" * min(territories, MOST_PIECES)}</span>')


@register.simple_tag
def table(sheet: Sheet, label: str) -> SafeString:
    styles = ["num" if numeric else "" for numeric in sheet.numeric]
    upright = "upright" if len(styles) > 6 else ""
    headings = []
    for style, heading in zip(styles, sheet.headings, strict=True):
        if heading:
            headings.append((style, upright if style else "", heading))
        else:
            headings.append((style, "unseen", "Note"))
    head = format_html_join("", '<th scope="col" class="{}"><span class="{}">{}</span></th>', headings)
    rows = (format_html_join("", '<td class="{}">{}</td>', zip(styles, row, strict=True)) for row in sheet.rows)
    return format_html(
        '<div class="scroll" role="group" aria-label="{}" tabindex="0"><table><thead><tr>{}</tr></thead>'
        "<tbody>{}</tbody></table></div>",
        label,
        head,
        format_html_join("", "<tr>{}</tr>", ([row] for row in rows)),
    )


@register.simple_tag(takes_context=True)
def button(context: template.Context, form: str, label: str, look: str = "", **values: object) -> SafeString:
    """A button that posts one of the console's forms, and comes back to this page unless `back` says otherwise."""
    return _button(context, f"{context['do']}{form}/", label, look, values)


@register.simple_tag(takes_context=True)
def suggest(context: template.Context, suggestion: Suggestion, look: str = "small", **more: object) -> SafeString:
    from middleground.web.suggestions import offer  # the forms are slow to load, and publishing needs none

    offered = offer(
        suggestion, context["slug"], context["t"], context["position"], "preview" in context and not context["practice"]
    )
    if offered.values is None:
        return format_html('<a class="button {}" href="{}">{}</a>', look, offered.address, offered.label)
    return _button(context, offered.address, offered.label, look, offered.values | more)


@register.simple_tag
def hidden_fields(values: Mapping[str, object]) -> SafeString:
    from middleground.web.forms.base import form_values  # slow to load, and publishing needs no form

    return format_html_join("", '<input type="hidden" name="{}" value="{}">', form_values(values))


def _button(context: template.Context, address: str, label: str, look: str, values: Mapping[str, object]) -> SafeString:
    fields = hidden_fields({"csrfmiddlewaretoken": context["csrf_token"], "back": context["tab"], **values})
    html = '<form class="one" method="post" action="{}">{}<button class="{}">{}</button></form>'
    return format_html(html, address, fields, look, label)


@register.filter
def members_of(t: Tournament, player: int) -> list[Member]:
    return t.members([player])
