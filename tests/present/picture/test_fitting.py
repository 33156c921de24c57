import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from middleground.present.picture.fitting import fit, fit_name, wrap
from middleground.present.picture.font import width
from tests.support.play import seeded


@pytest.mark.parametrize(
    ("text", "bold", "units"), [("W", False, 1933), ("i", False, 455), ("i", True, 569), ("Ж", False, 1891)]
)
def test_widths_are_the_fonts_own(text, bold, units):
    assert width(text, 2048, bold) == units


def test_a_character_that_the_font_lacks_is_given_room_and_an_accent_none():
    assert width("東京", 10) == 20
    assert width("e\u0301", 10) == width("e", 10)


@pytest.mark.parametrize(
    ("text", "lines", "size"),
    [
        ("Quill", ("Quill",), 14),
        ("Old Ironsides", ("Old Ironsides",), 12),
        ("Baron von Pretzel", ("Baron von", "Pretzel"), 14),
        ("Marmalade_Fox", ("Marmalade_", "Fox"), 14),
        ("OneMoreTurnPlease", ("OneMore", "TurnPlease"), 14),
        ("W" * 64, ("W" * 8, "W" * 7 + "…"), 10),
    ],
)
def test_a_name_is_shrunk_a_little_then_wrapped_and_only_then_cut(text, lines, size):
    block = fit(text, 80, 14, 10, lines=2)
    assert (block.lines, block.size) == (lines, size)


@seeded(200)
@example("WW- \u0301", 30, 1, False)
@given(st.text("aWi _-Ж東\u0301", max_size=64), st.integers(30, 200), st.integers(1, 3), st.booleans())
def test_fitted_text_stays_in_its_room_and_wrapped_text_loses_nothing(text, room, lines, bold):
    block = fit(text, room, 15, 11, lines, bold)
    assert block.width <= room + 1e-6
    assert len(block.lines) <= lines
    assert "".join(wrap(text, room, 15, bold).lines).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Ann & Bo", ["Ann & Bo"]),
        ("Marmalade_Fox", ["Marmalade_Fox"]),
        ("thelastconquistadorofall", ["thelastconquist…"]),
        ("OneMoreTurnPleaseNow", ["OneMoreTurn", "PleaseNow"]),
        ("Old Ironsides & Quill", ["Old Ironsides", "& Quill"]),
        ("Old Ironsides & Quill & Bo & Cy", ["Old Ironsides", "& co."]),
    ],
)
def test_a_name_is_shrunk_or_cut_sooner_than_broken_mid_word(name, lines):
    block = fit_name(name, 80, 14, 11, lines=2)
    assert ([line.replace("\u00a0", " ") for line in block.lines], block.width <= 80) == (lines, True)
