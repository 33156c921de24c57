"""The map on a page: the picture, and over it a clear layer of links.

The layer also picks out a player's borders, so every page shares one picture, however many players there are.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from django import template

from middleground.engine.model.player import PlayerId
from middleground.present.picture.layout import Layout, layout_of
from middleground.present.picture.scene import Scene
from middleground.present.picture.scene_building import scene_of

register = template.Library()


class Place(NamedTuple):
    """All that is one player's on the map, as SVG paths."""

    player: PlayerId
    land: str  # with any island
    name: str  # with the count


class Layer(NamedTuple):
    look: str
    view_box: str
    places: list[Place]
    own: Place | None = None
    borders: str = ""  # rings round the scores of the player who is picked out


@register.inclusion_tag("parts/map.html", takes_context=True)
def map_with_links(context: template.Context, alt: str, picked: PlayerId | None = None) -> dict[str, Any]:
    """The map of the page's round. With a player `picked`, only their neighbours are links."""
    t, round = context["t"], context.get("round")
    scene = scene_of(t, round)
    layers = []
    if t.seats:  # until then, players have no pages
        layers = [_layer(look, scene, picked) for look in ("wide", "small")]
    return {"slug": context["slug"], "position": context["position"], "round": round, "alt": alt, "layers": layers}


def _layer(look: str, scene: Scene, picked: PlayerId | None) -> Layer:
    if picked is not None and any(seat.player == picked for seat in scene.seats):
        return _layer_around(look, layout_of(scene, look == "small"), picked)
    return _layer_of_everyone(look, scene._replace(notes=(), borders=(), bombardments=()))


@lru_cache(maxsize=2)
def _layer_of_everyone(look: str, scene: Scene) -> Layer:
    """Link every seat. Given a scene without its scores, this is worked out once for many results."""
    layout = Layout(scene, compact=look == "small")
    return Layer(look, _view_box(layout), [_place(layout, player) for player in layout.index])


def _layer_around(look: str, layout: Layout, picked: PlayerId) -> Layer:
    """Pick out one player and their borders, and link their neighbours."""
    borders = [each for each in layout.scene.borders if picked in each.players]
    neighbours = {player for each in borders for player in each.players} - {picked}
    frontiers = [layout.frontier(each) for each in borders]
    stretch = layout.atoll.stretches[layout.index[picked]]
    if not layout.scene.borders and not stretch.seat.aside:  # between rounds
        frontiers = [stretch.start, stretch.end]
        seats, index = layout.scene.seats, layout.index[picked]
        neighbours = {seats[index - 1].player, seats[(index + 1) % len(seats)].player} - {picked}
    rings = "".join(_circle(layout, layout.atoll.at(along), layout.scale.digit * 2.5) for along in frontiers)
    places = [_place(layout, each) for each in sorted(neighbours)]
    return Layer(look, _view_box(layout), places, _place(layout, picked), rings)


def _view_box(layout: Layout) -> str:
    return f"0 0 {layout.size.real:g} {layout.size.imag:g}"


def _place(layout: Layout, player: PlayerId) -> Place:
    index, home = layout.index[player], layout.home_of(player)
    land = _path(layout, layout.atoll.outlines[index][::2])
    if home is not None:
        land += _path(layout, layout.island_outline(home)[::2])
    low, high = layout.labels[index].corners
    low, high = low - (3 + 2j), high + (3 + 2j)
    name = _path(layout, [low, complex(high.real, low.imag), high, complex(low.real, high.imag)])
    return Place(player, land, name + _circle(layout, layout.badges[index], layout.scale.seat + 2))


def _path(layout: Layout, points: Iterable[complex]) -> str:
    on_page = (point + layout.origin for point in points)
    return "M" + " ".join(f"{point.real:.0f} {point.imag:.0f}" for point in on_page) + "z"


def _circle(layout: Layout, centre: complex, radius: float) -> str:
    left = centre + layout.origin - radius
    half = f"a{radius:g} {radius:g} 0 0 1"
    return f"M{left.real:.1f} {left.imag:.1f}{half} {2 * radius:g} 0{half} {-2 * radius:g} 0z"
