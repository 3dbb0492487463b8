"""A picture on the palette, as a PNG. Pillow's encoder took a fifth of a tap's time, and ISA-L is far quicker."""

import struct

from isal import isal_zlib
from PIL import Image

from bot.cards.picture.palette import palette


def as_png(picture: Image.Image) -> bytes:
    width, height = picture.size
    # Each row starts with a 0, for no filter: the padding that the row before it ends with.
    rows = b"\0" + picture.tobytes("raw", ("P", width + 1))[:-1]
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + palette(),
        b"IDAT" + isal_zlib.compress(rows, 1),
        b"IEND",
    )
    framed = (struct.pack(">I", len(each) - 4) + each + struct.pack(">I", isal_zlib.crc32(each)) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
