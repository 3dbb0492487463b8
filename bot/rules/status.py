from typing import Literal, Protocol

from bot.rules.refusals import Refusal
from bot.words import msg

Ending = Literal["open", "jammed", "fused", "destroyed", "out of time", "abandoned", "passed", "failed"]
Status = Literal["locked", "stiff", "waiting"] | Ending
GameName = str
"""A key of GAMES."""


IN_PLAY = ("locked", "stiff", "waiting")
OPENED = ("open", "passed")
"""What it held is the crew's."""


class PublicState(Protocol):
    """What the public part of any game's state says."""

    @property
    def ending(self) -> Ending | None: ...

    @property
    def status(self) -> Status: ...


def check_not_ended(ending: Ending | None) -> None:
    if ending:
        raise Refusal(msg("This lock has ended, so there is nothing left to play."))


def is_shut(status: str) -> bool:
    """It has ended unopened, and yet there is a lock left."""
    return status not in (*IN_PLAY, *OPENED, "failed", "destroyed")
