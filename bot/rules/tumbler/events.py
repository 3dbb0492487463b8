"""What can happen on a tumbler lock."""

from typing import Literal

from bot.rules.events import BaseEvent, Tallied
from bot.rules.thief import Grade


class Rolled(BaseEvent, frozen=True, tag="Rolled"):
    tumbler: int
    roll: int
    target: int
    result: Literal["set", "loose", "half", "miss", "twelve"]


class Checked(BaseEvent, frozen=True, tag="Checked"):
    """The second d12, after a 12."""

    roll: int
    difficulty: int
    found: bool


class Noticed(BaseEvent, frozen=True, tag="Noticed"):
    roll: int
    target: int
    level: int
    found: bool


class Disarmed(BaseEvent, frozen=True, tag="Disarmed"):
    roll: int
    target: int
    steps_left: int | None
    """None when it sprang."""

    @property
    def tallied(self) -> Tallied | None:
        return "traps_disarmed" if self.steps_left == 0 else None


class Sprang(BaseEvent, frozen=True, tag="Sprang"):
    roll: int | None = None

    @property
    def tallied(self) -> Tallied | None:
        return "traps_sprung"


class Damaged(BaseEvent, frozen=True, tag="Damaged"):
    tumblers: tuple[int, ...]


class TurnLost(BaseEvent, frozen=True, tag="TurnLost"):
    pass


class Unmasked(BaseEvent, frozen=True, tag="Unmasked"):
    """What looked like a tumbler was only the trap."""

    tumbler: int


class Wobbled(BaseEvent, frozen=True, tag="Wobbled"):
    tumbler: int
    roll: int
    fell: bool


class Worn(BaseEvent, frozen=True, tag="Worn"):
    sides: int
    roll: int
    snapped: bool

    @property
    def tallied(self) -> Tallied | None:
        return "picks_lost" if self.snapped else None


class Pointed(BaseEvent, frozen=True, tag="Pointed"):
    """Direction dice. `rolls` also holds those that pointed at no cube."""

    rolls: tuple[int, ...]
    directions: tuple[int, ...]


class Moved(BaseEvent, frozen=True, tag="Moved"):
    direction: int
    tumbler: int


class Aimed(BaseEvent, frozen=True, tag="Aimed"):
    tumbler: int


class ChangedPick(BaseEvent, frozen=True, tag="ChangedPick"):
    grade: Grade


class Rerolled(BaseEvent, frozen=True, tag="Rerolled"):
    """The miss that a hand let them roll again."""

    roll: int


class Rushed(BaseEvent, frozen=True, tag="Rushed"):
    pass


class Improvised(BaseEvent, frozen=True, tag="Improvised"):
    pass


TrapEvent = Checked | Noticed | Disarmed | Sprang | Damaged | TurnLost | Unmasked
TumblerEvent = (
    Rolled | TrapEvent | Wobbled | Worn | Pointed | Moved | Aimed | ChangedPick | Rerolled | Rushed | Improvised
)
