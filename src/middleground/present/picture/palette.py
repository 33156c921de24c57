"""The map's colours."""

from typing import NamedTuple

# Any two of these differ for each kind of colour blindness, since any two players may become neighbours.
LANDS = ("#b4483c", "#ffe783", "#6366a9", "#b9e6ac", "#713761", "#ec9e6b", "#45947d", "#e1aac0", "#968c25", "#baa6f3")
INK, CHALK, SAND = "#0d1318", "#fffdf8", "#efe3c4"  # on land, which is the same in both themes


class Waters(NamedTuple):
    sea: str
    shallows: tuple[str, ...]  # from the deepest
    coast: str
    quiet: str  # lesser text


WATERS = {
    "light": Waters("#b7d6e4", ("#c3dfe8", "#d3ebec", "#dff2ee", "#ebf7f0"), "#26343d", "#3d4f5b"),
    "dark": Waters("#10222f", ("#142d3b", "#1a3d4a", "#204955", "#27555f"), "#08121a", "#c0ced6"),
}


def land_colour(place: int, places: int) -> str:
    """The colour of the seat that was drawn in this place. The last seat must not repeat its neighbour, the first."""
    repeats = 0 < place == places - 1 and place % len(LANDS) == 0
    return LANDS[3 if repeats else place % len(LANDS)]


def ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.2 * red + 0.7 * green + 0.1 * blue > 120 else CHALK
