"""Slowing one user who floods the bot, and spotting events that arrive twice."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Literal

Cost = Literal["tap", "command", "heavy"]
Clock = Callable[[], float]

ALLOWANCES: dict[Cost, tuple[int, float]] = {"tap": (150, 10.0), "command": (60, 1.0), "heavy": (15, 0.2)}
"""How many at once, and how many more each second. Heavy ones simulate, or read or write a file."""
_REMEMBERED = 4_096


class FloodGuard:
    """Token buckets. discord.py's cooldowns would do, but they sweep every user's bucket on each tap."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._buckets: OrderedDict[tuple[int, Cost], tuple[float, float]] = OrderedDict()
        self._seen: OrderedDict[int, None] = OrderedDict()

    def is_repeat(self, interaction: int) -> bool:
        """The first copy is being answered, and a second answer would spoil it. The database guards the rest."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def wait(self, user: int, cost: Cost) -> float:
        """Spends one from the user's allowance and gives 0, or else gives the seconds until they may."""
        burst, rate = ALLOWANCES[cost]
        now = self._clock()
        left, then = self._buckets.pop((user, cost), (burst, now))
        left = min(burst, left + (now - then) * rate)
        self._buckets[user, cost] = (left - 1 if left >= 1 else left), now
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
        return max(0.0, (1 - left) / rate)
