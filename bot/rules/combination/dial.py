"""The state of a combination lock. The dial is all that the table can see of it."""

from itertools import product
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.rules.status import Ending, Status

Action = Literal["twist", "tap", "turn"]
ACTIONS: tuple[Action, Action, Action] = ("twist", "tap", "turn")
Combination = tuple[Action, Action, Action]
COMBINATIONS: tuple[Combination, ...] = tuple(
    (first, second, third) for first, second, third in product(ACTIONS, repeat=3) if first != second != third
)
STEPS = 3

Quality = Literal["cracked", "weathered", "secured", "spiked"]
Edge = Literal["advantage", "disadvantage"]
StartingHelp = Literal["rule-out-first", "tell-first", "tell-second"]
Count = Annotated[int, Meta(ge=0, le=9)]


class Version(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Annotated[str, Meta(pattern=r"^[A-Za-z][A-Za-z0-9+]{0,19}$")]
    rule: Annotated[str, Meta(min_length=1, max_length=120)]
    errors: Count | None = None
    """Allowed over the whole lock."""
    per_step: tuple[Count, Count, Count] | None = None
    help: StartingHelp | None = None
    also: tuple[str, ...] = ()


class Named(Struct, frozen=True, tag="version"):
    version: Version


class Dc(Struct, frozen=True, tag="dc"):
    dc: int


class OpeningTest(Struct, frozen=True, tag="test"):
    dc: int


class ByLevel(Struct, frozen=True, tag="bx"):
    pass


class Percent(Struct, frozen=True, tag="percent"):
    percent: int


Difficulty = Named | Dc | OpeningTest | ByLevel | Percent


class CombinationRule(Struct, frozen=True, omit_defaults=True):
    difficulty: Difficulty
    quality: Quality | None = None
    edge: Edge | None = None
    exact: bool = False


class Offer(Struct, frozen=True):
    """A high B/X level: play the version, or roll d100."""

    version: Version
    percent: int


class Dial(Struct, frozen=True, omit_defaults=True):
    rule: CombinationRule
    version: Version | None = None
    """None until the lock is started."""
    number: int | None = None
    """The modifier or level that fixed the version."""
    offer: Offer | None = None
    found: tuple[Action, ...] = ()
    wrong: frozenset[Action] = frozenset()
    """Shown to be wrong on the current step."""
    told: Action | None = None
    errors: tuple[int, int, int] = (0, 0, 0)
    weathered_through: bool = False
    """A weathered lock has forgiven its one error."""
    ending: Ending | None = None

    @property
    def step(self) -> int:
        return len(self.found)

    @property
    def status(self) -> Status:
        return self.ending or ("stiff" if any(self.errors) else "locked")

    @property
    def playable(self) -> tuple[Action, ...]:
        if self.told:
            return (self.told,)
        return tuple(action for action in ACTIONS if action not in self.wrong and (action,) != self.found[-1:])

    @property
    def possible(self) -> frozenset[Combination]:
        """The combinations that agree with all that this lock has shown."""
        step, playable = self.step, self.playable
        return frozenset(
            each for each in COMBINATIONS if each[:step] == self.found and (step == STEPS or each[step] in playable)
        )


class CombinationLock(Struct, frozen=True, tag="combination"):
    public: Dial
    combination: Combination
