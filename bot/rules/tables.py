"""What /table shows."""

from typing import Literal

from msgspec import Struct

Source = Literal["channel", "parent", "server", "default"]
"""Where a setting comes from."""


class TableView(Struct, frozen=True):
    timezone: str
    timezone_from: Source
    midnight: int
    language: str
    """By its own name."""
    language_from: Source
