"""The ring, drawn."""

from collections.abc import Sequence
from functools import partial

from middleground.engine.model.tournament import Tournament
from middleground.present.picture import frame, marks
from middleground.present.picture.arrows import Arrows, arrow
from middleground.present.picture.canvas import Canvas, Theme
from middleground.present.picture.captions import description
from middleground.present.picture.labels import PlacedSeat, place_labels
from middleground.present.picture.scale import Scale, scale_for
from middleground.present.picture.scene import Border, Outcome, Scene, Seat
from middleground.present.picture.scene_building import scene_of
from middleground.present.picture.track import Track

_OUTCOMES: dict[Outcome, str] = {"named": "target named", "hit": "hit", "miss": "miss", "void": "void"}
_MOST_ON_HONEYCOMB = 64  # seats: on a large ring that ornament is a third of the PNG's time and size


def ring_svg(t: Tournament, round: int | None = None, theme: Theme = "light", compact: bool = False) -> str:
    """The ring now, or as `round` closed. It is 800 wide, or 343 if `compact`, and as tall as it needs."""
    scene = scene_of(t, round)
    canvas = Canvas(theme, compact)
    frame.heading(canvas, t.name, scene.stage)
    _draw_ring(canvas, scene)
    frame.notes(canvas, scene.notes)
    frame.key(canvas, _key(canvas, scene))
    return canvas.svg(f"{t.name}: the ring", description(scene))


def _draw_ring(canvas: Canvas, scene: Scene) -> None:
    edge = canvas.width / 2 - canvas.margin
    scale = scale_for(scene.seats, canvas.compact, edge)
    crowned = scene.hexagons[0].state == "champion"
    radius = scale.hexagon * (1.25 if crowned else 1)
    step = radius * marks.HEXAGON_HEIGHT + scale.lane
    stack = step * len(scene.hexagons) / 2
    track = Track(
        scale.across, max(scale.across, stack - scale.lane / 2 + scale.seat * 3 + 20), scale.pitch * len(scene.seats)
    )
    placed_seats = _place_seats(scene.seats, track, scale)
    labels = place_labels(placed_seats, track, scale, edge)
    above = max([track.down + scale.seat, *(-label.corner.imag for label in labels)])
    below = max([track.down + scale.seat, *(label.corner.imag + label.height for label in labels)])
    canvas.origin = complex(canvas.width / 2, canvas.bottom + above + scale.seat / 2)

    _draw_track(canvas, track, scale, scene.joined)
    if len(scene.seats) <= _MOST_ON_HONEYCOMB:
        _draw_honeycomb(canvas, track, scale)
    centres = [((number + 0.5) * step - stack) * 1j for number in range(len(scene.hexagons))]
    by_player = {placed.seat.player: placed for placed in placed_seats}
    Arrows(canvas, track, scale, [(at, radius * 0.97) for at in centres]).draw(scene.bombardments, by_player)
    # Over the arrows, so that one which finds no way round still crosses no name.
    for at, hexagon in zip(centres, scene.hexagons, strict=True):
        marks.middle_hexagon(canvas, at, radius, scale, hexagon)
    _draw_scores(canvas, scene, track, scale)
    for placed in placed_seats:
        marks.seat(canvas, placed.at, scale.seat, placed.seat.state, placed.seat.territories)
    for label in labels:
        label.draw(canvas)
    canvas.bottom = canvas.origin.imag + below + scale.seat / 2
    canvas.origin = 0j


def _draw_track(canvas: Canvas, track: Track, scale: Scale, joined: bool) -> None:
    colours = canvas.colours
    if joined:
        canvas.path(track.outline(canvas), colours.paper, colours.tint(colours.teal, 0.5), scale.stroke)
    else:
        canvas.path(track.outline(canvas), colours.paper, colours.tint(colours.muted, 0.7), 2, "0.1 7")


def _draw_honeycomb(canvas: Canvas, track: Track, scale: Scale) -> None:
    """A faint ground inside the ring."""
    radius = scale.hexagon / 4
    columns, rows = int(track.across / radius / 1.5), int(track.down / radius / marks.HEXAGON_HEIGHT)
    cells = (
        complex(column * 1.5, (row + column % 2 / 2) * marks.HEXAGON_HEIGHT) * radius
        for column in range(-columns, columns + 1)
        for row in range(-rows - 1, rows + 1)
    )
    inside = (at for at in cells if track.depth(at) > scale.seat + radius)
    canvas.honeycomb(inside, radius, canvas.colours.tint(canvas.colours.line, 0.62))


def _turn(place: float, seats: int) -> float:
    """How far round the ring a seat is. The first is at the top or just left of it, so both sides have as many."""
    return (place - (0 if seats % 2 else 0.5)) / seats


def _place_seats(seats: Sequence[Seat], track: Track, scale: Scale) -> list[PlacedSeat]:
    placed = []
    for place, seat in enumerate(seats):
        at, out = track.at(_turn(place, len(seats)))
        placed.append(PlacedSeat(seat, at + out * scale.aside if seat.aside else at, out))
    return placed


def _draw_scores(canvas: Canvas, scene: Scene, track: Track, scale: Scale) -> None:
    places = {seat.player: place for place, seat in enumerate(scene.seats)}
    for border in scene.borders:
        first, second = (places[player] for player in border.players)
        # A border that passes seats set aside has several gaps. Its score goes in the middle one.
        gap = ((second - first) % len(places) - 1) // 2
        at, out = track.at(_turn(first + gap + 0.5, len(places)))
        marks.set_score(canvas, at, out * 1j, scale.digit, border)


def _key(canvas: Canvas, scene: Scene) -> list[frame.KeyEntry]:
    """The key to the symbols that this picture shows."""
    states, outcomes = {seat.state for seat in scene.seats}, {bombardment.outcome for bombardment in scene.bombardments}
    entries: list[frame.KeyEntry] = []
    if canvas.compact and states & {"alive", "holder"}:
        entries.append((partial(marks.seat, canvas, radius=8.5, state="alive", territories=4), 17, "territories"))
    elif not canvas.compact and any(seat.territories for seat in scene.seats):
        entries.append((lambda at: canvas.pieces([at], 6), 11, "a territory"))
    entries += marks.seat_key(canvas, states)
    sample = partial(marks.set_score, canvas, direction=1, radius=6.5)
    if any(not border.unplayed for border in scene.borders):
        entries.append((partial(sample, border=Border((), ("2", "1"), 0)), 27, "set score, winner circled"))
    if any(border.unplayed for border in scene.borders):
        meaning = "a forfeit or a void: only played games are counted"
        entries.append((partial(sample, border=Border((), ("W", "–"), 0, unplayed=True)), 29, meaning))
    for outcome, text in _OUTCOMES.items():
        if outcome in outcomes:
            entries.append((partial(_short_arrow, canvas, outcome), 34, text))
    return entries


def _short_arrow(canvas: Canvas, outcome: Outcome, at: complex) -> None:
    arrow(canvas, [at - 15, at + 16], outcome, 2)
