"""SVG to PNG, with the shipped font alone, so that every machine draws the same picture."""

import re

from middleground.engine.errors import BadInput
from middleground.present.picture.font import BOLD, FAMILY, REGULAR

MIN_WIDTH = 100
MAX_WIDTH = 6400
MAX_PIXELS = 100_000_000

_SIZE = re.compile(r'viewBox="0 0 ([1-9][0-9]{0,8}) ([1-9][0-9]{0,8})"')


def png(svg: str, width: int = 1600) -> bytes:
    """One of this package's pictures, `width` pixels wide."""
    if not MIN_WIDTH <= width <= MAX_WIDTH:
        raise BadInput(f"A picture can be from {MIN_WIDTH} to {MAX_WIDTH} pixels wide, not {width}.")
    size = _SIZE.search(svg)
    if not size:
        raise BadInput("That is not one of Middleground's SVG pictures.")
    widest = int((MAX_PIXELS * int(size[1]) / int(size[2])) ** 0.5)
    if width > widest:
        raise BadInput(f"This picture is so tall that it can be {widest} pixels wide at most, not {width}.")

    import resvg_py

    try:
        return resvg_py.svg_to_bytes(
            svg, width=width, skip_system_fonts=True, font_files=[str(REGULAR), str(BOLD)], font_family=FAMILY
        )
    except ValueError as error:
        raise BadInput(f"The picture can't be drawn: {error}") from None
