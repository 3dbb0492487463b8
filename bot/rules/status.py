from typing import Literal

from bot.rules.refusals import Refusal

Ending = Literal["open", "jammed", "fused", "destroyed", "out of time", "abandoned"]
Status = Literal["locked", "stiff"] | Ending
GameName = Literal["combination", "tumbler"]


def check_not_ended(ending: Ending | None) -> None:
    if ending:
        raise Refusal("This lock has ended, so there is nothing left to play.")
