from typing import Literal, Protocol

from bot.rules.refusals import Refusal

Ending = Literal["open", "jammed", "fused", "destroyed", "out of time", "abandoned"]
Status = Literal["locked", "stiff"] | Ending
GameName = str
"""A key of GAMES."""


class Standing(Protocol):
    """What the public part of any game's state says."""

    @property
    def ending(self) -> Ending | None: ...

    @property
    def status(self) -> Status: ...


def check_not_ended(ending: Ending | None) -> None:
    if ending:
        raise Refusal("This lock has ended, so there is nothing left to play.")
