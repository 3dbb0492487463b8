from typing import Literal

Ending = Literal["open", "jammed", "fused", "destroyed", "out of time", "abandoned"]
Status = Literal["locked", "stiff"] | Ending
Game = Literal["combination", "tumbler"]
