"""Pictures: the ring and two charts as SVG, and any of them as PNG."""

from middleground.formats.picture.canvas import Theme
from middleground.formats.picture.charts import odds_svg, territories_svg
from middleground.formats.picture.raster import png
from middleground.formats.picture.ring import ring_svg

__all__ = ["Theme", "odds_svg", "png", "ring_svg", "territories_svg"]
