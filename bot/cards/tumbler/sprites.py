"""The pieces of the picture. Each is anchored at the middle of a cube's top; lengths are pixels at scale 1."""

import math
from functools import lru_cache
from typing import Literal

from bot.cards.picture.palette import AMBER, BLOOD, BRASS, INK, JADE, LIT, NIGHT, SKY, STEEL, STONE, WHITE, WOOD
from bot.cards.picture.pen import Pen, Point, Sprite

ACROSS, DOWN, DEPTH = 42, 22, 24
"""Half the width and half the height of a cube's top, and the height of its sides."""
TOWARD = {1: (1, -1), 2: (1, 1), 3: (-1, 1), 4: (-1, -1)}
"""Each d4 direction, on the page."""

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
def number(scale: float, tumbler: int, state: PinState) -> Sprite:
    """Edged in its pin's colour, and pasted last, so that nothing can hide it."""
    pen = Pen(scale, (24, 24))
    ink = WHITE if state in ("set", "trap") else INK
    pen.text((0, -RISE[state]), str(tumbler or "!"), NUMBER_SIZE, ink, edge=_COLOURS[state][0])
    if state == "loose":
        pen.tilt(TILT)
    return pen.sprite()


@lru_cache(maxsize=8)
def spikes(scale: float) -> Sprite:
    pen = Pen(scale, (48, 32))
    angles = [math.pi * step / 12 for step in range(24)]
    reach = [(45, 28), (28, 17)] * 12
    pen.shape([(x * math.cos(a), y * math.sin(a)) for a, (x, y) in zip(angles, reach, strict=True)], BLOOD[1], 1.4)
    return pen.sprite()


@lru_cache(maxsize=32)
def trap_badge(scale: float, level: int, *, posing: bool) -> Sprite:
    """For the GM's picture."""
    pen = Pen(scale, (22, 32))
    pen.oval((0, 15), (19 if posing else 13, 11), INK)
    pen.oval((0, 15), (17.5 if posing else 11.5, 9.7), WHITE)
    pen.text((0, 15), f"x{level}" if posing else str(level), 22, BLOOD[0])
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


@lru_cache(maxsize=32)
def trail(scale: float, direction: int) -> Sprite:
    pen = Pen(scale, (ACROSS + 5, DOWN + 5))
    x, y = TOWARD[direction]
    pen.line([(0, 0), (x * ACROSS, y * DOWN)], SKY, 5)
    for end in ((0, 0), (x * ACROSS, y * DOWN)):
        pen.oval(end, (4.5, 3.2), SKY)
    return pen.sprite()


@lru_cache(maxsize=64)
def arrow(scale: float, direction: int, *, offered: bool) -> Sprite:
    """On the edge between two cubes: a way taken, or one to choose."""
    pen = Pen(scale, (ACROSS, DOWN + 8))
    x, y = TOWARD[direction]
    pen.shape(_arrowhead((x * 22, y * 11.5 - 2), direction, 7.5 if offered else 6), WHITE if offered else SKY, 1.3)
    return pen.sprite()


@lru_cache(maxsize=16)
def compass(offered: tuple[int, ...]) -> Sprite:
    pen = Pen(1, (52, 36))
    for direction, (x, y) in TOWARD.items():
        colour = (WHITE if direction in offered else STEEL[0]) if offered else LIT[0]
        pen.line([(0, 0), (x * 20, y * 10.5)], colour, 3)
        pen.shape(_arrowhead((x * 21, y * 11), direction, 7), colour)
        pen.text((x * 39, y * 20), str(direction), 27, colour, edge=NIGHT)
    return pen.sprite()


def _diamond(size: float) -> list[Point]:
    return [(0, -DOWN * size), (ACROSS * size, 0), (0, DOWN * size), (-ACROSS * size, 0)]


def _arrowhead(centre: Point, direction: int, size: float) -> list[Point]:
    x, y = TOWARD[direction]
    heading = math.atan2(y * DOWN, x * ACROSS)
    corners = ((0, 1.15), (2.3, 1.1), (math.pi, 0.3), (-2.3, 1.1))
    return [
        (centre[0] + size * far * math.cos(heading + turn), centre[1] + size * far * math.sin(heading + turn))
        for turn, far in corners
    ]
