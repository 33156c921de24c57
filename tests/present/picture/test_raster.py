import re
import struct
import zlib

import numpy as np
import pytest

import middleground as mg
from middleground.present.picture import png, raster, ring_svg, strips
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
        (SVG, 0, "from 100 to 6400 pixels wide"),
        (SVG, 100_000, "from 100 to 6400 pixels wide"),
        ('<svg viewBox="0 0 800 20000"/>', 6400, "2000 pixels wide at most"),
        ("hello", 800, "not one of Middleground's"),
        (SVG[:500], 800, "can't be drawn"),
    ],
    ids=["no width", "too wide", "too tall", "not a picture", "cut short"],
)
def test_what_cannot_be_drawn_is_refused_with_the_cause(svg, width, message):
    with pytest.raises(mg.BadInput, match=message):
        png(svg, width)


def pixels(data):
    """A PNG's rows of bytes, with each row's prediction undone."""
    rows = np.frombuffer(zlib.decompress(strips._image_data(data)), np.uint8).reshape(int.from_bytes(data[20:24]), -1)
    found = [[0] * (rows.shape[1] + 3)]
    for kind, *row in rows.tolist():
        above, done = found[-1], [0] * 4
        for at, byte in enumerate(row):
            left, up, corner = done[at], above[at + 4], above[at]
            paeth = min((left, up, corner), key=lambda each: abs(left + up - corner - each)) if kind == 4 else 0
            done.append((byte + (0, left, up, (left + up) // 2, paeth)[kind]) % 256)
        found.append(done)
    return np.array(found)[1:, 4:]


def test_a_picture_drawn_in_strips_is_the_picture_drawn_whole(monkeypatch):
    svg = ring_svg(Table.seated(13).play_out(rounds=1).open().t)
    whole = pixels(png(svg, 200))
    monkeypatch.setattr(raster, "_STRIP_PIXELS", 8000)
    difference = abs(pixels(png(svg, 200)) - whole)
    assert ((difference > 32).sum() < 20, difference.mean() < 0.1) == (True, True)  # a cut hairline shades differently


@pytest.mark.parametrize("prediction", range(5))
def test_a_strips_first_row_does_not_depend_on_the_strip_above(prediction):
    rows = zlib.compress(bytes([prediction, *range(200, 212)]))
    strip = bytes(8) + strips._chunk(b"IHDR", struct.pack(">II", 3, 1)) + strips._chunk(b"IDAT", rows)
    assert pixels(strips.stacked([strip, strip], 3, 2)).tolist() == pixels(strip).tolist() * 2
