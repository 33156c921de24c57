from cmath import phase
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest

import middleground as mg
from middleground.present.picture import ring_svg
from middleground.present.picture.layout import Layout
from middleground.present.picture.palette import LANDS, WATERS, land_colour
from middleground.present.picture.ring import scene_svg
from middleground.present.picture.scene_building import scene_of
from tests.present.picture.reading import Land, Picture, awkward_names, points
from tests.support.play import Table, names

# On linear RGB: the simulations of Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "usual": np.eye(3),
    "protan": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deutan": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    "tritan": [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(colour, eyes):
    """A colour in CIELAB, where a distance of about 2 can just be noticed."""
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    x, y, z = np.cbrt(TO_XYZ @ np.clip(EYES[eyes] @ linear, 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def drawn(table, round=None):
    return Picture(ring_svg(table.t, round))


@pytest.mark.parametrize("eyes", EYES)
def test_any_two_colours_of_land_differ_for_colour_blind_eyes(eyes):
    assert min(np.linalg.norm(seen(a, eyes) - seen(b, eyes)) for a, b in combinations(LANDS, 2)) > 18


def test_no_ring_starts_with_neighbours_of_one_colour():
    for places in range(2, 257):
        colours = [land_colour(place, places) for place in range(places)]
        assert all(colours[place] != colours[place - 1] for place in range(places))


def test_players_of_one_colour_who_become_neighbours_differ_in_texture():
    def textures(picture):
        return [path for path in picture.paths if "stroke-dasharray" in path]

    table = Table.seated(13)
    assert textures(drawn(table)) == []
    for name in names(10)[1:]:
        table.do(mg.withdraw, name)
    first, second, *_ = drawn(table).lands()
    assert first.colour == second.colour
    assert len(textures(drawn(table))) == 1


def test_land_is_in_proportion_to_territories():
    ring = {"Ann": 7, "Bo": 1, "Cy": 4, "Di": 2, "Ed": 6}
    lands = drawn(Table.at(2, ring)).lands()
    each = [land.area / held for land, held in zip(lands, ring.values(), strict=True)]
    assert max(each) < 1.5 * min(each)


@pytest.mark.parametrize("held", [2, 3, 7, 20])
def test_each_territory_is_a_region(held):
    paths = drawn(Table.at(2, {"Ann": held, "Bo": 1})).paths
    land = next(number for number, path in enumerate(paths) if path["fill"] in LANDS)
    assert paths[land + 1]["d"].count("M") == held - 1


def test_what_has_sunk_is_shallows():
    table = Table.seated(8)
    before = drawn(table).lands()
    picture = drawn(table.play_out(rounds=2))
    after = picture.lands()[: len(table.t.board.ring)]
    assert sum(land.area for land in after) < 0.75 * sum(land.area for land in before)
    shallows = next(Land(points(path), "") for path in picture.paths if path["fill"] == WATERS["light"].shallows[1])
    assert shallows.area == pytest.approx(sum(land.area for land in before), rel=0.03)


def test_the_coast_comes_from_the_seed():
    first, again, other = (drawn(Table.seated(4, seed)).lands() for seed in ("a", "a", "b"))
    assert first == again != other


def test_players_keep_their_colours_when_others_go():
    table = Table.seated(6)
    before = [land.colour for land in drawn(table).lands()]
    assert [land.colour for land in drawn(table.do(mg.withdraw, "Ann")).lands()] == before[1:]


@pytest.mark.parametrize("seed", range(4))
def test_players_stay_roughly_in_place_from_round_to_round(seed):
    t = Table.seated(16).play_out(seed, rounds=3).t
    places = []
    for round in (1, 2, 3):
        layout = Layout(scene_of(t, round), compact=False)
        places.append({player: layout.badges[index] for player, index in layout.index.items()})
    for before, after in pairwise(places):
        assert max(abs(phase(after[player] / before[player])) for player in after) < np.radians(50)


def test_a_landless_holder_has_the_island_and_both_scores():
    picture = drawn(Table.at(2, {"Ann": 3, "Bo": 0, "Cy": 3}, ["Bo"]).open())
    assert picture.land_at(picture.find("holds it").at).colour == land_colour(1, 3)
    assert "Ann 0–0 Bo; Bo 0–0 Cy" in picture.description
    assert picture.lines.count("0") == 3 * 2 + 1


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("players", [2, 6, 16, 24])
def test_no_name_lies_on_land(players, compact):
    t = Table.seated(awkward_names(players)).stumble_on(Random(players), players * 4).t
    layout = Layout(scene_of(t, None), compact)
    coast = [point for outline in layout.atoll.outlines for point in outline]
    for low, high in (label.corners for label in layout.labels):
        assert not [each for each in coast if low.real < each.real < high.real and low.imag < each.imag < high.imag]


def test_a_closed_rounds_scene_stays_the_same_and_is_all_that_its_picture_needs():
    table = Table.seated(6).play_out(rounds=2)
    scene = scene_of(table.t, 2)
    assert scene_of(table.play_out().t, 2) == scene
    assert scene_svg(scene) == ring_svg(table.t, 2)
