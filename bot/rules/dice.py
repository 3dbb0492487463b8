"""Every random choice is a die, passed in, so that a test can script it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

Dice = Callable[[int], int]
"""Rolls one die with that many sides."""


def draw(dice: Dice, choices: Sequence[T]) -> T:
    return choices[dice(len(choices)) - 1] if len(choices) > 1 else choices[0]
