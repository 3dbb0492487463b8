"""Every random choice is a die, passed in, so that a test can script it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal, TypeVar

T = TypeVar("T")

Dice = Callable[[int], int]
"""Rolls one die with that many sides."""
Edge = Literal["advantage", "disadvantage"]


def draw(dice: Dice, choices: Sequence[T]) -> T:
    return choices[dice(len(choices)) - 1] if len(choices) > 1 else choices[0]


def roll_d20(dice: Dice, edge: Edge | None) -> tuple[int, ...]:
    return tuple(dice(20) for _ in range(2 if edge else 1))


def keep(rolls: tuple[int, ...], edge: Edge | None) -> int:
    return min(rolls) if edge == "disadvantage" else max(rolls)


@cache
def kept_d20(edge: Edge | None) -> Mapping[int, Fraction]:
    """The chance of each number."""
    throws = [keep(rolls, edge) for rolls in product(range(1, 21), repeat=2 if edge else 1)]
    return {kept: Fraction(throws.count(kept), len(throws)) for kept in range(1, 21)}
