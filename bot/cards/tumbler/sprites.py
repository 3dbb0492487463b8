"""The pieces that only a cube map has. Each is anchored at the middle of a cube's top."""

import math
from functools import lru_cache

from bot.cards.picture.cubes import ACROSS, DOWN, PinState, engraving
from bot.cards.picture.palette import BLOOD, INK, LIT, NIGHT, SKY, STEEL, WHITE
from bot.cards.picture.pen import Pen, Point, Sprite

TOWARD = {1: (1, -1), 2: (1, 1), 3: (-1, 1), 4: (-1, -1)}
"""Each d4 direction, on the page."""


def number(scale: float, tumbler: int, state: PinState) -> Sprite:
    return engraving(scale, str(tumbler or "!"), state)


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


def _arrowhead(centre: Point, direction: int, size: float) -> list[Point]:
    x, y = TOWARD[direction]
    heading = math.atan2(y * DOWN, x * ACROSS)
    corners = ((0, 1.15), (2.3, 1.1), (math.pi, 0.3), (-2.3, 1.1))
    return [
        (centre[0] + size * far * math.cos(heading + turn), centre[1] + size * far * math.sin(heading + turn))
        for turn, far in corners
    ]
