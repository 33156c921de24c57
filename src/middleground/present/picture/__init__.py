"""Pictures: the ring and two charts as SVG, and any of them as PNG."""

from middleground.present.picture.canvas import Theme
from middleground.present.picture.charts import odds_svg, territories_svg
from middleground.present.picture.raster import png
from middleground.present.picture.ring import ring_svg

__all__ = ["Theme", "odds_svg", "png", "ring_svg", "territories_svg"]
