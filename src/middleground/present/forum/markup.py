"""Reading BBCode: keeping the organiser's own within bounds, and showing it on a page."""

import re
from collections.abc import Callable, Mapping
from html import escape, unescape

from bbcode import Parser

from middleground.conquerclub.api.addresses import GAME_PAGE

# Each tag's HTML, from its content, which is already HTML, and its option, which is not.
_TAGS: Mapping[str, Callable[[str, str], str]] = {
    "b": lambda inside, _: f"<b>{inside}</b>",
    "i": lambda inside, _: f"<i>{inside}</i>",
    "u": lambda inside, _: f"<u>{inside}</u>",
    "s": lambda inside, _: f"<s>{inside}</s>",
    # Pages keep their own type and colours, in which the text is sure to be readable.
    **dict.fromkeys(("color", "size", "center", "font"), lambda inside, _: inside),
    "url": lambda inside, address: _link(address or unescape(inside), inside),
    # A link, since a page loads nothing from another origin.
    **dict.fromkeys(("img", "bigimg"), lambda inside, _: _link(unescape(inside), f"Picture: {inside}")),
    "player": lambda inside, _: f'<span class="bb-player">{inside}</span>',
    "game": lambda inside, _: _link(GAME_PAGE + inside, f"Game {inside}") if inside.isdecimal() else inside,
    "list": lambda inside, kind: f"<ol>{inside}</ol>" if kind else f"<ul>{inside}</ul>",
    "*": lambda inside, _: f"<li>{inside}</li>",
    "quote": lambda inside, _: f"<blockquote>{inside}</blockquote>",
    "code": lambda inside, _: f'<pre tabindex="0">{inside}</pre>',
    "spoiler": lambda inside, title: f"<details><summary>{escape(title or 'Show')}</summary>{inside}</details>",
}
_BLOCK = {"strip": True, "swallow_trailing_newline": True}
_PARSING: Mapping[str, Mapping[str, bool]] = {
    "list": {**_BLOCK, "transform_newlines": False},
    "*": {"strip": True, "same_tag_closes": True},
    "quote": _BLOCK,
    "spoiler": _BLOCK,
    "code": {"render_embedded": False, "swallow_trailing_newline": True},
}

_BRACKETED = re.compile(r"""\[(?:/?([^\[\]\s="']*)[^\[\]\n"']*\])?""")
# The reader of a tournament's record looks for these letters, whatever signs or tags stand between them.
_RECORD_MARK = re.compile(r"(?:\[[^\[\]]*\]|[^A-Za-z0-9+/])*+".join("MIDDLEGROUNDRECORD"))


def _new_parser() -> Parser:
    parser = Parser(newline="\n", install_defaults=False, replace_links=False, replace_cosmetic=False, max_tag_depth=20)

    def render(name: str, inside: str, options: Mapping[str, str], *_: object) -> str:
        return _TAGS[name](inside, options.get(name, ""))

    for name in _TAGS:
        parser.add_formatter(name, render, **_PARSING.get(name, {}))
    return parser


_PARSER = _new_parser()


def as_html(bbcode: str) -> str:
    """Render BBCode roughly as the forum will, for a box that keeps line breaks. All text is escaped."""
    return str(_PARSER.format(bbcode))


def _link(address: str, words: str) -> str:
    if not re.fullmatch(r"(?i)https?://\S+", address.strip()):
        return words
    return f'<a rel="nofollow noreferrer" href="{escape(address.strip())}">{words}</a>'


def self_contained(bbcode: str) -> str:
    """Make the organiser's BBCode safe to put in a post: close every tag, and let nothing pass for a packed record."""
    written: list[str] = []
    open_tags: list[str] = []
    for kind, name, _, text in _PARSER.tokenize(bbcode):
        in_code = "code" in open_tags and (kind, name) != (Parser.TOKEN_TAG_END, "code")
        if name is None or in_code or (name == "*" and "list" not in open_tags):
            written.append(_BRACKETED.sub(_as_text, text))
        elif kind == Parser.TOKEN_TAG_START:
            written.append(f"[{text[1:-1].replace('[', '［').replace(']', '］')}]")
            if name != "*":
                open_tags.append(name)
        elif name in open_tags:
            while open_tags[-1] != name:  # close those left open inside it
                written.append(f"[/{open_tags.pop()}]")
            written.append(f"[/{open_tags.pop()}]")
    written += [f"[/{name}]" for name in reversed(open_tags)]
    return _RECORD_MARK.sub(lambda mark: mark[0].lower(), "".join(written))


def _as_text(found: re.Match[str]) -> str:
    """Disarm a stray tag, or an open bracket that could take in a later one. `[3/16]` and unknown tags stay."""
    return found[0] if found[1] and found[1].lower() not in _TAGS else f"［{found[0][1:]}"
