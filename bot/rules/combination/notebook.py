"""Makes, and what a table has learned of them."""

from msgspec import Struct

from bot.rules.combination.actions import Candidates, Combination
from bot.rules.combination.dial import Dial
from bot.rules.combination.theme import Theme


class Make(Struct, frozen=True):
    """Re-keying replaces a make with one of a new id, which is what parts old locks from new notes."""

    name: str
    combination: Combination
    theme: Theme
    id: int = 0


class Note(Struct, frozen=True):
    make: str
    owner: int
    solo: bool
    theme: Theme
    candidates: Candidates
    owner_name: str = ""


def noted(notes: Candidates, dial: Dial) -> Candidates:
    """Takes the dial alone, so that no more than was shown can get in."""
    return notes & dial.possible
