"""Draws one sprite, oversized, then shrinks it onto the palette."""

import math
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.cards.picture.font import font
from bot.cards.picture.palette import INK, blank

OVERSIZE = 3
Point = tuple[float, float]


class Sprite(Struct, frozen=True):
    image: Image.Image
    mask: Image.Image
    left: int
    top: int

    def paste(self, picture: Image.Image, x: int, y: int) -> None:
        picture.paste(self.image, (x + self.left, y + self.top), self.mask)


class Pen:
    """Lengths are in units of `scale` pixels, from the sprite's anchor; it may reach `reach` units each way."""

    def __init__(self, scale: float, reach: Point) -> None:
        self._unit = scale * OVERSIZE
        self._anchor = math.ceil(reach[0] * scale), math.ceil(reach[1] * scale)
        self._image = Image.new("RGBA", (2 * self._anchor[0] * OVERSIZE, 2 * self._anchor[1] * OVERSIZE))
        self._draw = ImageDraw.Draw(self._image)

    def shape(self, points: Iterable[Point], fill: str, outline: float = 0) -> None:
        corners = list(points)
        self._draw.polygon([self._at(point) for point in corners], fill)
        if outline:
            self.line([*corners, *corners[:2]], INK, outline)

    def line(self, points: Iterable[Point], colour: str, width: float) -> None:
        self._draw.line([self._at(point) for point in points], colour, round(width * self._unit), joint="curve")

    def oval(self, centre: Point, radii: Point, fill: str) -> None:
        (x, y), (across, down) = centre, radii
        self._draw.ellipse([self._at((x - across, y - down)), self._at((x + across, y + down))], fill)

    def text(self, centre: Point, text: str, size: float, colour: str, edge: str | None = None) -> None:
        letters = font(round(size * self._unit))
        left, top, right, bottom = letters.getbbox(text)
        x, y = self._at(centre)
        corner = x - (left + right) / 2, y - (top + bottom) / 2
        self._draw.text(corner, text, colour, letters, stroke_width=OVERSIZE + 1 if edge else 0, stroke_fill=edge)

    def tilt(self, degrees: float) -> None:
        self._image = self._image.rotate(degrees, Image.Resampling.BILINEAR)
        self._draw = ImageDraw.Draw(self._image)

    def sprite(self) -> Sprite:
        small = self._image.reduce(OVERSIZE)
        mask = small.getchannel("A").point(lambda alpha: 255 * (alpha > 110), "1")
        box = mask.getbbox() or (0, 0, 1, 1)
        image = small.crop(box).convert("RGB").quantize(palette=_palette_image(), dither=Image.Dither.NONE)
        return Sprite(image, mask.crop(box), box[0] - self._anchor[0], box[1] - self._anchor[1])

    def _at(self, point: Point) -> Point:
        return self._anchor[0] * OVERSIZE + point[0] * self._unit, self._anchor[1] * OVERSIZE + point[1] * self._unit


def lettering(lines: tuple[str, ...], size: int, colour: str, ground: str) -> Sprite:
    """Centred text for a flat ground. It is drawn at its own size, which is many times quicker than with a Pen."""
    letters = font(size)
    across = math.ceil(max(map(letters.getlength, lines)) / 2) + 2
    down = size * (len(lines) + 1) // 2  # With room for accents.
    cover = Image.new("L", (2 * across, 2 * down))
    draw = ImageDraw.Draw(cover)
    for place, line in enumerate(lines):
        draw.text((across, down + size * (2 * place + 1 - len(lines)) // 2 - 1), line, 255, letters, "mm")
    mixed = Image.composite(Image.new("RGB", cover.size, colour), Image.new("RGB", cover.size, ground), cover)
    image = mixed.quantize(palette=_palette_image(), dither=Image.Dither.NONE)
    return Sprite(image, cover.point(lambda alpha: 255 * (alpha > 40), "1"), -across, -down)


def text_width(text: str, size: float) -> float:
    """At scale 1."""
    return font(100).getlength(text) * size / 100


@lru_cache(maxsize=1)
def _palette_image() -> Image.Image:
    return blank((1, 1))
