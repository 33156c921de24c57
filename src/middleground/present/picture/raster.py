"""SVG to PNG, with the shipped font alone, so that every machine draws the same picture.

It is drawn in strips, each by a process of its own. resvg needs eight bytes a pixel, uses one core, and stops every
other thread of its process while it works.
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from math import ceil

from middleground.engine.errors import BadInput
from middleground.present.picture.font import BOLD, FAMILY, REGULAR
from middleground.present.picture.strips import stacked

MIN_WIDTH = 100
MAX_WIDTH = 6400
MAX_PIXELS = 100_000_000

_STRIP_PIXELS = 2_000_000
_STRIPS_AT_ONCE = 2

_SIZE = re.compile(r'(?:width="[0-9]+" height="[0-9]+" )?viewBox="0 0 ([1-9][0-9]{0,8}) ([1-9][0-9]{0,8})"')
# A line of text or a small hexagon, with its y. They are most of a large picture, and none reaches far from there.
_SMALL_MARK = re.compile(r'<text x="[^"]*" y="([^"]*)".*|M[0-9.]+ ([0-9.]+)l[-0-9. hlv]*z(?=M|" fill=)')
_REACH = 80

_DRAW = """
import sys, resvg_py
family, *fonts = sys.argv[1:]
svg = sys.stdin.buffer.read().decode()
sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, font_files=fonts, font_family=family))
"""


def png(svg: str, width: int = 1600) -> bytes:
    """One of this package's pictures, `width` pixels wide."""
    if not MIN_WIDTH <= width <= MAX_WIDTH:
        raise BadInput(f"A picture can be from {MIN_WIDTH} to {MAX_WIDTH} pixels wide, not {width}.")
    size = _SIZE.search(svg)
    if not size:
        raise BadInput("That is not one of Middleground's SVG pictures.")
    across, down = int(size[1]), int(size[2])
    widest = int((MAX_PIXELS * across / down) ** 0.5)
    if width > widest:
        raise BadInput(f"This picture is so tall that it can be {widest} pixels wide at most, not {width}.")
    height = ceil(down * width / across)

    def strip(rows: tuple[int, int]) -> bytes:
        top, bottom = (row * down / height for row in rows)
        view = f'width="{width}" height="{rows[1] - rows[0]}" viewBox="0 {top} {across} {bottom - top}"'
        return _draw(_only_near(top, bottom, svg.replace(size[0], f'{view} preserveAspectRatio="none"', 1)))

    strips = ceil(width * height / _STRIP_PIXELS)
    cuts = [height * each // strips for each in range(strips + 1)]
    with ThreadPoolExecutor(_STRIPS_AT_ONCE) as pool:
        return stacked(pool.map(strip, pairwise(cuts)), width, height)


def _only_near(top: float, bottom: float, svg: str) -> str:
    """Leave out the small marks that a strip doesn't show, which resvg would still lay out."""
    return _SMALL_MARK.sub(
        lambda mark: mark[0] if top - _REACH < float(mark[1] or mark[2]) < bottom + _REACH else "", svg
    )


def _draw(svg: str) -> bytes:
    command = [sys.executable, "-P", "-c", _DRAW, FAMILY, str(REGULAR), str(BOLD)]
    done = subprocess.run(command, input=svg.encode(), capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise BadInput(f"The picture can't be drawn: {cause or 'its process was stopped.'}")
    return done.stdout
