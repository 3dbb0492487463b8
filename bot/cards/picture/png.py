"""A picture on the palette, and its PNG. Pillow's encoder took a fifth of a tap's time, and ISA-L is far quicker."""

import struct

from isal import isal_zlib
from PIL import Image

from bot.cards.picture.palette import NIGHT, index_of, palette
from bot.cards.picture.pen import Sprite


class Canvas:
    """Its pixels are kept as a PNG's rows, each after a 0 for no filter, so that encoding copies nothing."""

    def __init__(self, size: tuple[int, int], ground: "str | Canvas" = NIGHT) -> None:
        """It starts as a colour, or as a copy."""
        width, height = size
        if isinstance(ground, Canvas):
            self._pixels: bytearray = ground._pixels.copy()
        else:  # One row more, since Pillow wants a whole stride after the last.
            self._pixels = bytearray(b"\0" + bytes([index_of(ground)]) * width) * (height + 1)
        pixels = memoryview(self._pixels)
        self._rows = pixels[: (width + 1) * height]
        self.image = Image.frombuffer("P", size, pixels[1:], "raw", "P", width + 1, 1)  # type: ignore[arg-type]
        self.image.readonly = False  # Or Pillow would draw on a copy.

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        """Straight to Pillow's core, since its own checks took longer than the pasting."""
        left, top, (width, height) = x + sprite.left, y + sprite.top, sprite.image.size
        self.image.im.paste(sprite.image.im, (left, top, left + width, top + height), sprite.mask.im)

    def in_colour(self) -> Image.Image:
        picture = self.image.copy()
        picture.putpalette(palette())
        return picture

    def png(self) -> bytes:
        chunks = (
            b"IHDR" + struct.pack(">IIBBBBB", *self.image.size, 8, 3, 0, 0, 0),
            b"PLTE" + palette(),
            b"IDAT" + isal_zlib.compress(self._rows, 1),
            b"IEND",
        )
        framed = (struct.pack(">I", len(each) - 4) + each + struct.pack(">I", isal_zlib.crc32(each)) for each in chunks)
        return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def as_png(picture: Image.Image) -> bytes:
    canvas = Canvas(picture.size)
    canvas.image.paste(picture)
    return canvas.png()
