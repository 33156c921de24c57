import re
from html.parser import HTMLParser
from random import Random

import pytest

from middleground.present.forum.markup import as_html, self_contained

SCRAPS = [
    *("[b]", "[/b]", "[code]", "[/code]", "[spoiler=x]", "[/spoiler]", "[list]", "[*]", "[/list]", "[url=", "[/url]"),
    *("[quote=", "[img]", "[/img]", "[game]", "[B]", "[", "]", "/", "=", '"', "'", " ", "\n", "b", "<i x>", "&"),
    *("https://example.org/", "javascript:x", "[spoiler=", "[x="),
]


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


@pytest.mark.slow
def test_no_mess_of_tags_reaches_past_its_own_words_or_puts_more_than_a_link_on_a_page():
    random = Random(1)
    for _ in range(5000):
        words = "".join(random.choices(SCRAPS, k=random.randint(1, 12)))
        kept = self_contained(words)
        after = "\n.[spoiler=Next][b]x[/b][/spoiler]"
        assert as_html(kept + after).endswith(".<details><summary>Next</summary><b>x</b></details>"), words
        for tag, attributes in Elements(as_html(kept)).found:
            assert tag in {"a", "b", "pre", "details", "summary", "ul", "li", "blockquote"}, words
            assert set(attributes) <= {"href", "rel", "tabindex"}
            assert re.match("https://", attributes.get("href", "https://"))


def test_well_formed_words_are_kept_as_they_are():
    words = (
        "[size=150][color=#FF0000]Prizes[/color][/size] [3/16] :D\n[list=1]\n[*]A [url=https://a.org/?b=1]medal[/url]\n"
        '[/list][quote="Ann"]It\'s fun[/quote][code]a[0][/code][youtube]x[/youtube]'
    )
    assert self_contained(words) == words


@pytest.mark.parametrize(
    ("words", "html"),
    [
        ("[b]a[i]b[/b]c[/i][/spoiler]", "<b>a<i>b</i></b>c"),
        ("[list]\n[*]a\n[*]b\n[/list]", "<ul><li>a</li><li>b</li></ul>"),
        ("[url=ftp://a.org]a[/url] <b>", "a &lt;b&gt;"),
        (
            "[img]https://a.org/?a&b[/img]",
            '<a rel="nofollow noreferrer" href="https://a.org/?a&amp;b">Picture: https://a.org/?a&amp;b</a>',
        ),
    ],
)
def test_own_words_on_a_page(words, html):
    assert as_html(self_contained(words)) == html
