"""What the table may see of a run, and what its GM may. A heist's cards are made from these alone."""

from typing import Literal

from msgspec import Struct

from bot.rules.games import Design
from bot.rules.heist.haul import Haul
from bot.rules.heist.state import Heist

Mark = Literal["way", "in play", "open", "failed", "shut", "ahead", "for the gm"]
"""`failed` is a check that the crew got past anyway. The last two are on the GM's map alone."""


class Spot(Struct, frozen=True):
    """One row on a map."""

    number: int
    """What the words beside the map call it. It may skip some, and is at most 100."""
    name: str
    game: str
    mark: Mark
    behind: tuple[int, ...] = ()
    """The numbers of the spots that lead to it. With none, it is reached from outside, or by the GM's word."""
    goal: bool = False
    key: bool = False
    """The crew has its key; on the GM's map, it has a key somewhere."""
    loot: bool = False
    """Taken; on the GM's map, there is some."""


class Way(Struct, frozen=True):
    number: int
    name: str
    design: Design
    """Without its secrets."""
    known_make: bool = False
    key: bool = False
    goal: bool = False


Key = tuple[str, ...]
"""The names of the locks that it fits, of those that the crew has reached."""


class RowView(Struct, frozen=True):
    """A heist's part of one lock's card."""

    goal: bool = False
    has_key: bool = False
    loot: str = ""
    """Empty until it is open."""
    key_found: Key | None = None
    onward: bool = False
    """It has ended lately in a running heist, so it shows how to go on."""
    ways: tuple[Way, ...] = ()
    leave: bool = False
    needs_gm: bool = False
    """Nothing is in play or in reach, and a row waits for the GM."""


class HeistMap(Struct, frozen=True):
    """The board: the place as far as the crew has seen it."""

    heist: Heist
    spots: tuple[Spot, ...]
    ways: tuple[Way, ...]
    in_play: tuple[tuple[int, str], ...]
    """Each lock's id and name."""
    keys: tuple[Key, ...]
    haul: Haul
    goals_open: bool = False
    needs_gm: bool = False
    pictures: bool = True

    @property
    def id(self) -> int:
        return self.heist.id

    @property
    def message(self) -> int | None:
        return self.heist.board
