import re
import struct

import pytest

import middleground as mg
from middleground.present.picture import png, ring_svg
from tests.present.picture.reading import Picture
from tests.support.play import Table

SVG = ring_svg(Table.seated(3).t)


def test_a_png_has_the_width_asked_for_and_the_pictures_shape():
    picture, data = Picture(SVG), png(SVG)
    assert data.startswith(b"\x89PNG")
    assert struct.unpack(">II", data[16:24]) == (1600, picture.height * 2)


def test_a_png_has_its_text_in_both_weights():
    without_text = re.sub(r"<text.*</text>", "", SVG)
    without_bold = SVG.replace(' font-weight="700"', "")
    assert len({png(each, 400) for each in (SVG, without_text, without_bold)}) == 3


@pytest.mark.parametrize("pair", ["éñ", "ΩΣ", "ЖЯ", "אש"])
def test_letters_of_other_alphabets_are_not_all_the_same_empty_box(pair):
    first, second = (png(SVG.replace("Winter Ring", letter), 200) for letter in pair)
    assert first != second


def test_the_same_picture_gives_the_same_bytes():
    assert png(SVG, 300) == png(SVG, 300)


@pytest.mark.parametrize(
    ("svg", "width", "message"),
    [
        ('<svg viewBox="0 0 800 20000"/>', 6400, "too large to draw"),
        ("hello", 800, "not one of Middleground's"),
        (SVG[:500], 800, "can't be drawn"),
    ],
    ids=["too tall", "not a picture", "cut short"],
)
def test_what_cannot_be_drawn_is_refused_with_the_cause(svg, width, message):
    with pytest.raises(mg.BadInput, match=message):
        png(svg, width)


def test_a_very_tall_picture_is_drawn_at_its_own_size():
    assert struct.unpack(">II", png(SVG.replace(f" {Picture(SVG).height}", " 2600", 1))[16:24])[0] == 800
