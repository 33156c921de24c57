"""The map on the pages: its links, a player's own borders, and the replay."""

import pytest

from middleground.app.publishing.site import reuse_from
from middleground.app.thread.posts import compose
from middleground.present.picture.layout import Layout
from middleground.present.picture.scene_building import scene_of
from middleground.web.static_site import render_site
from tests.support.play import Table
from tests.support.stored import stored

FRONT = "/t/winter-ring/"
WIDTHS = [1280, 375]


def on_screen(page, layout, point):
    """Where a point of the map is, measured from the picture itself and not from the links over it."""
    picture = page.locator(".atoll img")
    picture.evaluate("image => image.decode().then(() => image.scrollIntoView())")
    box = picture.bounding_box()
    return complex(box["x"], box["y"]) + (layout.origin + point) * box["width"] / layout.size.real


@pytest.mark.parametrize("width", WIDTHS)
def test_a_players_land_leads_to_their_page(page, width):
    t = stored(Table.seated(6).open()).load().t
    layout = Layout(scene_of(t, None), compact=width < 560)
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(FRONT)
    at = on_screen(page, layout, layout.atoll.at(layout.atoll.stretches[2].start + 20, 5))
    page.mouse.click(at.real, at.imag)
    page.wait_for_url(f"**/players/{t.player('Cy').id}/")


@pytest.mark.parametrize("width", WIDTHS)
def test_a_players_own_page_rings_their_two_borders(page, width):
    t = stored(Table.seated(6).open()).load().t
    layout = Layout(scene_of(t, None), compact=width < 560)
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(f"{FRONT}players/{t.player('Cy').id}/")
    rings = page.locator(".atoll svg:visible .border")
    ringed = []
    for border in layout.scene.borders:
        at = layout.origin + layout.atoll.at(layout.frontier(border))
        if rings.evaluate("(rings, [x, y]) => rings.isPointInFill(new DOMPoint(x, y))", [at.real, at.imag]):
            ringed.append(t.names(border.players))
    assert ringed == [["Bo", "Cy"], ["Cy", "Di"]]


def finished():
    return stored(Table.at(8, {"Ann": 9, "Bo": 3}).play_out()).load()


def test_the_replay_is_on_the_front_page_and_the_champions(visitor):
    t = finished().t
    pages = [FRONT, *(f"{FRONT}players/{t.player(name).id}/" for name in ("Ann", "Bo"))]
    assert ["replay.gif" in visitor().get(each).text for each in pages] == [True, True, False]


@pytest.mark.slow
def test_the_published_site_has_the_replay_that_the_final_post_links(visitor, monkeypatch):
    monkeypatch.setenv("MIDDLEGROUND_URL", "https://ring.example.org")
    tournament = finished()
    assert f"[bigimg]https://ring.example.org{FRONT}replay.gif[/bigimg]" in compose(tournament, "final")[0]
    assert render_site(tournament, reuse_from({}.get))["replay.gif"].startswith(b"GIF89a")
