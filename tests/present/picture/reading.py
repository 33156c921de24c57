"""Reading a picture back, as someone who looks at it would."""

import re
from cmath import phase
from dataclasses import dataclass
from itertools import combinations
from xml.etree import ElementTree

from middleground.present.picture.canvas import THEMES
from middleground.present.picture.font import width
from middleground.present.picture.palette import LANDS

LIGHT = THEMES["light"]
SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = [
    "Field Marshal Sir Archibald Wavell-Montgomery of the 9th Hussars",
    "W" * 64,
    "Александр_Васильевич_Суворов_Рымникский",
    "TheQuickBrownFoxJumpsOverTheLazyDogAgain",
    "שלום עולם",
    "Bo",
    "東京の将軍さまと七人の侍たち",
]


def awkward_names(count):
    return [f"{each}{AWKWARD[each % len(AWKWARD)]}"[:64] for each in range(count)]


@dataclass(frozen=True)
class Text:
    text: str
    at: complex  # its middle
    size: float
    bold: bool
    width: float

    def overlaps(self, other):
        gap = self.at - other.at
        return abs(gap.real) < (self.width + other.width) / 2 and abs(gap.imag) < (self.size + other.size) * 0.45


@dataclass(frozen=True)
class Land:
    outline: list
    colour: str

    @property
    def sides(self):
        return zip(self.outline, self.outline[1:] + self.outline[:1], strict=True)

    @property
    def area(self):
        return abs(sum((a.conjugate() * b).imag for a, b in self.sides)) / 2

    def holds(self, point):
        return abs(sum(phase((b - point) * (a - point).conjugate()) for a, b in self.sides)) > 3


class Picture:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.width, self.height = map(int, self.root.get("viewBox").split()[2:])
        self.description = self.root.findtext(f"{SVG}desc")
        self.paths = [each.attrib for each in self.root.iter(f"{SVG}path")]
        self.texts = [_text(each) for each in self.root.iter(f"{SVG}text")]
        self.lines = [each.text for each in self.texts]
        self.words = " ".join(self.lines)

    def find(self, text):
        return next(each for each in self.texts if each.text == text)

    def row(self, name):
        """What stands level with a name, from left to right."""
        level = [each for each in self.texts if abs(each.at.imag - self.find(name).at.imag) < 2]
        return [each.text for each in sorted(level, key=lambda each: each.at.real)][1:]

    def lands(self):
        """Each player's land, clockwise from the first seat, and then each island that is held."""
        return [Land(points(path), path["fill"]) for path in self.paths if path["fill"] in LANDS and points(path)]

    def land_at(self, point):
        return next((land for land in self.lands() if land.holds(point)), None)

    def arrows(self):
        """The points and dashes of each curved vermilion line."""
        lines = [(points(path), path) for path in self.paths if path.get("stroke") == LIGHT.vermilion]
        return [
            (line, path.get("stroke-dasharray")) for line, path in lines if len(line) > 8 and path["fill"] == "none"
        ]

    def faults(self):
        """Text that is clipped, or lies on other text."""
        clipped = [
            each.text
            for each in self.texts
            if not (each.width / 2 < each.at.real < self.width - each.width / 2 and 0 < each.at.imag < self.height)
        ]
        bands = {}
        for each in self.texts:
            for band in {(each.at.imag + side * each.size) // 40 for side in (-0.5, 0.5)}:
                bands.setdefault(band, []).append(each)
        return clipped + [
            (a.text, b.text) for band in bands.values() for a, b in combinations(band, 2) if a.overlaps(b)
        ]


def points(path):
    if not re.fullmatch(r"M[-0-9. ]+z?", path["d"]):
        return []
    numbers = [float(each) for each in path["d"].strip("Mz").split()]
    return list(map(complex, numbers[::2], numbers[1::2]))


def _text(element):
    size, bold = float(element.get("font-size")), "font-weight" in element.attrib
    wide = width(element.text, size, bold)
    shift = {"start": 0.5, "middle": 0, "end": -0.5}[element.get("text-anchor")] * wide
    at = complex(float(element.get("x")) + shift, float(element.get("y")) - size * 0.35)
    return Text(element.text, at, size, bold, wide)
