"""What the rest of the party can do at a lock. Unused, none of it changes the odds."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import events
from bot.rules.dice import Dice
from bot.rules.events import BaseEvent
from bot.rules.sheets import skill_bonus
from bot.rules.thief import Thief

WATCH = 2
"""The noise that a lookout keeps from being heard."""
FORCE_NOISE = 2
FORCE_SKILL = "Athletics"
LOUD_NOISE = 3
ASK_LIMIT = 300


class Assists(Struct, frozen=True, omit_defaults=True):
    """The favours that one lock has had. Who gave them is in its tallies."""

    hand: bool = False
    watch: int | None = None
    """The noise that will still go unheard; None if nobody has kept watch."""

    def after(self, happened: Sequence[BaseEvent]) -> "Assists":
        unheard = sum(event.amount for event in happened if isinstance(event, events.Unheard))
        return replace(self, watch=self.watch - unheard) if self.watch and unheard else self


def force(dc: int, thief: Thief, dice: Dice) -> list[BaseEvent]:
    """It has opened the lock if the events end with `Ended`."""
    bonus, untrained = skill_bonus(thief, FORCE_SKILL)
    tried = events.Forced(dice(20), bonus, dc, untrained)
    return [tried, events.Noise(FORCE_NOISE, "force"), *([events.Ended("open")] if tried.worked else [])]
