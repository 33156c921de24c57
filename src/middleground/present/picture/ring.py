"""The map of the ring, drawn."""

from functools import partial

from middleground.engine.model.tournament import Tournament
from middleground.present.picture import frame, marks, shots, terrain
from middleground.present.picture.canvas import Anchor, Canvas, Theme
from middleground.present.picture.captions import description
from middleground.present.picture.frame import KeyEntry
from middleground.present.picture.layout import Label, Layout, layout_of
from middleground.present.picture.palette import LANDS
from middleground.present.picture.scene import Border, Scene
from middleground.present.picture.scene_building import scene_of
from middleground.present.report.matches import Shot

_OUTCOMES: dict[Shot, str] = {"aimed": "target", "hit": "hit", "miss": "miss", "void": "void bombardment"}


def ring_svg(t: Tournament, round: int | None = None, theme: Theme = "light", compact: bool = False) -> str:
    """The map now, or as `round` closed. It is 800 wide, or 343 if `compact`, and as tall as it needs."""
    return scene_svg(scene_of(t, round), theme, compact)


def scene_svg(scene: Scene, theme: Theme = "light", compact: bool = False) -> str:
    """The map of a scene, with its notes and key. Equal scenes give equal bytes."""
    canvas = draw_map(layout_of(scene, compact), Canvas(theme, compact))
    frame.notes(canvas, scene.notes)
    frame.key(canvas, _key(canvas, scene))
    return canvas.svg(f"{scene.title}: the ring", description(scene))


def draw_map(layout: Layout, canvas: Canvas) -> Canvas:
    scene, atoll, scale = layout.scene, layout.atoll, layout.scale
    canvas.box(0j, layout.size.real, layout.size.imag, canvas.waters.sea)
    frame.heading(canvas, scene.title, scene.stage, canvas.waters.quiet)
    canvas.origin = layout.origin
    terrain.draw_water(canvas, layout)
    for seat, badge, label in zip(scene.seats, layout.badges, layout.labels, strict=True):
        _draw_label(canvas, label, badge, scale.seat * 3.4, seat.gone)
    terrain.draw_land(canvas, layout)
    shots.draw_crossings(canvas, layout)
    terrain.draw_islands(canvas, layout)
    for border in scene.borders:
        along = layout.frontier(border)
        direction = atoll.at(along + 1) - atoll.at(along - 1)
        marks.set_score(canvas, atoll.at(along), direction / abs(direction), scale.digit, border)
    for seat, badge in zip(scene.seats, layout.badges, strict=True):
        marks.seat(canvas, badge, scale.seat, seat.state, seat.territories)
    canvas.origin, canvas.bottom = 0j, layout.size.imag
    return canvas


def _draw_label(canvas: Canvas, label: Label, badge: complex, near: float, gone: bool) -> None:
    """A name and its note, with a line to its land unless that is near."""
    quiet = canvas.waters.quiet
    anchor: Anchor = "start" if label.at.real > 0 else "end"
    low, high = label.corners
    nearest = complex(min(max(badge.real, low.real - 2), high.real + 2), min(max(badge.imag, low.imag), high.imag))
    if abs(nearest - badge) > near:
        canvas.line((badge, nearest), quiet, 0.7)
    canvas.text(label.at - label.note.height / 2 * 1j, label.name, quiet if gone else canvas.colours.ink, anchor)
    canvas.text(label.at + label.name.height / 2 * 1j, label.note, quiet, anchor)


def _key(canvas: Canvas, scene: Scene) -> list[KeyEntry]:
    """The key to the symbols that this picture shows."""
    states, land = {seat.state for seat in scene.seats}, sum(seat.territories for seat in scene.seats)
    entries: list[KeyEntry] = []
    swatch = partial(canvas.disc, radius=7, stroke=canvas.waters.quiet, weight=0.7)
    if land:
        entries.append(KeyEntry(partial(swatch, fill=LANDS[5]), 16, "a region is a territory"))
    if land < scene.first_land and "entered" not in states:
        entries.append(KeyEntry(partial(swatch, fill=canvas.waters.shallows[1]), 16, "sunken land"))
    entries += marks.seat_key(canvas, states)
    sample = partial(marks.set_score, canvas, direction=1, radius=6.5)
    if any(not border.unplayed for border in scene.borders):
        entries.append(KeyEntry(partial(sample, border=Border((), ("2", "1"), 0)), 27, "set score, winner filled"))
    if any(border.unplayed for border in scene.borders):
        meaning = "a forfeit or a void: only played games are counted"
        entries.append(KeyEntry(partial(sample, border=Border((), ("W", "–"), 0, unplayed=True)), 29, meaning))
    for outcome, text in _OUTCOMES.items():
        if any(each.outcome == outcome for each in scene.bombardments):
            entries.append(KeyEntry(partial(shots.mark, canvas, radius=7, outcome=outcome), 18, text))
    return entries
