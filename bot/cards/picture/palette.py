"""The picture's colours. One fixed palette lets sprites be pasted and encoded with no colour work."""

from functools import cache

from PIL import Image, ImageColor

NIGHT = "#1a2030"
DAWN = "#17402f"
EMBER = "#3a1c22"
DUSK = "#3d2f16"
INK = "#10131c"
WHITE = "#ffffff"

# Top, left and right faces.
STEEL = ("#7d8aa3", "#556179", "#3b4458")
STONE = ("#4a5368", "#394155", "#2b3243")
LIT = ("#c4f1ff", "#56b8dc", "#3585ab")

# A pin's top and side.
BRASS = ("#ffd873", "#b07f24")
JADE = ("#12704a", "#58d69b")
AMBER = ("#ff9a3d", "#a34d10")
BLOOD = ("#c81e36", "#ff6b6b")

SKY = "#4fd8ff"
WOOD = "#b9743a"

_BACKGROUNDS = (NIGHT, DAWN, EMBER, DUSK)
_FLAT = (*_BACKGROUNDS, INK, WHITE, *STEEL, *STONE, *LIT, *BRASS, *JADE, *AMBER, *BLOOD, SKY, WOOD)
# The edges that matter most get steps between their two colours, for smoothness.
_EDGES = (
    *((INK, colour) for colour in (BRASS[0], AMBER[0], STEEL[0], LIT[0], WHITE, SKY, JADE[1], BLOOD[1])),
    (WHITE, JADE[0]),
    (WHITE, BLOOD[0]),
    (NIGHT, LIT[0]),
    BRASS,
    JADE,
)


def index_of(colour: str) -> int:
    return _FLAT.index(colour)


@cache
def palette() -> bytes:
    colours = [ImageColor.getrgb(colour) for colour in _FLAT]
    for one, other in _EDGES:
        pairs = list(zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True))
        colours += [tuple((a * (4 - step) + b * step) // 4 for a, b in pairs) for step in (1, 2, 3)]  # type: ignore[misc]
    return bytes(channel for colour in colours for channel in colour)


def blank(size: tuple[int, int], colour: str = NIGHT) -> Image.Image:
    image = Image.new("P", size, index_of(colour))
    image.putpalette(palette())
    return image
