"""The pieces of every picture. Each is anchored at the middle of a cube's top; lengths are pixels at scale 1."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from bot.cards.picture.palette import AMBER, BLOOD, BRASS, INK, JADE, LIT, SKY, STEEL, STONE, WHITE, WOOD
from bot.cards.picture.pen import Pen, Point, Sprite

ACROSS, DOWN, DEPTH = 42, 22, 24
"""Half the width and half the height of a cube's top, and the height of its sides."""

PinState = Literal["unset", "half", "set", "loose", "trap"]
PIN = (24, 13.5)
TILT = 17
RISE: dict[PinState, float] = {"unset": 7, "half": 5, "loose": 4, "set": 0, "trap": 3}
NUMBER_SIZE = 27
_COLOURS: dict[PinState, tuple[str, str]] = {"unset": BRASS, "half": BRASS, "set": JADE, "loose": AMBER, "trap": BLOOD}


@lru_cache(maxsize=64)
def cube(scale: float, *, passage: bool, lit: bool, cracked: bool) -> Sprite:
    pen = Pen(scale, (ACROSS + 2, DOWN + DEPTH + 2))
    top, left, right = LIT if lit else STONE if passage else STEEL
    pen.shape([(-ACROSS, 0), (0, DOWN), (0, DOWN + DEPTH), (-ACROSS, DEPTH)], left, 1.2)
    pen.shape([(ACROSS, 0), (0, DOWN), (0, DOWN + DEPTH), (ACROSS, DEPTH)], right, 1.2)
    pen.shape(_diamond(1), top, 1.2)
    if passage:
        pen.shape(_diamond(0.55), left)
        pen.shape([(x, y + 1.5) for x, y in _diamond(0.46)], right)
    if cracked:
        for side in (-1, 1):
            pen.line([(side * 22, 0), (side * 30, -3), (side * 33, 2), (side * 40, 0)], INK, 2.6)
            pen.line([(side * 16, 10), (side * 22, 17), (side * 15, 23), (side * 23, 28), (side * 19, 35)], INK, 2.6)
        pen.line([(0, 12), (-4, 16), (2, 18), (0, 22)], INK, 2.6)
    return pen.sprite()


@lru_cache(maxsize=128)
def lit_cube(scale: float, in_front: tuple[tuple[int, int], ...], *, passage: bool, cracked: bool) -> Sprite:
    """Only what the cubes `in_front`, given in pixels from it, leave in sight."""
    whole = cube(scale, passage=passage, lit=True, cracked=cracked)
    mask = whole.mask.copy()
    for corner in in_front:
        mask.paste(0, corner, whole.mask)
    return replace(whole, mask=mask)


@lru_cache(maxsize=128)
def pin(scale: float, state: PinState, *, cracked: bool, ringed: bool) -> Sprite:
    pen = Pen(scale, (36, 32))
    across, down = PIN
    top, side = _COLOURS[state]
    rise = RISE[state]
    ring = ((7, INK), (5.6, WHITE), (3.4, SKY)) if ringed else ()
    for grow, colour in (*ring, (1.5, INK), (0, JADE[1] if state == "half" else side)):
        pen.oval((0, 0), (across + grow, down + grow), colour)
        pen.shape([(-across - grow, 0), (-across - grow, -rise), (across + grow, -rise), (across + grow, 0)], colour)
        pen.oval((0, -rise), (across + grow, down + grow), colour)
    pen.oval((0, -rise), (across - 2.2, down - 1.6) if state == "set" else PIN, top)
    if state == "half":  # One of two pips is filled.
        for x, colour in ((-19.5, INK), (19.5, WHITE)):
            pen.oval((x, -rise), (4.2, 4.2), INK)
            pen.oval((x, -rise), (2.6, 2.6), colour)
    elif cracked:
        for x in (-1, 1):
            crack = ((25, -6), (19, -1), (21, 0), (15, 4), (25, 2))
            pen.shape([(x * along, y - rise) for along, y in crack], INK)
    if state == "loose":
        pen.tilt(TILT)
    return pen.sprite()


@lru_cache(maxsize=512)
def engraving(scale: float, text: str, state: PinState) -> Sprite:
    """On a pin. It is edged in the pin's colour and pasted last, so that nothing can hide it."""
    pen = Pen(scale, (24, 24))
    ink = WHITE if state in ("set", "trap") else INK
    pen.text((0, -RISE[state]), text, NUMBER_SIZE, ink, edge=_COLOURS[state][0])
    if state == "loose":
        pen.tilt(TILT)
    return pen.sprite()


@lru_cache(maxsize=16)
def pick(scale: float, side: int) -> Sprite:
    """It lies along the seam between two rows of cubes."""
    pen = Pen(scale, (104, 40))
    shaft = [(side * x, y) for x, y in ((19, -1), (25, 3), (34, 1), (66, -16))]
    handle = [(side * 62, -14), (side * 88, -28)]
    for points, colour, width in ((shaft, WHITE, 3.4), (handle, WOOD, 7)):
        for grow, ink in ((3, INK), (0, colour)):
            pen.line(points, ink, width + grow)
            for end in (points[0], points[-1]):
                pen.oval(end, ((width + grow) / 2, (width + grow) / 2), ink)
    return pen.sprite()


def _diamond(size: float) -> list[Point]:
    return [(0, -DOWN * size), (ACROSS * size, 0), (0, DOWN * size), (-ACROSS * size, 0)]
