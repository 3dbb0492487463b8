"""A plan and its settings, kept apart from any server or run."""

from msgspec import Struct

from bot.rules.heist.plan import Rows
from bot.rules.thief import GivenThief


class SavedHeist(Struct, frozen=True):
    settings: dict[str, str]
    """As the options of /heist start, and `routed`."""
    rows: Rows
    sample: str = ""
    given: GivenThief | None = None
    blurb: str = ""


class LibraryEntry(Struct, frozen=True):
    id: int
    name: str
    size: int
    """In rows."""
    source: int
    """The heist that it was last saved from, or started as."""
