"""Small pieces of HTML that the templates share."""

import re
from datetime import datetime

from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from middleground.engine.model.game import Game
from middleground.engine.model.tournament import Tournament
from middleground.engine.text import plural
from middleground.present.sheet import Sheet
from middleground.present.views.chances import percent
from middleground.present.views.clock import duration
from middleground.present.views.games import result_words

GAME_PAGE = "https://www.conquerclub.com/game.php?game="
MOST_PIECES = 12

register = template.Library()
register.filter(plural)
register.filter(duration)
register.filter(percent)

_BBCODE = [
    (r"\[b\]", "<b>"),
    (r"\[/b\]", "</b>"),
    (r"\[player\]", '<span class="bb-player">'),
    (r"\[/player\]", "</span>"),
    (r"\[game\](\d+)\[/game\]", rf'<a href="{GAME_PAGE}\1">Game \1</a>'),
    (r"\[code\]", '<pre tabindex="0">'),
    (r"\[/code\]\n?", "</pre>"),
    (r"\[spoiler=([^\]]*)\]", r"<details><summary>\1</summary>"),
    (r"\[/spoiler\]\n?", "</details>"),
    (r"\[bigimg\]([^\[]*)\[/bigimg\]", r'<span class="bb-picture">Picture: \1</span>'),
]


@register.filter
def as_forum(bbcode: str) -> SafeString:
    """Roughly as the forum will show it. Everything is escaped first, and users' text holds no bracket."""
    html = str(escape(bbcode))
    for tag, replacement in _BBCODE:
        html = re.sub(tag, replacement, html)
    return mark_safe(html)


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
    kinds = ["num" if numeric else "" for numeric in sheet.numeric]
    head = format_html_join(
        "",
        '<th scope="col" class="{}"><span class="{}">{}</span></th>',
        (
            (kind, "upright" * bool(kind and len(kinds) > 6) if heading else "unseen", heading or "Note")
            for kind, heading in zip(kinds, sheet.headings, strict=True)
        ),
    )
    rows = (format_html_join("", '<td class="{}">{}</td>', zip(kinds, row, strict=True)) for row in sheet.rows)
    return format_html(
        '<div class="scroll" role="group" aria-label="{}" tabindex="0"><table><thead><tr>{}</tr></thead>'
        "<tbody>{}</tbody></table></div>",
        label,
        head,
        format_html_join("", "<tr>{}</tr>", ([row] for row in rows)),
    )


@register.simple_tag(takes_context=True)
def button(context: template.Context, action: str, label: str, look: str = "", **values: object) -> SafeString:
    """A button that posts one of the console's actions, and comes back to this page unless `back` says otherwise."""
    fields = {"csrfmiddlewaretoken": context["csrf_token"], "back": context["tab"], **values}
    return format_html(
        '<form class="one" method="post" action="{}{}/">{}<button class="{}">{}</button></form>',
        context["do"],
        action,
        format_html_join(
            "", '<input type="hidden" name="{}" value="{}">', (each for each in fields.items() if each[1])
        ),
        look,
        label,
    )
