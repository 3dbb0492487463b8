"""The shape of a random heist, before it has words or numbers.

It is a run of stages. Each has a row that no jam can block, so there is always a slow and noisy way through.
"""

from typing import Literal

from msgspec import Struct

from bot.rules.dice import Dice, draw
from bot.rules.heist.generator.setting import Role

Size = Literal["short", "medium", "long"]

_RECIPES: dict[Size, tuple[str, ...]] = {
    "short": ("two_ways neck prize stash", "two_ways vault prize"),
    "medium": (
        "two_ways neck vault prize stash",
        "two_ways fork neck prize stash stash",
        "two_ways wings vault prize stash",
        "two_ways fork neck keyed_prize stash",
    ),
    "long": (
        "two_ways wings neck vault prize stash stash stash",
        "three_ways fork neck vault prize stash stash",
        "two_ways wings fork vault prize stash stash",
        "three_ways neck fork neck keyed_prize stash stash stash",
    ),
}
_HARD_SHORT = ("two_ways neck vault prize", "two_ways fork neck prize stash")
"""With fewer rows, a crew can lose that often only by losing at once."""


class Slot(Struct):
    """A row to be. Its id is its place, from 1."""

    role: Role
    game: str
    after: tuple[int, ...]
    """Any one of these."""
    stage: int
    key: int | None = None
    of_the_make: bool = False


def lay_out_heist(size: Size, dice: Dice, *, hard: bool) -> list[Slot]:
    stages = _Stages(dice)
    for stage in draw(dice, _HARD_SHORT if hard and size == "short" else _RECIPES[size]).split():
        getattr(stages, stage)()
    return stages.finished()


class _Stages:
    """Each public method but the last adds one, behind the rows that the one before ended with."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._slots: list[Slot] = []
        self._ends: list[tuple[int, ...]] = [()]

    def two_ways(self) -> None:
        self._end(self._add("entrance", "combination"), self._add("climb", "check"))

    def three_ways(self) -> None:
        self._end(self._add("entrance", "combination"), self._add("entrance", "tumbler"), self._add("climb", "check"))

    def neck(self) -> None:
        self._end(self._sure())

    def fork(self) -> None:
        self._end(self._add("door", "combination"), self._sure())

    def wings(self) -> None:
        """Each way in leads to a different row."""
        by_lock, by_check = self._ends[-1]
        self._end(self._add("hazard", "check", (by_lock,)), self._add("door", "tumbler", (by_check,)))

    def vault(self) -> None:
        """A hard door, its key, and a way round both."""
        holder = self._add("holder", draw(self._dice, ("tumbler", "tumbler", "check")))
        self._end(self._add("vault", "combination", key=holder), self._add("hazard", "check"))

    def prize(self) -> None:
        self._add("prize", "tumbler")

    def keyed_prize(self) -> None:
        holder = self._add("holder", "tumbler")
        self._add("prize", "combination", key=holder)

    def stash(self) -> None:
        """Behind one row of a stage, so that the choice of way decides which loot is seen."""
        used = {slot.after for slot in self._slots if slot.role == "stash"}
        free = [(id_,) for ends in self._ends for id_ in ends if (id_,) not in used]
        self._add("stash", "combination" if len(used) != 1 else "tumbler", draw(self._dice, free))

    def finished(self) -> list[Slot]:
        slots = self._slots
        first, *later = [slot for slot in slots if slot.game == "combination" and slot.role != "prize"]
        first.of_the_make = draw(self._dice, later).of_the_make = True
        if not any(slot.key for slot in slots):
            # The key is left by the way in that is a check, and the make rewards the one that is a lock.
            next(slot for slot in slots if slot.role == "stash").key = self._ends[1][-1]
        return slots

    def _sure(self) -> int:
        if not any(slot.role == "hazard" for slot in self._slots) or self._dice(2) == 1:
            return self._add("hazard", "check")
        return self._add("door", "tumbler")

    def _add(self, role: Role, game: str, after: tuple[int, ...] = (), key: int | None = None) -> int:
        after = after or self._ends[-1]
        self._slots.append(Slot(role, game, after, self._slots[after[0] - 1].stage + 1 if after else 0, key))
        return len(self._slots)

    def _end(self, *ids: int) -> None:
        self._ends.append(ids)
