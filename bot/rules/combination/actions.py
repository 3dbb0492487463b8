"""Twist, tap and turn, and the combinations that they make."""

from itertools import product
from typing import Literal

Action = Literal["twist", "tap", "turn"]
ACTIONS: tuple[Action, Action, Action] = ("twist", "tap", "turn")
Combination = tuple[Action, Action, Action]
COMBINATIONS: tuple[Combination, ...] = tuple(
    (first, second, third) for first, second, third in product(ACTIONS, repeat=3) if first != second != third
)
STEPS = 3
