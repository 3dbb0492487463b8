"""A picture on the palette, as a PNG."""

import io

from PIL import Image


def as_png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=2)  # As quick as level 1, and a tenth smaller.
    return file.getvalue()
