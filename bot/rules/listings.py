"""One stretch of a list that is too long to load whole."""

from typing import Generic, TypeVar

from msgspec import Struct

from bot.rules.events import Entry

T = TypeVar("T")
ITEMS_A_PAGE = 15


class Listed(Struct, Generic[T], frozen=True):
    items: list[T]
    number: int
    """Of this page, from 1."""
    pages: int


class LogWindow(Struct, frozen=True):
    """Entries that follow one another in a lock's log."""

    entries: dict[int, Entry]
    """By revision, in the order that they were read: oldest first going forward, newest first going back."""
    has_more: bool
    """Whether the log goes on that way."""
    before: int | None = None
    after: int | None = None
    """If it was relocked: the lock whose place it took, and the one that took its own."""


def page_bounds(asked: int, total: int) -> tuple[int, int, int]:
    """The number of the nearest page that exists, how many there are, and how many items come before it."""
    pages = max(1, -(-total // ITEMS_A_PAGE))
    number = min(max(asked, 1), pages)
    return number, pages, (number - 1) * ITEMS_A_PAGE
