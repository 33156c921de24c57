"""SVG to PNG, with the shipped font alone, so that every machine draws the same picture.

A process of its own draws it, since resvg stops every other thread of its process while it works.
"""

import re
import subprocess
import sys

from middleground.engine.errors import BadInput
from middleground.present.picture.font import BOLD, FAMILY, REGULAR

SHARP_PIXELS = 8_000_000
MAX_PIXELS = 100_000_000

_SIZE = re.compile(r'viewBox="0 0 ([1-9][0-9]{0,8}) ([1-9][0-9]{0,8})"')
_DRAW = """
import sys, resvg_py
width, family, *fonts = sys.argv[1:]
svg = sys.stdin.buffer.read().decode()
png = resvg_py.svg_to_bytes(svg, width=int(width), skip_system_fonts=True, font_files=fonts, font_family=family)
sys.stdout.buffer.write(png)
"""


def png(svg: str, width: int | None = None) -> bytes:
    """One of this package's pictures: at twice its size, for sharp screens, unless that would make it huge."""
    size = _SIZE.search(svg)
    if not size:
        raise BadInput("That is not one of Middleground's SVG pictures.")
    across, down = int(size[1]), int(size[2])
    width = width or (2 * across if 4 * across * down <= SHARP_PIXELS else across)
    if width * width * down / across > MAX_PIXELS:
        raise BadInput(f"The picture is too large to draw: the limit is {MAX_PIXELS:,} pixels.")
    command = [sys.executable, "-P", "-c", _DRAW, str(width), FAMILY, str(REGULAR), str(BOLD)]
    done = subprocess.run(command, input=svg.encode(), capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise BadInput(f"The picture can't be drawn: {cause or 'its process was stopped.'}")
    return done.stdout
