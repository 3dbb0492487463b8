"""The state of a tumbler lock. The board is all that the table can see of it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.status import Ending, Status
from bot.rules.tumbler.maps import CubeMap, Cubes, HiddenTrap, count_tumblers

Movement = Literal["manual", "d4", "2d4"]
Effect = Literal["standard", "lost-turn", "explosive", "acid"]
Due = Literal["roll", "disarm", "move", "choose"]


class TumblerRule(Struct, frozen=True):
    movement: Movement = "manual"
    random_traps: bool = True
    effect: Effect = "standard"
    turns: int | None = None
    needs_fine: bool = False


class FoundTrap(Struct, frozen=True):
    """Always under the pick, which cannot leave until it is dealt with."""

    level: int
    steps_left: int


class Board(Struct, frozen=True, omit_defaults=True):
    """Every set here holds places in `cubes`, not tumbler numbers."""

    rule: TumblerRule
    cubes: Cubes
    difficulty: int
    pick: int
    unset: frozenset[int]
    loose: frozenset[int] = frozenset()
    damaged: frozenset[int] = frozenset()
    half_set: frozenset[int] = frozenset()
    """Damaged, with one of its two rolls made."""
    clear: frozenset[int] = frozenset()
    trap: FoundTrap | None = None
    aimed: bool = False
    """The thief chose this tumbler, so the pick stays on it until it is set."""
    pair: tuple[int, int] | None = None
    """Two directions rolled, one still to be chosen."""
    path: tuple[int, ...] = ()
    """The cubes of the pick's last journey, from where it set out to where it is."""
    turns: int = 0
    ending: Ending | None = None
    steadied: bool = False
    """Someone has lent a hand, so picks don't wear here."""
    rerolls: int = 0

    @property
    def status(self) -> Status:
        return self.ending or "locked"

    @property
    def due(self) -> Due:
        if self.trap:
            return "disarm"
        if self.pick in self.unset:
            return "roll"
        return "choose" if self.pair else "move"

    @property
    def as_shown(self) -> "Board":
        """For pictures and words alike: damage shows only on a tumbler to be set, and an open lock has none to set."""
        if self.ending == "open":  # Perhaps by the GM, with work left.
            none: frozenset[int] = frozenset()
            return replace(self, unset=none, loose=none, damaged=none, half_set=none, trap=None)
        return replace(self, damaged=self.damaged & self.unset)

    def numbers(self, cubes: frozenset[int]) -> tuple[int, ...]:
        return tuple(self.cubes[cube].tumbler for cube in sorted(cubes))


class TumblerLock(Struct, frozen=True, tag="tumbler"):
    public: Board
    hidden: tuple[HiddenTrap, ...]
    """The map's traps that are not yet gone."""


def new_tumbler_lock(rule: TumblerRule, cube_map: CubeMap) -> TumblerLock:
    unset = frozenset(index for index, cube in enumerate(cube_map.cubes) if cube.tumbler)
    return TumblerLock(Board(rule, cube_map.cubes, count_tumblers(cube_map.cubes), min(unset), unset), cube_map.traps)
