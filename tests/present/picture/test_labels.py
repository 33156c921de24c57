from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from middleground.present.picture import ring_svg, territories_svg
from tests.present.picture.reading import Picture, awkward_names
from tests.support.play import Table, any_rules, names, seeded


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("players", [2, 3, 6, 9, 16, 23, 24, 61])
def test_long_names_neither_overlap_nor_are_clipped(players, compact):
    table = Table.seated(awkward_names(players), starting_territories=14).play_out(rounds=2)
    picture = Picture(ring_svg(table.t, 2, compact=compact))
    assert picture.faults() == []
    assert picture.width == (343 if compact else 800)
    assert min(each.size for each in picture.texts) >= (9.5 if compact else 10)


@seeded(40)
@given(any_rules, st.integers(2, 26), st.integers(0, 300), st.integers(), st.booleans())
def test_any_moment_of_any_tournament_can_be_read(rules, players, steps, seed, compact):
    settings = {key: getattr(rules, key) for key in rules.__slots__}
    t = Table.seated(awkward_names(players), **settings).stumble_on(Random(seed), steps).t
    for round in {None, t.round or None}:
        assert Picture(ring_svg(t, round, compact=compact)).faults() == []
    assert Picture(territories_svg(t, compact=compact)).faults() == []


@pytest.mark.parametrize("compact", [False, True])
def test_the_largest_ring_keeps_every_name_level_with_its_seat(compact):
    ring = {f"{name} of the Ninth Hussars": 1000 + seat for seat, name in enumerate(names(256), -255)}
    picture = Picture(ring_svg(Table.at(2, ring).t, compact=compact))
    assert picture.faults() == []
    for name, land in list(ring.items())[16:]:
        label = next(each for each in picture.texts if f"{each.text} ".startswith(name.partition("of")[0]))
        assert abs(label.at.imag - picture.find(str(land)).at.imag) < 70


def test_ten_times_the_players_is_no_more_than_ten_times_the_picture():
    small, large = (Picture(ring_svg(Table.seated(count).open().t)) for count in (24, 240))
    assert large.width * large.height <= 10 * small.width * small.height


@pytest.mark.slow
@pytest.mark.parametrize("players", [64, 65, 256])
def test_a_crowded_round_with_scores_and_exits_has_no_overlap(players):
    t = Table.seated(players).play_out(rounds=2).t
    for compact in (False, True):
        assert Picture(ring_svg(t, 2, compact=compact)).faults() == []
