import pytest

import middleground as mg
from middleground.present.picture import odds_svg, ring_svg, territories_svg
from middleground.present.picture.canvas import THEMES
from tests.present.picture.reading import SVG, Picture
from tests.support.play import Table

HOSTILE = ["</text><script>", "Pike & Shot", "\"a\" 'b'", "]]>&amp;", "שלום", "مرحبا", "Ωμέγα", "東京"]
TITLE = "</title><script>alert(1)</script>"

PICTURES = {
    "ring": ring_svg,
    "territories": territories_svg,
    "odds": lambda t, **options: odds_svg(
        {player: t.name_of(player) for player in t.seats}, [("<b>\x00", dict.fromkeys(t.seats, 0.125))], **options
    ),
}


@pytest.fixture(scope="module")
def t():
    table = Table(name=TITLE).do(mg.sign_up, [mg.Entrant(name, 1700, True) for name in HOSTILE])
    return table.do(mg.start, "seed").play_out(rounds=1).open().t


@pytest.mark.parametrize("kind", PICTURES)
def test_users_text_stays_text(t, kind):
    picture = Picture(PICTURES[kind](t))
    assert {each.tag.removeprefix(SVG) for each in picture.root.iter()} == {
        "svg",
        "title",
        "desc",
        "rect",
        "path",
        "text",
    }
    assert set(HOSTILE) <= set(picture.lines)
    assert all(name in picture.description for name in HOSTILE)


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_needs_nothing_that_a_strict_policy_blocks_and_has_no_ids(t, kind):
    root = Picture(PICTURES[kind](t)).root
    attributes = [pair for each in root.iter() for pair in each.attrib.items()]
    assert not [name for name, _ in attributes if name in ("style", "id", "class") or "href" in name]
    assert not [value for _, value in attributes if "(" in value]
    assert root.get("role") == "img"
    assert root.findtext(f"{SVG}title")


@pytest.mark.parametrize("kind", PICTURES)
def test_each_theme_uses_only_its_own_colours(t, kind):
    for theme, other in (("light", "dark"), ("dark", "light")):
        svg = PICTURES[kind](t, theme=theme)
        assert Picture(svg).root.find(f"{SVG}rect").get("fill") == THEMES[theme].card
        assert THEMES[other].ink not in svg


def test_an_unknown_theme_is_refused(t):
    with pytest.raises(mg.BadInput, match="no theme 'sepia'"):
        ring_svg(t, theme="sepia")
