"""The pieces of a heist's map. A mark has a shape as well as a colour, so that it reads in grey."""

import math
import re
from functools import cache, lru_cache

from bot.cards.games import CARDS
from bot.cards.heists.layout import PLAQUE_HEIGHT
from bot.cards.picture.font import in_the_font
from bot.cards.picture.palette import AMBER, BLOOD, BRASS, INK, JADE, LIT, NIGHT, SKY, STEEL, STONE, WHITE
from bot.cards.picture.pen import Pen, Point, Sprite, lettering, text_width
from bot.rules.heist.views import Mark
from bot.rules.typed import emoji_named

_COLOURS: dict[Mark, tuple[str, str, str]] = {  # Its face, its rim and its writing.
    "way": (LIT[0], LIT[1], INK),
    "in play": (BRASS[0], BRASS[1], INK),
    "open": (JADE[0], JADE[1], WHITE),
    "failed": (AMBER[0], AMBER[1], INK),
    "shut": (BLOOD[0], BLOOD[1], WHITE),
    "ahead": (STONE[1], STEEL[0], WHITE),
    "for the gm": (NIGHT, STEEL[0], WHITE),
}
_ONE_LINE, _TWO_LINES = 23, 18


@lru_cache(maxsize=128)
def plaque(width: int, mark: Mark) -> Sprite:
    across, down = width / 2, PLAQUE_HEIGHT / 2
    pen, (face, rim, _) = Pen(1, (across, down)), _COLOURS[mark]
    for inset, colour in ((0, rim), (2, face)):
        x, y = across - inset, down - inset
        pen.shape(
            [(-x + 4, -y), (x - 4, -y), (x, -y + 4), (x, y - 4), (x - 4, y), (-x + 4, y), (-x, y - 4), (-x, -y + 4)],
            colour,
        )
    return pen.sprite()


@cache
def token(game: str) -> Sprite:
    """The spot's number goes on it."""
    pen = Pen(1, (24, 24))
    CARDS[game].draw_token(pen)
    return pen.sprite()


@lru_cache(maxsize=128)
def number(count: int) -> Sprite:
    return lettering((str(count),), 24 if count < 100 else 17, INK, WHITE)


@lru_cache(maxsize=512)
def name(text: str, room: int, mark: Mark) -> Sprite:
    """Of text that is `drawable`."""
    face, _, ink = _COLOURS[mark]
    if text_width(text, _ONE_LINE) <= room:
        return lettering((text,), _ONE_LINE, ink, face)
    short = re.sub(r"^(?:The|An?) (.)", lambda found: found[1].upper(), text)
    if text_width(short, _ONE_LINE) <= room:
        return lettering((short,), _ONE_LINE, ink, face)
    return lettering(_two_lines(short, room), _TWO_LINES, ink, face)


def drawable(text: str) -> str:
    """Empty for a name in a script that the font lacks, which is left to the words."""
    return in_the_font(emoji_named(text))


def _two_lines(text: str, room: int) -> tuple[str, ...]:
    words = text.split()
    fitting = (count for count in range(len(words), 0, -1) if text_width(" ".join(words[:count]), _TWO_LINES) <= room)
    first = next(fitting, 1)
    return tuple(_cut(" ".join(part), room) for part in (words[:first], words[first:]) if part)


def _cut(line: str, room: int) -> str:
    if text_width(line, _TWO_LINES) <= room:
        return line
    line = line[: room // 6]
    while text_width(line + "…", _TWO_LINES) > room:
        line = line[:-1]
    return line.rstrip() + "…"


@lru_cache(maxsize=64)
def sign(mark: Mark, gm: str = "GM") -> Sprite | None:
    if mark == "ahead":
        return None
    pen = Pen(1, (20, 13))
    if mark == "for the gm":
        pen.shape([(-18, -9), (18, -9), (18, 9), (-18, 9)], STEEL[1], 1.5)
        pen.text((0, 0), gm, 18 * min(1, 33 / text_width(gm, 18)), WHITE)
        return pen.sprite()
    pen.oval((0, 0), (11.5, 11.5), INK)
    if mark == "open":
        pen.line([(-7, 0), (-2, 5), (7, -5)], JADE[1], 3.6)
    elif mark == "shut":
        for flip in (-1, 1):
            pen.line([(-5.5, -5.5 * flip), (5.5, 5.5 * flip)], WHITE, 3.6)
    elif mark == "failed":
        pen.line([(0, -8), (0, 2)], AMBER[0], 4)
        pen.oval((0, 6), (2.3, 2.3), AMBER[0])
    elif mark == "way":
        pen.shape([(-4, -7), (8, 0), (-4, 7)], SKY)
    else:
        for x in (-6.5, 0, 6.5):
            pen.oval((x, 0), (2.3, 2.3), BRASS[0])
    return pen.sprite()


@lru_cache(maxsize=1)
def star() -> Sprite:
    pen = Pen(1, (18, 18))
    points: list[Point] = [
        (reach * math.sin(turn * math.pi / 5), -reach * math.cos(turn * math.pi / 5))
        for turn, reach in enumerate((15, 7) * 5)
    ]
    pen.shape(points, BRASS[0], 2.2)
    return pen.sprite()


@lru_cache(maxsize=1)
def key() -> Sprite:
    pen = Pen(1, (18, 12))
    for grow, colour in ((2, INK), (0, WHITE)):
        pen.oval((-7, 0), (6.5 + grow, 6.5 + grow), colour)
        pen.line([(-4, 0), (13 + grow, 0)], colour, 4 + 2 * grow)
        for x in (5.5, 11.5):
            pen.line([(x, 0), (x, 7 + grow)], colour, 3 + 2 * grow)
    pen.oval((-7, 0), (2.5, 2.5), INK)
    return pen.sprite()


@lru_cache(maxsize=1)
def gem() -> Sprite:
    pen = Pen(1, (15, 14))
    pen.shape([(-7, -9), (7, -9), (12, -2), (0, 11), (-12, -2)], SKY, 2.2)
    pen.shape([(-6, -7.5), (6, -7.5), (9.5, -2.5), (-9.5, -2.5)], WHITE)
    return pen.sprite()


@lru_cache(maxsize=1)
def way_in() -> Sprite:
    """Anchored at its tip."""
    pen = Pen(1, (15, 22))
    pen.shape([(0, 0), (-12, -11), (-4.5, -11), (-4.5, -19), (4.5, -19), (4.5, -11), (12, -11)], SKY, 1.5)
    return pen.sprite()
