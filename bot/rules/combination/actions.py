"""Twist, tap and turn, and the combinations that they make."""

from functools import lru_cache
from itertools import product
from typing import Literal

Action = Literal["twist", "tap", "turn"]
ACTIONS: tuple[Action, Action, Action] = ("twist", "tap", "turn")
Combination = tuple[Action, Action, Action]
COMBINATIONS: tuple[Combination, ...] = tuple(
    (first, second, third) for first, second, third in product(ACTIONS, repeat=3) if first != second != third
)
STEPS = 3

Candidates = frozenset[Combination]
ANY: Candidates = frozenset(COMBINATIONS)


@lru_cache(maxsize=256)
def by_step(notes: Candidates) -> tuple[tuple[Action, ...], ...]:
    """What each step may still be. Play only ever shows facts about one step, so this loses nothing."""
    return tuple(
        tuple(action for action in ACTIONS if any(each[step] == action for each in notes)) for step in range(STEPS)
    )
