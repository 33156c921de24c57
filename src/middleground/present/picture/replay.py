"""The whole tournament as a GIF, a round a frame."""

from io import BytesIO

from middleground.present.picture.canvas import Canvas, Theme
from middleground.present.picture.layout import Layout
from middleground.present.picture.raster import png
from middleground.present.picture.ring import draw_map
from middleground.present.picture.scene import Scene


def replay_gif(scenes: tuple[Scene, ...], theme: Theme = "light") -> bytes:
    """Every frame has the largest one's size, with the lagoon in the same place, so that only the land moves."""
    from PIL import Image  # slow to load, and publishing seldom has to draw the replay again

    layouts = [Layout(scene, compact=False) for scene in scenes]
    origin = max((each.origin for each in layouts), key=abs)
    size = max((each.size + (origin - each.origin) for each in layouts), key=abs)
    frames = []
    for layout in layouts:
        layout.origin, layout.size = origin, size
        canvas = draw_map(layout, Canvas(theme, compact=False))
        frames.append(Image.open(BytesIO(png(canvas.svg("", ""), canvas.width))).convert("RGB").quantize())
    gif = BytesIO()
    milliseconds = [1800] * (len(frames) - 1) + [5000]
    frames[0].save(gif, "GIF", save_all=True, append_images=frames[1:], duration=milliseconds, loop=0)
    return gif.getvalue()
