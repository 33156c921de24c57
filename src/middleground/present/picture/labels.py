"""Names and pieces, beside their seats and clear of the ring and of each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, copysign, inf

from middleground.engine.model.player import AND
from middleground.present.picture.canvas import Anchor, Canvas
from middleground.present.picture.fitting import LEADING, TextBlock, fit, fit_name
from middleground.present.picture.scale import Scale
from middleground.present.picture.scene import Seat
from middleground.present.picture.track import Track

ROW = 10  # pieces, in two fives
MOST_PIECES = 2 * ROW

_GAP = 5
_LINES = 3
_WIDEST = 250
_ANCHORS: dict[int, Anchor] = {1: "start", 0: "middle", -1: "end"}


@dataclass(frozen=True, slots=True)
class PlacedSeat:
    """Where a seat is, and the direction out of the ring from there."""

    seat: Seat
    at: complex
    out: complex


class Label:
    """A name, then pieces, then a note. `side` is 1 on the right of the ring, -1 on the left and 0 above it."""

    def __init__(self, seat: Seat, scale: Scale, room: float, side: int) -> None:
        self.seat, self.side = seat, side
        self.corner = 0j  # the top of the edge that the lines start from
        room = min(room, _WIDEST)
        land = seat.territories if scale.piece else 0
        self._count = land if land <= MOST_PIECES else 1
        radii = max((_piece(each).real + 2 for each in range(self._count)), default=0)
        self._radius = round(min(scale.piece, room / (radii or 1)), 1)
        self._pieces_width = radii * self._radius
        self._pieces_height = (ceil(self._count / ROW) * 1.7 + 0.8) * self._radius if land else 0

        many = f"× {land:,}" if land > MOST_PIECES else ""
        was = f"was {seat.was:,}" if scale.piece and seat.was is not None else ""
        self._note = fit(" · ".join(filter(None, (many, seat.note, was))), room, scale.note, lines=2)
        self._inline = self._pieces_width + _GAP + self._note.width <= room and len(self._note.lines) < 2
        heights = self._pieces_height, self._note.height
        under = max(heights) if self._inline else sum(heights)
        # No taller than the step from seat to seat, or the labels of a long ring would drift away from their seats.
        tall = scale.pitch - _GAP - under
        lines = max(1, min(_LINES + 2 * seat.name.count(AND), int(tall / (scale.least * LEADING))))
        bold = seat.state in ("holder", "champion") or (bool(scale.piece) and seat.state not in ("out", "dropped"))
        self._name = fit_name(seat.name, room, scale.name, scale.least, lines, bold)
        if self._name.height > tall:
            self._name = fit_name(seat.name, room, scale.least, scale.least, lines, bold)
        self.height = self._name.height + under

    def draw(self, canvas: Canvas) -> None:
        colours, state = canvas.colours, self.seat.state
        gone = state in ("out", "dropped")
        self._write(canvas, self.corner, self._name, colours.muted if gone else colours.ink)
        at = self.corner + self._name.height * 1j
        direction = self.side or 1
        colour = colours.brass_text if state in ("holder", "champion") else colours.muted
        if not self._count:
            self._write(canvas, at, self._note, colour)
            return
        beside = _GAP + self._note.width if self._inline and self._note.lines else 0
        start = at if self.side else at - (self._pieces_width + beside) / 2
        first = start + complex(direction * 0.87, 1.4) * self._radius
        steps = map(_piece, range(self._count))
        centres = [first + complex(step.real * direction, step.imag) * self._radius for step in steps]
        canvas.pieces(centres, self._radius)
        if self._inline:
            after = complex(start.real + direction * (self._pieces_width + _GAP), first.imag)
            canvas.text(after, self._note, colour, _ANCHORS[direction])
        else:
            self._write(canvas, at + self._pieces_height * 1j, self._note, colour)

    def _write(self, canvas: Canvas, top: complex, block: TextBlock, colour: str) -> None:
        canvas.text(top + block.height / 2 * 1j, block, colour, _ANCHORS[self.side])


def _piece(index: int) -> complex:
    """Where a piece lies, in radii from the first. There is a break after five, and the second row nests."""
    row, column = divmod(index, ROW)
    return complex(column * 2 + column // 5 * 0.9 + row, row * 1.7)


def place_labels(placed_seats: Sequence[PlacedSeat], track: Track, scale: Scale, edge: float) -> list[Label]:
    """A label for each seat. `edge` is the furthest that one may reach from the centre line."""
    labels = []
    for side in (1, -1):
        top, bottom = inf, -inf
        # From the waist outwards, so that a crowded label gives way towards the open corners.
        on_side = [each for each in placed_seats if each.at.real * side > 1]
        for placed in sorted(on_side, key=lambda each: abs(each.at.imag)):
            label = _beside(placed, track, scale, edge, side, bottom if placed.at.imag > 0 else -top)
            top, bottom = min(top, label.corner.imag), max(bottom, label.corner.imag + label.height)
            labels.append(label)
    for placed in placed_seats:
        if abs(placed.at.real) <= 1:
            foot = placed.at.imag - scale.seat * 1.4
            near = [abs(each.corner.real) for each in labels if each.corner.imag < foot + _GAP]
            label = Label(placed.seat, scale, 2 * (min(near, default=edge) - _GAP), 0)
            label.corner = (foot - label.height) * 1j
            labels.append(label)
    return labels


def _beside(placed: PlacedSeat, track: Track, scale: Scale, edge: float, side: int, taken: float) -> Label:
    """A label beside its seat. Heights are measured from the ring's waist, and all up to `taken` is in use."""
    aside = scale.aside if placed.seat.aside else 0
    clear = aside + scale.seat * 1.4
    lift = abs(placed.out.imag)
    on_track = abs(placed.at.imag) - aside * lift

    def corner(height: float) -> tuple[float, float]:
        near = max(on_track + clear * lift**3 - height / 2 * (1 - lift**4), taken + _GAP)
        return max(track.reach(max(0, near), clear), abs(placed.at.real) - scale.seat / 2), near

    label = Label(placed.seat, scale, edge - corner(scale.pitch * 2)[0], side)
    x, near = corner(label.height)
    middle = copysign(1, placed.at.imag or -1) * (near + label.height / 2)
    label.corner = complex(x * side, middle - label.height / 2)
    return label
