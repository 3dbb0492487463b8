"""The pictures' one font, which has Latin, Greek and Cyrillic, and what it can make of a name."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_FILE = Path(__file__).with_name("fonts") / "NotoSans-Bold.ttf"
_NEVER_A_CHARACTER = "\uffff"


@lru_cache(maxsize=32)
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout, since the other needs a library that only some hosts have.
    return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def in_the_font(text: str) -> str:
    """As typed, but for emoji and other signs that the font lacks. Empty if it lacks a letter or a digit."""
    drawn = []
    for typed in unicodedata.normalize("NFC", " ".join(text.split())):
        kind, plain = unicodedata.category(typed)[0], unicodedata.normalize("NFKC", typed)
        if kind == "C":
            continue
        if _has(typed):
            drawn.append(typed)
        elif all(map(_has, plain)):  # Such as a full-width letter.
            drawn.append(plain)
        elif typed.isalnum():
            return ""
        elif kind != "M":
            drawn.append(" ")
    return " ".join("".join(drawn).split())


@lru_cache(maxsize=4096)
def _has(character: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    return _pixels(character) != _pixels(_NEVER_A_CHARACTER)


def _pixels(character: str) -> bytes:
    image = Image.new("L", (32, 32))
    ImageDraw.Draw(image).text((8, 4), character, 255, font(16))
    return image.tobytes()
