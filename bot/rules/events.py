"""What happened, with the dice that decided it. Every event is public, and its tag is stored."""

from typing import Literal

from msgspec import Struct

from bot.rules.combination.dial import Action, Edge
from bot.rules.status import Ending
from bot.rules.thief import Grade, Kit, Sheet


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


# Combination locks


class Started(_Event, frozen=True, tag="Started"):
    version: str | None
    """None when starting ended the lock, or left a choice."""
    number: int | None = None
    at_once: Literal["open", "jammed"] | None = None


class Tested(_Event, frozen=True, tag="Tested"):
    rolls: tuple[int, ...]
    kept: int
    modifier: int
    dc: int


class Drawn(_Event, frozen=True, tag="Drawn"):
    """Exact odds: the draw between two rungs of the ladder."""

    sides: int
    roll: int
    better_up_to: int


class RolledPercent(_Event, frozen=True, tag="RolledPercent"):
    roll: int
    percent: int


class RuledOut(_Event, frozen=True, tag="RuledOut"):
    step: int
    action: Action


class Told(_Event, frozen=True, tag="Told"):
    step: int
    action: Action


class Guessed(_Event, frozen=True, tag="Guessed"):
    step: int
    action: Action
    result: Literal["right", "stiff", "forgiven", "jam"]


class GaveWay(_Event, frozen=True, tag="GaveWay"):
    """A cracked lock let a wrong first action through."""

    action: Action
    real: Action


# Tumbler locks


class Rolled(_Event, frozen=True, tag="Rolled"):
    tumbler: int
    roll: int
    target: int
    result: Literal["set", "loose", "half", "miss", "twelve"]


class Checked(_Event, frozen=True, tag="Checked"):
    """The second d12, after a 12."""

    roll: int
    difficulty: int
    found: bool


class Noticed(_Event, frozen=True, tag="Noticed"):
    roll: int
    target: int
    level: int
    found: bool


class Disarmed(_Event, frozen=True, tag="Disarmed"):
    roll: int
    target: int
    steps_left: int | None
    """None when it sprang."""


class Sprang(_Event, frozen=True, tag="Sprang"):
    roll: int | None = None


class Damaged(_Event, frozen=True, tag="Damaged"):
    tumblers: tuple[int, ...]


class TurnLost(_Event, frozen=True, tag="TurnLost"):
    pass


class Unmasked(_Event, frozen=True, tag="Unmasked"):
    """What looked like a tumbler was only the trap."""

    tumbler: int


class Wobbled(_Event, frozen=True, tag="Wobbled"):
    tumbler: int
    roll: int
    fell: bool


class Worn(_Event, frozen=True, tag="Worn"):
    sides: int
    roll: int
    snapped: bool


class Pointed(_Event, frozen=True, tag="Pointed"):
    """Direction dice. `rolls` also holds those that pointed at no cube."""

    rolls: tuple[int, ...]
    directions: tuple[int, ...]


class Moved(_Event, frozen=True, tag="Moved"):
    direction: int
    tumbler: int


class Aimed(_Event, frozen=True, tag="Aimed"):
    tumbler: int


class ChangedPick(_Event, frozen=True, tag="ChangedPick"):
    grade: Grade


# Both games, and the table


class Harmed(_Event, frozen=True, tag="Harmed"):
    sides: int
    rolls: tuple[int, ...]


class Noise(_Event, frozen=True, tag="Noise"):
    amount: int
    cause: Literal["trap", "jam", "snap", "forced"]


class Alarm(_Event, frozen=True, tag="Alarm"):
    pass


class Ended(_Event, frozen=True, tag="Ended"):
    ending: Ending


class Stopped(_Event, frozen=True, tag="Stopped"):
    pass


class TookOver(_Event, frozen=True, tag="TookOver"):
    pass


class SheetChanged(_Event, frozen=True, tag="SheetChanged"):
    sheet: Sheet
    kit: Kit


class Ruled(_Event, frozen=True, tag="Ruled"):
    """A GM's change."""

    what: Literal["hint", "undo", "unjam", "open", "remove", "edge", "takeover"]
    edge: Edge | None = None


CombinationEvent = Started | Tested | Drawn | RolledPercent | RuledOut | Told | Guessed | GaveWay
TrapEvent = Checked | Noticed | Disarmed | Sprang | Damaged | TurnLost | Unmasked
TumblerEvent = Rolled | TrapEvent | Wobbled | Worn | Pointed | Moved | Aimed | ChangedPick
TableEvent = Harmed | Noise | Alarm | Ended | Stopped | TookOver | SheetChanged | Ruled
Event = CombinationEvent | TumblerEvent | TableEvent


class Person(Struct, frozen=True):
    id: int
    """0 once they have deleted their data."""
    name: str


class Entry(Struct, frozen=True):
    """One tap in a lock's log."""

    by: Person
    events: tuple[Event, ...]
    undone: bool = False
